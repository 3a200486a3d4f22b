/** @import {StoredTurn, Timer} from "./types.js" */
import { button, fill, make, one, row } from "./dom.js";
import { call, on } from "./link.js";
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
}

/** @param {{id: number, text: string}} fact */
function factRow({ id, text }) {
  return row(text, "", button("Forget", text, () => call("DELETE", `facts/${id}`).then(showFacts)));
}

/** @param {Timer} timer */
function timerRow({ id, name, due, ringing }) {
  return row(name, ringing ? "Ringing" : when(due), button("Cancel", name, () => call("DELETE", `timers/${id}`)));
}

search.oninput = showHistory;
one("#erase").onclick = () => confirm("Erase the whole history? This cannot be undone.") && call("DELETE", "history");
on("erased", showHistory);
on("tool_result", () => one("#memory").hidden || showFacts());
on("startup", () => fill(one("#timers"), []));
on("timers", ({ timers }) => fill(one("#timers"), timers.map(timerRow)));
