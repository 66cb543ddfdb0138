// Draws a message's text with its entities. Their offsets are UTF-16 units, as JavaScript's are.
import { element } from "./dom.js";

const TAGS = { bold: "b", italic: "i", underline: "u", strikethrough: "s", code: "code", pre: "pre", blockquote: "blockquote" };
const DATE_PARTS = {
  w: { weekday: "short" },
  d: { day: "numeric", month: "short" },
  D: { day: "numeric", month: "long", year: "numeric" },
  t: { hour: "numeric", minute: "2-digit" },
  T: { hour: "numeric", minute: "2-digit", second: "2-digit" },
};
const relative = new Intl.RelativeTimeFormat();

export function richText({ text, entities }, actions) {
  const queue = [...entities];
  const fill = (parent, from, to) => {
    const plain = (end) => parent.append(text.slice(from, end));
    while (queue.length && queue[0].offset < to) {
      const entity = queue.shift();
      const start = Math.max(from, entity.offset);
      const end = Math.max(start, Math.min(to, entity.offset + entity.length));
      plain(start);
      const node = wrapper(entity, text.slice(start, end), actions);
      fill(node, start, end);
      if (node.matches("time")) showTime(node);
      parent.append(node);
      from = end;
      // A block ends its line by itself.
      if (node.matches("blockquote, pre") && from < to && text[from] === "\n") from += 1;
    }
    plain(to);
    return parent;
  };
  return fill(element("div", { className: "text", dir: "auto" }), 0, text.length);
}

function wrapper(entity, text, actions) {
  switch (entity.type) {
    case "text_link":
      return link(entity.url, () => actions.follow(entity.url));
    case "url": {
      const url = text.includes("://") ? text : `https://${text}`;
      return link(url, () => actions.follow(url));
    }
    case "text_mention":
      return link("#", () => actions.actAs(entity.user.id));
    case "bot_command":
      return link("#", () => actions.say(actions.addressed(text)));
    case "spoiler":
      return unfolding("span", "spoiler");
    case "expandable_blockquote":
      return unfolding("blockquote", "expandable");
    case "date_time": {
      const date = new Date(entity.unix_time * 1000);
      if (Number.isNaN(date.getTime())) return element("span");
      const node = element("time", { dateTime: date.toISOString(), title: date.toLocaleString() });
      node.dataset.format = entity.date_time_format;
      return node;
    }
    default:
      return element(TAGS[entity.type] ?? "span");
  }
}

function link(href, open, text) {
  const onclick = (event) => {
    event.preventDefault();
    open();
  };
  return element("a", { href, onclick }, text);
}

function unfolding(tag, className) {
  const node = element(tag, { className, tabIndex: 0, onclick: () => node.classList.toggle("open") });
  node.addEventListener("keydown", (event) => event.key === "Enter" && event.target === node && node.click());
  return node;
}

function showTime(node) {
  const { format } = node.dataset;
  const date = new Date(node.dateTime);
  if (format === "r") {
    const seconds = (date - Date.now()) / 1000;
    const units = [["day", 86400], ["hour", 3600], ["minute", 60]];
    const [unit, size] = units.find(([, length]) => Math.abs(seconds) >= 2 * length) ?? ["second", 1];
    const words = relative.format(Math.round(seconds / size), unit);
    if (node.textContent !== words) node.textContent = words;
  } else if (format) {
    node.textContent = date.toLocaleString([], Object.assign({}, ...[...format].map((letter) => DATE_PARTS[letter])));
  }
}

setInterval(() => document.querySelectorAll("time[data-format=r]").forEach(showTime), 1000);
