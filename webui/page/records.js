/** @import {StoredTurn, Timer} from "./types.js" */
import { button, fill, make, one, row } from "./dom.js";
import { call, on } from "./link.js";
import { showKept } from "./listings.js";
import { withToken } from "./token.js";
import { Turn } from "./turn.js";

const search = /** @type {HTMLInputElement} */ (one("#search"));
/** @param {string} time */
const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @param {StoredTurn} stored */
function render(stored) {
  const turn = new Turn();
  turn.element.prepend(make("time", "", when(stored.time)));
  turn.heard.textContent = stored.heard;
  turn.reply.textContent = stored.reply;
  turn.think(stored.think ?? "");
  for (const action of stored.actions ?? []) {
    turn.begin(action);
    turn.end(action);
  }
  turn.finish(stored);
  return turn.element;
}

export async function showHistory() {
  const words = search.value;
  const found = /** @type {StoredTurn[] | null} */ (await call("GET", `history?${new URLSearchParams({ q: words })}`));
  if (words === search.value) one("#found").replaceChildren(...(found ?? []).map(render));
}

export async function showFacts() {
  const facts = /** @type {{id: number, text: string}[] | null} */ (await call("GET", "facts"));
  fill(one("#facts"), (facts ?? []).map(factRow));
  await showKept();
}

/** @param {{id: number, text: string}} fact */
function factRow({ id, text }) {
  return row(text, "", button("Forget", text, () => call("DELETE", `facts/${id}`).then(showFacts)));
}

/** @param {Timer} timer */
function timerRow({ id, name, due, ringing, paused }) {
  const standing = paused ? "Paused" : when(due);
  return row(name, ringing ? "Ringing" : standing, button("Cancel", name, () => call("DELETE", `timers/${id}`)));
}

search.oninput = showHistory;
const ERASE =
  "Erase the whole history? Whatever Jarvis is doing stops, and no earlier change can be undone afterwards. " +
  "Remembered facts and timers stay. This cannot be undone.";
one("#erase").onclick = () => confirm(ERASE) && call("DELETE", "history");
one("#export").setAttribute("href", withToken("api/export"));
on("forgotten", () => one("#history").hidden || showHistory());
on("erased", showHistory);
on("tool_result", () => one("#memory").hidden || showFacts());
on("startup", () => fill(one("#timers"), []));
on("timers", ({ timers }) => fill(one("#timers"), timers.map(timerRow)));
