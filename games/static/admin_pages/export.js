// Shows how far a list's export has got. Without this script, the links are plain downloads.
// The answer is a line with the count of rows for each batch, an empty line, and then the file.
const report = document.getElementById("export-report");
const [bar, words] = report.children;
const NEWLINE = 10;

async function read(response, showRows) {
  const reader = response.body.getReader();
  const file = [];
  let line = "";
  for (let piece; !(piece = await reader.read()).done; ) {
    if (file.length) file.push(piece.value);
    for (let at = 0; !file.length && at < piece.value.length; at++) {
      if (piece.value[at] !== NEWLINE) line += String.fromCharCode(piece.value[at]);
      else if (!line) file.push(piece.value.subarray(at + 1));
      else {
        showRows(Number(line));
        line = "";
      }
    }
  }
  if (!file.length) throw new Error("The export stopped early.");
  return new Blob(file);
}

function showRows(rows) {
  bar.value = rows;
  words.textContent = `${rows.toLocaleString()} of ${bar.max.toLocaleString()} rows`;
}

async function download(link) {
  const response = await fetch(link.href, { headers: { "X-Progress": "rows" } });
  if (!response.ok || response.redirected) throw new Error("The export was refused.");
  const saver = document.createElement("a");
  saver.href = URL.createObjectURL(await read(response, showRows));
  saver.download = link.dataset.export;
  saver.click();
}

let isRunning = false;
for (const link of document.querySelectorAll("[data-export]")) {
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    if (isRunning) return;
    isRunning = true;
    report.hidden = false;
    showRows(0);
    await download(link).catch(() => {
      words.textContent = "The export failed. Reload this page and try again.";
    });
    isRunning = false;
  });
}
