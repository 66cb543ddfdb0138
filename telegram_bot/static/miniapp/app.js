// The shell: which page is open, whether the role is covered, and what a tap does.
import { greetClient, hasClient, initData, launch, on, post } from "./bridge.js";
import "./clocks.js";
import { announce, forgetSaid, noticePage, say, speak, warn, words } from "./notices.js";
import { dropSecrets, hasSecrets, placeAll, placeChanged } from "./placing.js";
import { listen, sendTap, signedFetch, tryNow } from "./server.js";
import { followTheme } from "./theme.js";

export { say, signedFetch as request, words };

const html = document.documentElement;
// A blink of the connection is not worth a warning.
const WARN_AFTER_MS = 1500;
/** What the stream is asked for. */
export const wishes = { game: null, uncovered: false, past: false };
let stopListening, warning, taps = Promise.resolve();

export function emit(name, detail) {
  document.dispatchEvent(new CustomEvent(`table:${name}`, { detail }));
}

function clearWarning() {
  warning = clearTimeout(warning);
  warn("");
}

const listener = {
  page({ lang, parts }) {
    clearWarning();
    if (lang !== html.lang) placeAll({});
    speak(lang);
    placeAll(parts);
    tryNow();
  },
  parts: ({ parts }) => placeChanged(parts),
  lost(refusal) {
    // A role that was asked for must not appear much later, when nobody expects it.
    if (wishes.uncovered && !hasSecrets()) cover();
    warning ??= setTimeout(() => warn(refusal?.text ?? words.reconnecting), WARN_AFTER_MS);
  },
  end({ reason, text }) {
    clearWarning();
    forgetSecrets();
    emit("leave");
    const mustReopen = ["expired", "unsigned"].includes(reason);
    const ways = mustReopen ? [[words.close, "data-close"]] : [[words.tryAgain, "data-again"], [words.home, "data-open"]];
    placeAll(noticePage(text, ways));
    announce(text);
  },
};

export function wish(changes = {}) {
  Object.assign(wishes, changes);
  stopListening?.();
  const asked = Object.entries(wishes).filter(([, value]) => value);
  stopListening = listen(new URLSearchParams(asked.map(([name, value]) => [name, value === true ? 1 : value])), listener);
}

/** A game's id, or null for the home page. */
export function open(game) {
  forgetSecrets();
  emit("leave");
  placeAll(noticePage(words.loading));
  history.replaceState(null, "", `?game=${game ?? ""}${location.hash}`);
  scrollTo(0, 0);
  wish({ game, past: false });
}

// Neither the focus nor a mark may stay on the card or the secret vote that was chosen.
function unmarkCards() {
  document.querySelector("[data-discreet]:focus")?.closest("[tabindex]").focus({ preventScroll: true });
  for (const card of document.querySelectorAll("[data-discreet]")) card.ariaBusy = null;
}

// It needs no connection.
function forgetSecrets() {
  wishes.uncovered = false;
  forgetSaid();
  dropSecrets();
  unmarkCards();
  emit("cover", { uncovered: false });
}

function cover() {
  const wasUncovered = wishes.uncovered;
  forgetSecrets();
  if (!wasUncovered) return;
  wish();
  // Where the page was left would tell who had seats to pick: the assassin.
  scrollTo(0, 0);
}

function uncover() {
  forgetSaid();
  wish({ uncovered: true });
  emit("cover", { uncovered: true });
  scrollTo(0, 0);
}

// One at a time, so that Propose cannot overtake the last name.
function tap(button) {
  const data = button.dataset.tap;
  if ("discreet" in button.dataset && !wishes.uncovered) unmarkCards();
  else if (button.ariaBusy) return;
  else button.ariaBusy = "true";
  taps = taps.then(async () => {
    let wasUncovered;
    const content = () => ({ data, uncovered: (wasUncovered = wishes.uncovered) });
    const receipt = await sendTap(content, () => say(words.resending, "waiting"));
    button.ariaBusy = null;
    if (!receipt) return say(words.unknown, "refused");
    const text = wasUncovered && !wishes.uncovered ? "" : (receipt.text ?? "");
    if (!receipt.stored) say(`${words.notStored} ${text}`, "refused");
    // A warning asks for the move again, so it must not look done.
    else if (text.startsWith("⚠")) say(text);
    else if (receipt.wasResent) say(`${words.resent} ${text}`, "stored");
    else if (receipt.alert && text) say(text, "stored");
    else {
      // The page itself shows what it changed.
      say(words.stored, "stored brief");
      announce(text);
    }
    if ("game" in receipt) open(receipt.game || null);
  });
}

const CLICKS = {
  "data-tap": tap,
  "data-open": (button) => open(button.dataset.open || null),
  "data-cover": () => (wishes.uncovered ? cover() : uncover()),
  "data-again": () => open(wishes.game),
  "data-close": () => post("web_app_close"),
  "data-link"(link, event) {
    if (!hasClient()) return;
    event.preventDefault();
    if (link.hostname === "t.me") post("web_app_open_tg_link", { path_full: link.pathname + link.search });
    else post("web_app_open_link", { url: link.href });
  },
};

function start() {
  document.addEventListener("click", (event) => {
    for (const [attribute, act] of Object.entries(CLICKS)) {
      const pressed = event.target.closest(`[${attribute}]`);
      if (pressed) return act(pressed, event);
    }
  });
  document.addEventListener("visibilitychange", () => (document.hidden ? cover() : tryNow()));
  on("visibility_changed", ({ is_visible }) => (is_visible ? tryNow() : cover()));
  addEventListener("pagehide", cover);
  addEventListener("online", tryNow);
  // A part of the page that has a way back of its own cancels this.
  on("back_button_pressed", () => document.dispatchEvent(new Event("table:back", { cancelable: true })) && open(null));
  document.addEventListener("table:leave", () =>
    queueMicrotask(() => post("web_app_setup_back_button", { is_visible: Boolean(wishes.game) })),
  );
  const asked = new URLSearchParams(location.search).get("game") ?? launch.startParam;
  open(/^\d{1,14}$/.test(asked) ? asked : null);
}

followTheme();
greetClient();
if (!initData) placeAll(noticePage(words.outside));
else if (!CSS.supports("color", "light-dark(red, red)")) placeAll(noticePage(words.tooOld));
else start();
