// A second tap would drop the answer to the first, and with it a log-in's cookie.
let sentAt = -Infinity;
addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - sentAt < 3000 || (question && !confirm(question))) event.preventDefault();
  else sentAt = event.timeStamp;
});

// On a phone, a refusal beside a form low on the page would be out of sight.
addEventListener("load", () => {
  document.querySelector(".av-error")?.scrollIntoView({ block: "center" });
});

addEventListener("click", async ({ target }) => {
  if (!target.dataset?.copies) return;
  const shown = document.querySelector(target.dataset.copies);
  getSelection().selectAllChildren(shown);
  await navigator.clipboard.writeText(shown.textContent);
  target.textContent = "Copied";
});
