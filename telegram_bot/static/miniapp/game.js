// A dealt game's page: its tabs, stepping back, and telling a screen reader what has changed.
import { showStep, stepBeside } from "../replay/steps.js";
import { emit, wish, wishes } from "./app.js";
import { announce, words } from "./notices.js";

const html = document.documentElement;
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
// So long, buttons that have just moved under a thumb take no tap.
const SETTLING_MS = 400;
let tab = "grid", buttons, settling, told, wasOver, revealedAbove = 0;
// While looking back: the step on show, and the game's own step when they left the present.
let step = null, leftAt;

const presentStep = () => one(".status[data-step]").dataset.step;
const stepCount = () => Number(one(".news").dataset.count);

function drawTabs() {
  if (!one(`[data-tab="${tab}"]`)) tab = "grid";
  for (const each of all("[data-tab]")) {
    const isShown = each.dataset.tab === tab;
    Object.assign(each, { ariaSelected: isShown, tabIndex: isShown ? 0 : -1 });
    one(`#panel-${each.dataset.tab}`).hidden = !isShown;
  }
}

export function showTab(name) {
  tab = name;
  drawTabs();
  emit("tab", { tab });
}

function drawPast() {
  const isBack = step !== null && Boolean(one('[data-part="past"] .scene'));
  const hasSwitched = isBack !== html.classList.contains("looking-back");
  html.classList.toggle("looking-back", isBack);
  if (isBack) {
    showStep(one(".game"), step);
    Object.assign(one(".stepper input"), { max: stepCount(), value: step });
    one("[data-step-count]").textContent = `${step}/${stepCount()}`;
    const news = [presentStep() === leftAt ? "" : words.movedOn, one(".yours")?.textContent].filter(Boolean).join(" ");
    if (one(".moved-on").textContent !== news) one(".moved-on").textContent = news;
  }
  if (hasSwitched) scrollTo(0, 0);
  if (hasSwitched) one(isBack ? '.stepper [data-by="-1"]' : ".news button")?.focus({ preventScroll: true });
  measureDock();
}

/** Beyond the last step lies the present. */
function go(number) {
  if (step === null) leftAt = presentStep();
  step = number > stepCount() ? null : Math.max(number, 1);
  if (wishes.past !== (step !== null)) wish({ past: step !== null });
  drawPast();
  announce(one('[data-part="past"] .telling > :not([hidden]) h2')?.textContent ?? "");
}

function measureDock() {
  const height = Math.max(0, ...all(".dock").map((dock) => dock.offsetHeight));
  html.style.setProperty("--dock", `${height}px`);
}

function guardThumb() {
  const dock = one('[data-part="move"]');
  const now = [...dock.querySelectorAll(".row")].map((row) => row.firstElementChild.dataset.key).join();
  if (buttons !== undefined && now !== buttons) {
    dock.classList.add("settling");
    dock.scrollTop = 0;
    clearTimeout(settling);
    settling = setTimeout(() => dock.classList.remove("settling"), SETTLING_MS);
  }
  buttons = now;
}

// The deal and the verdict are read from the top, wherever Setup or the last move left the page.
function startAtTheTop() {
  const isOver = Boolean(one(".verdict"));
  if (isOver !== wasOver) scrollTo(0, 0);
  wasOver = isOver;
}

// Unless they are reading further down, seats that are buttons are brought above a dock that is new or has grown.
function revealSeats() {
  const dock = one('[data-part="move"]').getBoundingClientRect(), { top, bottom } = one(".stage").getBoundingClientRect();
  const height = one("[data-on-seat]") ? dock.height : 0, under = bottom + 8 - dock.top;
  if (height > revealedAbove && under > 0) scrollBy(0, Math.min(under, top - one(".bar").offsetHeight));
  revealedAbove = height;
}

function tellNews() {
  const lines = all(".news h2, .present .status h2, .yours").map((each) => each.textContent);
  if (told !== undefined && told !== presentStep()) announce(lines.join("\n"));
  told = presentStep();
}

function drawCover() {
  one(".bar [data-cover]")?.setAttribute("aria-pressed", wishes.uncovered);
}

document.addEventListener("table:cover", ({ detail }) => {
  drawCover();
  if (!detail.uncovered) revealedAbove = 0;
});

document.addEventListener("table:placed", () => {
  if (!one(".game .news")) return measureDock();
  // Where a seat has a move on it, that is the seat's one button.
  const withMoves = all("[data-on-seat]").map((button) => button.dataset.onSeat);
  for (const seat of all(".present .place")) {
    seat.disabled = withMoves.includes(seat.dataset.seat);
    seat.classList.toggle("own", seat.dataset.seat === one("[data-mine]")?.dataset.mine);
  }
  drawCover();
  drawTabs();
  drawPast();
  guardThumb();
  startAtTheTop();
  revealSeats();
  tellNews();
});

document.addEventListener("table:leave", () => {
  [tab, step, buttons, told, wasOver] = ["grid", null];
  html.classList.remove("looking-back");
});

document.addEventListener("table:back", (event) => {
  if (step === null) return;
  event.preventDefault();
  go(Infinity);
});

document.addEventListener("click", ({ target }) => {
  const pressed = target.closest("[data-tab], [data-by], [data-now], .story [data-go], .news [data-go], .place");
  if (!pressed) return;
  const { dataset } = pressed;
  if (dataset.tab) showTab(dataset.tab);
  else if (dataset.seat) emit("seat", { seat: Number(dataset.seat) });
  else if (dataset.by) go(stepBeside(one(".game"), step, Number(dataset.by)));
  else {
    go(Number(dataset.go ?? Infinity));
    scrollTo(0, 0);
  }
});

// Whoever confirms too soon may have scrolled the seats, which are still to be picked, out of sight.
document.addEventListener("click", ({ target }) => {
  if (!target.closest(".does-confirm") || !one("[data-on-seat]")) return;
  if (one(".stage").getBoundingClientRect().top < 0) scrollTo(0, 0);
});

document.addEventListener("input", ({ target }) => target.matches(".stepper input") && go(Number(target.value)));

document.addEventListener("keydown", ({ key, target }) => {
  const by = { ArrowRight: 1, ArrowLeft: -1 }[key] * (html.dir === "rtl" ? -1 : 1);
  if (key === "Escape" && step !== null) go(Infinity);
  if (!by || !target.matches("[data-tab]")) return;
  const tabs = all("[data-tab]"), next = tabs.at((tabs.indexOf(target) + by) % tabs.length);
  showTab(next.dataset.tab);
  next.focus();
});
