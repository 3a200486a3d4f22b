/** @import {Section} from "./types.js" */
import { make, one, row } from "./dom.js";
import { call } from "./link.js";

const sought = /** @type {HTMLInputElement} */ (one("#sought"));
/** @type {Section[]} */
let examples = [];

/** @param {Section} section */
function render({ title, empty, rows }) {
  const list = make("ul", "rows", ...(rows ?? []).map(({ text, detail }) => row(text, detail ?? "")));
  list.dataset.empty = empty ?? "";
  return [make("h2", "", title), list];
}

export async function showKept() {
  const sections = /** @type {Section[] | null} */ (await call("GET", "kept"));
  one("#kept").replaceChildren(...(sections ?? []).flatMap(render));
}

export async function showHelp() {
  examples = /** @type {Section[] | null} */ (await call("GET", "help")) ?? [];
  narrow();
}

/** @param {Section} section */
function fitting({ title, rows }) {
  const words = sought.value.toLowerCase().split(" ");
  const found = (rows ?? []).filter(({ text, detail }) => words.every((word) => `${text} ${detail}`.toLowerCase().includes(word)));
  return { title, rows: found.map(({ text }) => ({ text })) };
}

function narrow() {
  const found = examples.map(fitting).filter(({ rows }) => rows.length > 0);
  const nothing = { title: "No example fits", empty: "Ask in your own words: the language model gets what no command takes.", rows: [] };
  one("#examples").replaceChildren(...(found.length > 0 ? found : [nothing]).flatMap(render));
}

sought.addEventListener("input", narrow);
