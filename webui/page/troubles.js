import { all, complain, make } from "./dom.js";
import { on } from "./link.js";

/** @type {Map<string, string>} By their topics. */
const troubles = new Map();

function show() {
  for (const place of all(".troubles")) place.replaceChildren(...[...troubles.values()].map((message) => make("p", "", message)));
}

/** @param {string} topic */
export const hasTrouble = (topic) => troubles.has(topic);

const AWAY = "Jarvis is not running, or has moved to another port. Start it, or choose “Open the page” in its tray menu.";
const TAKEN = "Another program has taken this page's port, so Jarvis uses a different one. Choose “Open the page” in its tray menu.";

on("offline", ({ taken }) => {
  const message = taken ? TAKEN : AWAY;
  if (troubles.get("offline") === message) return;
  troubles.clear();
  troubles.set("offline", message);
  show();
});
on("trouble", ({ topic, message, brief }) => {
  if (message) troubles.set(topic, brief ?? message);
  else troubles.delete(topic);
  show();
});
on("startup", () => {
  troubles.clear();
  show();
  complain("");
});
on("notice", ({ title, text }) => complain(`${title} ${text}`));
on("error", ({ turn, message }) => turn || complain(message));
