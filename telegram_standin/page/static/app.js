// Follows the server's state, and draws everything around the two chats.
import { element, initial, reconcile, tint } from "./dom.js";
import { MiniApp } from "./miniapp.js";
import { Pane } from "./pane.js";

const find = (selector) => document.querySelector(selector);
const chosen = { player: sessionStorage.getItem("player") ?? "", group: "" };
const app = { actAs, follow, openApp, showApp, popUp, playerId: () => Number(chosen.player), botUsername: () => state.bot.username };
const panes = { group: new Pane("group", app), private: new Pane("private", app) };
const miniApp = new MiniApp(app);
let state;
let watching;

async function watch() {
  watching?.abort();
  const { signal } = (watching = new AbortController());
  let version = "";
  while (!signal.aborted) {
    try {
      const response = await fetch(`/page/state?${new URLSearchParams({ ...chosen, version })}`, { signal });
      state = await response.json();
    } catch {
      if (!signal.aborted) showTrouble("The sandbox is not running. This page goes on when it is back.");
      version = "";
      await new Promise((resolve) => setTimeout(resolve, 1000));
      continue;
    }
    version = state.version;
    draw();
  }
}

function showTrouble(text) {
  Object.assign(find("#trouble"), { textContent: text, hidden: !text });
}

function draw() {
  document.title = find("h1").textContent = state.title;
  showTrouble(state.players.length ? "" : "There is no group with players yet.");
  if (!state.players.length) return;
  const player = state.players.find(({ id }) => id === state.player);
  chosen.player = player.id;
  reconcile(find("#links"), state.links, ([label, href]) => element("a", { href, target: "_blank" }, label));
  reconcile(find("#shortcuts"), state.shortcuts, drawShortcut);
  reconcile(find("#players"), state.players.map(({ id, name }) => ({ id, name })), drawPlayer);
  state.players.forEach((each, place) => markPlayer(find("#players").children[place], each));
  setBadge(find("#tabs .badge"), player.unread);
  panes.group.show(state.group, player, {
    title: state.group.title,
    subtitle: `${state.group.members} members and ${state.bot.name}`,
    hint: state.hint,
  });
  panes.private.show(state.private, player, {
    title: state.bot.name,
    subtitle: `Private chat · only ${player.name} sees this`,
    hint: `What the bot tells only ${player.name} arrives here.`,
  });
  find("#app h2").textContent = state.bot.name;
  find("#app p").textContent = `Mini App · as ${player.name}`;
  const groups = panes.group.find("select");
  reconcile(groups, state.groups, ({ id, title }) => element("option", { value: id }, title));
  Object.assign(groups, { hidden: state.groups.length < 2, value: state.group.id });
  markRead();
}

function drawShortcut(label) {
  const button = element("button", {}, label);
  button.onclick = async () => {
    button.disabled = true;
    showPane("group");
    const reply = await panes.group.post("shortcut", { label });
    if (reply?.notice) panes.group.toast(reply.notice);
    if (reply?.pane) showPane(reply.pane);
    if (reply?.launch) miniApp.open(reply.launch, { url: reply.launch.url, from: "private" });
    button.disabled = false;
  };
  return button;
}

function drawPlayer({ id, name }) {
  return element(
    "button",
    { className: `player ${tint(id)}`, ariaLabel: name, onclick: () => actAs(id) },
    element("span", { className: "avatar" }, initial(name)),
    element("span", { className: "name", dir: "auto" }, name),
    element("span", { className: "badge mention", title: "Mentioned in the bot’s last message" }),
    element("span", { className: "badge unread", title: "Unread private messages" }),
  );
}

function markPlayer(button, { id, unread, mentioned }) {
  button.ariaPressed = String(id === state.player);
  setBadge(button.querySelector(".unread"), unread);
  setBadge(button.querySelector(".mention"), mentioned && "@");
}

function setBadge(badge, value) {
  Object.assign(badge, { textContent: value || "", hidden: !value });
}

function markRead() {
  const unread = state?.players.find(({ id }) => id === state.player)?.unread;
  if (unread && panes.private.root.offsetParent) {
    panes.private.post("read", { player: state.player, length: state.private.length });
  }
}

function actAs(id) {
  if (!state.players.some((player) => player.id === id)) return;
  sessionStorage.setItem("player", (chosen.player = id));
  watch();
  if (miniApp.opener) openApp(miniApp.opener.url, miniApp.opener.from);
}

// The address is a web_app button's, or a link to the bot's main Mini App.
async function openApp(url, from) {
  const player = app.playerId();
  const launch = await panes[from].post("open", { url, chat: from === "group" ? state.group.id : player });
  if (launch && player === app.playerId()) miniApp.open(launch, { url, from });
}

function showApp(isOpen) {
  find("#app").hidden = find("#tabs [data-pane=app]").hidden = !isOpen;
  if (isOpen || find("main").dataset.showing === "app") showPane(isOpen ? "app" : "private");
}

function showPane(name) {
  find("main").dataset.showing = name;
  for (const tab of find("#tabs").children) tab.ariaPressed = String(tab.dataset.pane === name);
  markRead();
}

function popUp(title, text) {
  find("dialog h2").textContent = title;
  find("dialog p").textContent = text;
  find("dialog").showModal();
}

// Telegram's own links open here. Any other opens in a new tab.
function follow(address, from = "private") {
  const url = new URL(address.includes("://") ? address : `https://${address}`);
  if (url.protocol !== "tg:" && url.hostname !== "t.me") return window.open(url, "_blank", "noreferrer");
  const [, name, ...path] = url.pathname.split("/");
  const toBot = name?.toLowerCase() === state.bot.username.toLowerCase();
  if (toBot && url.searchParams.has("startapp")) return openApp(address, from);
  if (toBot && !url.searchParams.has("startgroup")) {
    showPane("private");
    if (url.searchParams.has("start")) panes.private.say(`/start ${url.searchParams.get("start")}`);
    return;
  }
  showPane("group");
  if (toBot) panes.group.toast(`${state.bot.name} is in this group already.`);
  else if (name === "c" && -1e12 - path[0] === state.group.id) panes.group.reveal(path.at(-1));
  else panes.group.toast("That link leads to another chat.");
}

for (const tab of find("#tabs").children) tab.onclick = () => showPane(tab.dataset.pane);
find("dialog").addEventListener("click", (event) => event.target === find("dialog") && find("dialog").close());
panes.group.find("select").onchange = (event) => {
  chosen.group = event.target.value;
  watch();
};
watch();
