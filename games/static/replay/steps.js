// The server has drawn every step. This shows the pieces that belong to one of them.
export function showStep(root, step) {
  for (const piece of root.querySelectorAll("[data-steps]")) {
    const [from, to] = piece.dataset.steps.split(" ").map(Number);
    piece.toggleAttribute("hidden", step < from || step > to);
  }
}

/** One step forward or back, passing over those in which a plot card was only kept. */
export function stepBeside(root, step, by) {
  const isQuiet = (number) => root.querySelector(`[data-quiet][data-steps="${number} ${number}"]`);
  do step += by;
  while (isQuiet(step));
  return step;
}
