// Deadlines, in the reader's own zone and with the time that is left.
import { words } from "./notices.js";
import { serverAheadMs } from "./server.js";

const UNITS = [["day", 86_400], ["hour", 3600], ["minute", 60], ["second", 1]];
const SOON_SECONDS = 60;

function fromNow(left, locale) {
  const [unit, length] = UNITS.find(([, seconds]) => left >= 2 * seconds) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat(locale, { style: "short" }).format(Math.floor(left / length), unit);
}

function tick() {
  if (document.hidden) return;
  // With the digits that the server writes.
  const locale = `${document.documentElement.lang}-u-nu-latn`, now = Date.now() + serverAheadMs;
  // Lines that the chat shows too. They come with the time in UTC.
  for (const moment of document.querySelectorAll("tg-time")) {
    const at = new Date(moment.getAttribute("unix") * 1000);
    const text = moment.getAttribute("format") === "r" ? fromNow(Math.max(0, at - now) / 1000, locale)
      : at.toLocaleString(locale, { weekday: "short", hour: "numeric", minute: "2-digit" });
    if (moment.textContent !== text) moment.textContent = text;
  }
  for (const clock of document.querySelectorAll("time[data-countdown]")) {
    const end = new Date(clock.dateTime), left = Math.max((end - now) / 1000, 0);
    const weekday = end.toDateString() === new Date(now).toDateString() ? undefined : "short";
    const time = end.toLocaleString(locale, { weekday, hour: "numeric", minute: "2-digit" });
    const text = `${words.until.replace("%(time)s", time)} · ${fromNow(left, locale)}`;
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("soon", left < SOON_SECONDS);
  }
}

document.addEventListener("table:placed", tick);
setInterval(tick, 1000);
