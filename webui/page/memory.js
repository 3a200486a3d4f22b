/** @import {Timer} from "./types.js" */
import { button, fill, form, make, one, row, when } from "./dom.js";
import { attempt, call, on } from "./link.js";
import { showKept } from "./listings.js";

/** @type {Timer[]} */
let timers = [];

export async function showMemory() {
  fill(one("#timers"), timers.map(timerRow));
  const facts = /** @type {{id: number, text: string}[] | null} */ (await call("GET", "facts"));
  fill(one("#facts"), (facts ?? []).map(factRow));
  await showKept();
}

/**
 * Each form adds a row if the id is 0, and otherwise replaces that one.
 * @param {string} path
 * @param {number} id
 * @param {Record<string, string>} fields
 */
async function enter(path, id, fields) {
  const { refusal } = await attempt("POST", `${path}/${id}`, fields);
  if (!refusal && id) stopEditing(one(`#${path}`));
  return refusal;
}

/** @param {HTMLElement} list */
function stopEditing(list) {
  list.querySelector("form")?.remove();
  showMemory();
}

/** @param {{id: number, text?: string}} fact */
function factForm({ id, text: value }) {
  return form([{ label: id ? "Fact" : "A new fact", value }], id ? "Save" : "Add", ([text]) => enter("facts", id, { text }));
}

/** @param {{id: number, label?: string}} timer */
function timerForm({ id, label: value }) {
  const fields = [{ label: "What for", value }, { label: "When", hint: id ? "As it is" : "10 minutes, or weekdays at 7 am" }];
  return form(fields, id ? "Save" : "Add", ([label, when]) => enter("timers", id, { label, when }));
}

/**
 * @param {HTMLElement} line
 * @param {string} subject
 * @param {() => HTMLFormElement} editor
 */
function editable(line, subject, editor) {
  const edit = () => {
    const list = /** @type {HTMLElement} */ (line.parentElement);
    if (list.querySelector("form")) return list.querySelector("input")?.focus();
    const element = editor();
    const leave = Object.assign(make("button", "", "Leave it"), { type: "button", onclick: () => stopEditing(list) });
    element.lastElementChild?.before(leave);
    line.replaceChildren(element);
    element.querySelector("input")?.focus();
  };
  line.append(button("Edit", subject, edit));
  return line;
}

/** @param {{id: number, text: string}} fact */
function factRow(fact) {
  const forget = button("Forget", fact.text, () => call("DELETE", `facts/${fact.id}`).then(showMemory));
  return editable(row(fact.text, "", forget), fact.text, () => factForm(fact));
}

/** @param {Timer} timer */
function timerRow(timer) {
  const { id, name, due, ringing, paused, repeat } = timer;
  const standing = ringing ? "Ringing" : paused ? "Paused" : when(due);
  const cancel = button("Cancel", name, () => call("DELETE", `timers/${id}`));
  return editable(row(name, repeat ? `${standing} · repeats ${repeat}` : standing, cancel), name, () => timerForm(timer));
}

one("#new-fact").append(factForm({ id: 0 }));
one("#new-timer").append(timerForm({ id: 0 }));
const refresh = () => one("#memory").hidden || showMemory();
one("#new-fact").addEventListener("reset", refresh);
on("tool_result", refresh);
on("startup", () => (timers = []));
on("timers", (e) => fill(one("#timers"), (timers = e.timers).map(timerRow)));
