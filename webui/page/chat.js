/** @import {StoredTurn} from "./types.js" */
import { one } from "./dom.js";
import { call, on } from "./link.js";
import { Turn } from "./turn.js";

const [KEPT, EARLIER] = [200, 20];
const list = one("#turns");
const scroller = one("#chat .scroll");
/** @type {Map<number, Turn>} */
const turns = new Map();
/** @type {Set<number>} The turns for which the microphone was opened. */
const spoken = new Set();
let since = "";

/** @param {{turn?: number}} event */
function turnOf({ turn = 0 }) {
  let found = turns.get(turn);
  if (!found) {
    found = new Turn();
    turns.set(turn, found);
    list.append(found.element);
  }
  for (const [id, old] of turns) {
    if (turns.size <= KEPT) break;
    old.element.remove();
    turns.delete(id);
  }
  return found;
}

/** Shows the last turns from before those that Jarvis still has in mind. */
async function showEarlier() {
  const before = since;
  const found = /** @type {StoredTurn[] | null} */ (await call("GET", "history", { before, most: String(EARLIER) }));
  if (before === since) one("#earlier").replaceChildren(...(found ?? []).reverse().map((stored) => Turn.of(stored).element));
}

function clear() {
  turns.clear();
  spoken.clear();
  list.replaceChildren();
  showEarlier();
}

on("startup", (e) => {
  since = e.since;
  clear();
});
on("erased", clear);
on("forgotten", showEarlier);
on("listening", ({ turn, dictation }) => turn && !dictation && spoken.add(turn));
on("hearing", (e) => e.turn && !e.dictation && !turnOf(e).isHeard && (turnOf(e).heard.textContent = `${e.text}…`));
on("heard", (e) => Object.assign(turnOf(e), { isHeard: true }).heard.replaceChildren(e.text));
on("partial", (e) => turnOf(e).reply.append(`${e.text} `));
on("plan", (e) => turnOf(e).plan(e.steps));
on("executing", (e) => turnOf(e).begin(e));
on("tool_result", (e) => turnOf(e).end(e));
on("answered", (e) => e.timed_out && (turnOf(e).note.textContent = "No answer came in time, so it was not done."));
on("error", (e) => e.turn && (turnOf(e).failure.textContent = e.message));
on("done", (e) => {
  if (spoken.delete(e.turn ?? 0) && e.outcome === "unheard") {
    turnOf(e).note.textContent = "No speech was heard. If you spoke, check the microphone in Settings.";
  }
  turns.get(e.turn ?? 0)?.finish(e);
});
on("response", (e) => {
  if (e.unasked) return; // what rings has a card of its own
  turnOf(e).answer(e.text, e.formatted);
  turnOf(e).think(e.think);
});

// The newest turn stays in view, unless the user has scrolled up to read. The browser scrolls too, when a size changes.
const range = () => scroller.scrollHeight - scroller.clientHeight;
let [following, position, knownRange] = [true, 0, 0];
scroller.onscroll = () => {
  const userWentUp = scroller.scrollTop < position && range() === knownRange;
  following = range() - scroller.scrollTop < 40 || (following && !userWentUp);
  position = scroller.scrollTop;
};
const growth = new ResizeObserver(() => {
  knownRange = range();
  if (following) scroller.scrollTop = knownRange;
});
growth.observe(one("#conversation"));
growth.observe(scroller);

export function follow() {
  following = true;
}
