// A choice redraws the preview, which comes back at the same place. Answers wait for the last one.
const form = document.getElementById("preview");
form.addEventListener("change", ({ target }) => {
  const part = target.closest("details, section");
  const isOpen = (select) => !select.value;
  if (part.id === "questions" && [...part.querySelectorAll("select")].some(isOpen)) return;
  form.elements.changed.value = part.id;
  form.action = `${location.pathname}#${target.id}`;
  form.submit();
});
