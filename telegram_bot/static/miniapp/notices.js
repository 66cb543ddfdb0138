// What the script itself says. The shell brings these words in every language.
import { launch } from "./bridge.js";

const catalogue = JSON.parse(document.querySelector("#words").textContent);
const [toast, spoken, banner] = ["#toast", "#spoken", "#banner"].map((id) => document.querySelector(id));
const READING_MS = 1200, LETTER_MS = 75;
export const words = {};
let fading;

/** What tells our languages apart: the first part of a tag, and for Chinese its script. */
const stem = (tag) => /^zh-(hant|tw|hk|mo)\b/i.test(tag) ? "zh-hant" : tag?.toLowerCase().split("-")[0];

export function speak(language) {
  const code = Object.keys(catalogue).find((each) => stem(each) === stem(language)) ?? document.documentElement.lang;
  Object.assign(words, catalogue[code] ?? catalogue.en);
  Object.assign(document.documentElement, { lang: code, dir: words.direction });
}

/** For screen readers alone. */
export function announce(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  spoken.replaceChildren(...[...spoken.children].slice(-2), line);
}

/** `kind` is stored, refused or waiting, and may be brief. What is waiting stays until something else is said. */
export function say(text, kind = "") {
  clearTimeout(fading);
  Object.assign(toast, { textContent: text, className: kind });
  if (kind !== "waiting") fading = setTimeout(hush, READING_MS + LETTER_MS * text.length);
}

function hush() {
  toast.textContent = "";
}

export function forgetSaid() {
  if (toast.className !== "waiting") hush();
  spoken.replaceChildren();
}

export function warn(text) {
  if (banner.textContent !== text) banner.textContent = text;
}

/** The whole page, for when there is nothing else to show. Buttons are [label, attribute]. */
export function noticePage(text, buttons = []) {
  const page = document.querySelector("#notice").content.firstElementChild.cloneNode(true);
  page.querySelector("p").textContent = text;
  for (const [label, attribute] of buttons) {
    const button = Object.assign(document.createElement("button"), { textContent: label, className: "button" });
    button.setAttribute(attribute, "");
    page.append(button);
  }
  return { page: page.outerHTML };
}

speak(launch.language ?? navigator.language);
