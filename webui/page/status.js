/** @import {State} from "./types.js" */
import { showLevel, showState } from "./avatar.js";
import { all, one, pause } from "./dom.js";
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

/** @type {Map<number, State>} The stage of each turn that runs, the one that has changed last at the end. 0 is a follow-up. */
const stages = new Map();
let isAsking = false;

function settle() {
  const stage = [...stages.values()].at(-1) ?? "idle";
  enter(isAsking && stage !== "listening" ? "approval" : stage);
}

/**
 * @param {{turn?: number}} event
 * @param {State} [stage] none if it is over
 */
function advance({ turn = 0 }, stage) {
  stages.delete(0);
  stages.delete(turn);
  if (stage) stages.set(turn, stage);
  settle();
}

for (const stage of /** @type {const} */ (["listening", "transcribing", "thinking", "executing", "speaking"])) {
  on(stage, (e) => advance(e, stage));
}
on("heard", (e) => advance(e, "thinking"));
on("done", (e) => advance(e));
on("idle", () => {
  stages.clear();
  settle();
});
on("approval", (e) => {
  isAsking = true;
  advance(e, "executing");
});
on("answered", (e) => {
  isAsking = false;
  advance(e, stages.has(e.turn ?? 0) ? "executing" : undefined);
});

/** @param {boolean} away */
function disable(away) {
  for (const control of all("button:not(.copy, #skip, #back, #forward), input, select")) control.toggleAttribute("disabled", away);
}

on("offline", () => {
  enter("offline");
  disable(true);
});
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

on("startup", ({ speak }) => {
  reported = "";
  stages.clear();
  isAsking = false;
  settle();
  disable(false);
  for (const place of all("[data-greeting]")) place.textContent = speak;
});
on("settings", ({ name, key, wake }) => {
  one("[data-name]").textContent = name;
  document.title = `${name} · voice assistant`; // by its end Jarvis knows its own window, and keeps the tools out of it
  const ways = [wake && `say “${name}”`, key && `hold ${key}`].filter(Boolean).join(" or ") || "press Talk";
  for (const place of all("[data-greeting]")) place.textContent = `${ways[0].toUpperCase()}${ways.slice(1)} and speak.`;
});
for (const control of all("[data-press]")) control.onclick = () => send({ type: "press", content: control.dataset.press ?? "" });

const undo = one("#take-back");
let undoable = "";
on("undoable", ({ change }) => {
  if (undoable && change !== undoable) pause(all("[data-press=undo]"));
  undoable = change;
  undo.textContent = undo.title = `Undo ${change}`.trim();
  for (const line of all(".undoing")) {
    line.hidden = !change;
    /** @type {HTMLElement} */ (line.firstElementChild).textContent = `The last change: ${change}`;
  }
});
