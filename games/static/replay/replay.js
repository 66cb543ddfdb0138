import { showStep, stepBeside } from "./steps.js";

const controls = document.querySelector(".controls");
const slider = controls.elements.step;
const playButton = controls.querySelector(".play");
const last = Number(slider.max);
const all = (selector) => [...document.querySelectorAll(selector)];
const columns = all(".replay-grid [data-go]");
const PLAY_EVERY_MS = 1800;
// Browsers refuse a page that rewrites its address many times a second.
const ADDRESS_AFTER_MS = 150;

let step = Number(slider.value);
let playing, addressing;

const beside = (by) => stepBeside(document, step, Number(by));

function addressOf(href, number) {
  const url = new URL(href);
  url.searchParams.set("step", number);
  return url;
}

function draw() {
  showStep(document, step);
  slider.value = controls.querySelector("output").value = step;
  document.querySelector(".suspicion").style.setProperty("--progress", (step - 1) / (last - 1));

  const now = Math.min(...columns.map((cell) => Number(cell.dataset.go)).filter((go) => go >= step));
  for (const cell of columns) {
    cell.classList.toggle("now", step > 1 && step < last && Number(cell.dataset.go) === now);
  }
  for (const link of all("[data-eyes]")) link.href = addressOf(link.href, step < last ? step : 1);
  for (const link of all("[data-stay]")) link.href = addressOf(link.href, step);
  for (const link of all("[data-by]")) link.href = addressOf(link.href, within(beside(link.dataset.by)));
  const story = document.querySelector(".story ol");
  story.scrollTop = story.scrollHeight;
}

function within(number) {
  return Math.min(Math.max(number, 1), last);
}

function show(number) {
  step = within(number);
  draw();
  clearTimeout(addressing);
  addressing = setTimeout(() => {
    history.replaceState(null, "", `?${new URLSearchParams(new FormData(controls))}`);
  }, ADDRESS_AFTER_MS);
}

function pause() {
  playing = clearInterval(playing);
  playButton.ariaPressed = "false";
}

function go(number) {
  pause();
  show(number);
}

function playOrPause() {
  if (playing) return pause();
  const advance = () => {
    show(step === last ? 1 : beside(1));
    if (step === last) pause();
  };
  playButton.ariaPressed = "true";
  playing = setInterval(advance, PLAY_EVERY_MS);
  advance();
}

slider.addEventListener("input", () => go(Number(slider.value)));
playButton.addEventListener("click", playOrPause);

document.addEventListener("click", (event) => {
  if (!event.target.closest(".eyes details")) document.querySelector(".eyes details").open = false;
  const pressed = event.target.closest("[data-go], [data-by]");
  if (!pressed || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (pressed.closest(".findings")) scrollTo({ top: 0 });
  go(pressed.dataset.go ? Number(pressed.dataset.go) : beside(pressed.dataset.by));
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const forward = document.dir === "rtl" ? -1 : 1;
  const to = { ArrowRight: beside(forward), ArrowLeft: beside(-forward), Home: 1, End: last }[event.key];
  if (to !== undefined) go(to);
  else if (event.key === " " && !event.target.closest("button, summary")) playOrPause();
  else return;
  event.preventDefault();
});

draw();
