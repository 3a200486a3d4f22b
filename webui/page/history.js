/** @import {StoredTurn} from "./types.js" */
import { complain, make, one } from "./dom.js";
import { attempt, call, on } from "./link.js";
import { Turn } from "./turn.js";

const PAGE = 50;
const search = /** @type {HTMLInputElement} */ (one("#search"));
const [list, older] = [one("#found"), one("#older")];

/** @param {StoredTurn} stored */
function render(stored) {
  const { element } = Turn.of(stored);
  element.dataset.id = String(stored.id);
  return element;
}

/**
 * Gives null if the words have changed meanwhile.
 * @param {string} below the id of a turn, or nothing
 */
async function find(below) {
  const q = search.value;
  const found = /** @type {StoredTurn[] | null} */ (await call("GET", "history", { q, below, most: String(PAGE) }));
  return q === search.value ? (found ?? []).map(render) : null;
}

const shown = () => /** @type {HTMLElement[]} */ ([...list.children]);

export async function showHistory() {
  const found = await find("");
  if (!found) return;
  list.replaceChildren(...found);
  older.hidden = found.length < PAGE;
}

async function showOlder() {
  const last = shown().at(-1);
  const found = await find(last?.dataset.id ?? "");
  if (!found || last !== shown().at(-1)) return;
  list.append(...found);
  older.hidden = found.length < PAGE;
}

/** Leaves the turns that are on show as they are, with whatever the user has opened. */
async function showNewer() {
  const found = await find("");
  if (!found) return;
  for (const turn of found) {
    const next = shown().find((other) => Number(other.dataset.id) <= Number(turn.dataset.id));
    if (!next || next.dataset.id !== turn.dataset.id) list.insertBefore(turn, next ?? null);
    else if (next.dataset.outcome === "unfinished") next.replaceWith(turn);
  }
}

async function exportAll() {
  const { value, refusal } = await attempt("GET", "export");
  complain(refusal && `The history was not exported. ${refusal}`);
  if (refusal) return;
  const href = URL.createObjectURL(new Blob([JSON.stringify(value, null, 1)], { type: "application/json" }));
  Object.assign(make("a", ""), { href, download: "jarvis-history.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const ERASE =
  "Erase the whole history? Whatever Jarvis is doing stops, and no earlier change can be undone afterwards. " +
  "Remembered facts and timers stay. This cannot be undone.";
search.oninput = showHistory;
older.onclick = showOlder;
one("#erase").onclick = () => confirm(ERASE) && call("DELETE", "history");
one("#export").onclick = exportAll;
on("forgotten", showHistory);
on("erased", showHistory);
let isDue = false; // a tab that catches up is told of many turns at once
on("done", () => {
  if (isDue || one("#history").hidden) return;
  isDue = true;
  setTimeout(() => {
    isDue = false;
    showNewer();
  }, 100);
});
