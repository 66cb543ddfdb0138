// Uploads the file, then shows each line of the server's answer as it arrives.
const form = document.getElementById("import-form");
const report = document.getElementById("import-report");
const [bar, statusLine, table] = report.children;
const button = form.querySelector("button");
const STOPPED = "The import stopped early. What it stored is kept: import the file again to carry on.";

function show({ problem, share, counts, refusals, done, unlisted }) {
  bar.value = share ?? 0;
  statusLine.textContent = problem ?? `${done ? "Done" : "Importing"}: ${counts}.`;
  if (unlisted) statusLine.textContent += ` The last ${unlisted} refusals are not listed.`;
  for (const refusal of refusals ?? []) {
    const row = table.tBodies[0].insertRow();
    for (const text of refusal) row.insertCell().textContent = text;
    table.hidden = false;
  }
  return done || problem;
}

async function follow(response) {
  if (response.redirected) return show({ problem: "You are logged out. Reload this page." });
  if (response.status === 413) return show({ problem: "The file is too large. Try it gzipped." });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  let ended = false;
  for (let piece; !(piece = await reader.read()).done; ) {
    const lines = (pending + piece.value).split("\n");
    pending = lines.pop();
    for (const line of lines) ended = show(JSON.parse(line));
  }
  return ended;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new FormData(form);
  button.disabled = table.hidden = true;
  report.hidden = false;
  table.tBodies[0].replaceChildren();
  bar.removeAttribute("value");
  statusLine.textContent = "Uploading. Keep this page open.";
  const ended = await fetch(form.action, { method: "POST", body }).then(follow).catch(() => false);
  if (!ended) statusLine.textContent = STOPPED;
  button.disabled = false;
});
