// Keeps a job's card up to date. Without this script, the job's page reloads itself.
const card = document.querySelector(".job");
// A page that shows what the job changes asks to be loaded again, unless that would lose typing.
let reloads = Boolean(card.closest("[data-reload-when-done]"));
addEventListener("input", () => (reloads = false));

while (card.dataset.follow) {
  await new Promise((wake) => setTimeout(wake, 1000));
  // The site may be restarting. The job survives that, so keep asking.
  const response = await fetch(card.dataset.follow).catch(() => null);
  if (response?.redirected || response?.status === 404) {
    card.querySelector("[role=status]").textContent = "You can no longer see this job. Reload the page.";
    break;
  }
  const html = response?.ok && (await response.text().catch(() => ""));
  if (html) show(new DOMParser().parseFromString(html, "text/html").querySelector(".job"));
}

function show(fresh) {
  if (!fresh.dataset.follow) {
    delete card.dataset.follow;
    if (reloads && fresh.dataset.state === "done") return location.reload();
    return card.replaceChildren(...fresh.children);
  }
  // Only these change, so that a press on Stop is never lost.
  card.querySelector("progress").value = fresh.querySelector("progress").value;
  for (const part of ["h2", "[role=status]"]) {
    card.querySelector(part).replaceChildren(...fresh.querySelector(part).childNodes);
  }
}
