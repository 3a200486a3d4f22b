/** @import {State} from "./types.js" */
import { showLevel, showState } from "./avatar.js";
import { all, complain, make, one, pause } from "./dom.js";
import { on, send } from "./link.js";

/** @type {Record<State, string>} */
const words = {
  offline: "Not running", idle: "Ready", listening: "Listening", transcribing: "Recognising", thinking: "Thinking",
  executing: "Working", approval: "Waiting for your answer", speaking: "Speaking",
};
/** @type {State} */
let state = "offline";
let reported = "";
const meters = /** @type {HTMLMeterElement[]} */ (all("meter"));
/** @type {Set<Element>} */
const metersInSight = new Set();

/** Levels are sent, and the microphone is held, only while something shows them. */
function reportView() {
  const visible = !document.hidden;
  const meter = visible && metersInSight.size > 0;
  const levels = meter || (visible && (state === "listening" || state === "speaking"));
  const view = [visible, levels, meter].join();
  if (view !== reported && send({ type: "view", visible, levels, meter })) reported = view;
}

/** @param {State} next */
function enter(next) {
  state = next;
  one("#status").dataset.state = next;
  one("#status").textContent = words[next];
  showState(next);
  queueMicrotask(reportView);
}

for (const type of /** @type {State[]} */ (Object.keys(words))) on(type, () => enter(type));
on("levels", ({ microphone, speaker }) => {
  showLevel(state === "speaking" ? speaker : microphone);
  for (const meter of meters) meter.value = Math.sqrt(microphone);
});
document.addEventListener("visibilitychange", reportView);
const sight = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) metersInSight[isIntersecting ? "add" : "delete"](target);
  reportView();
});
for (const meter of meters) sight.observe(meter);

/** @type {Map<string, HTMLElement>} */
const troubles = new Map();
on("trouble", ({ topic, message }) => {
  troubles.get(topic)?.remove();
  if (message) troubles.set(topic, one("#troubles").appendChild(make("li", "", message)));
});
on("startup", ({ speak }) => {
  reported = "";
  enter("idle");
  complain("");
  one("#troubles").replaceChildren();
  for (const place of all("[data-greeting]")) place.textContent = speak;
});
on("settings", ({ name, key, wake }) => {
  one("[data-name]").textContent = name;
  const ways = [wake && `say “${name}”`, key && `hold ${key}`].filter(Boolean).join(" or ") || "press Talk";
  for (const place of all("[data-greeting]")) place.textContent = `${ways[0].toUpperCase()}${ways.slice(1)} and speak.`;
});
on("notice", ({ title, text }) => complain(`${title} ${text}`));
on("error", ({ turn, message }) => turn || complain(message));
on("progress", ({ task, done, total }) => {
  for (const place of all(".download")) {
    place.hidden = done >= total;
    const caption = /** @type {HTMLElement} */ (place.firstElementChild);
    caption.textContent = `${task}: ${Math.round(done / 1e6)} of ${Math.round(total / 1e6)} MB`;
    Object.assign(/** @type {HTMLProgressElement} */ (place.lastElementChild), { max: total || 1, value: done });
  }
});
for (const control of all("[data-press]")) control.onclick = () => send({ type: "press", content: control.dataset.press ?? "" });

const undo = one("[data-press=undo]");
let undoable = "";
on("undoable", ({ change }) => {
  if (undoable && change !== undoable) pause([undo]);
  undoable = change;
  undo.textContent = undo.title = `Undo ${change}`.trim();
});
