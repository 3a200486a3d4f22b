import { all, complain, one } from "./dom.js";
import { on, send } from "./link.js";
import { Turn } from "./turn.js";

const KEPT = 200;
const list = one("#turns");
const scroller = one("#chat .scroll");
const input = /** @type {HTMLInputElement} */ (one("#message"));
/** @type {Map<number, Turn>} */
const turns = new Map();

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

function clear() {
  turns.clear();
  list.replaceChildren();
}

on("startup", clear);
on("erased", clear);
on("hearing", (e) => e.dictation || (turnOf(e).heard.textContent = `${e.text}…`));
on("heard", (e) => (turnOf(e).heard.textContent = e.text));
on("partial", (e) => turnOf(e).reply.append(`${e.text} `));
on("plan", (e) => turnOf(e).plan(e.steps));
on("executing", (e) => turnOf(e).begin(e));
on("tool_result", (e) => turnOf(e).end(e));
on("error", (e) => e.turn && (turnOf(e).failure.textContent = e.message));
on("done", (e) => turns.get(e.turn ?? 0)?.finish(e));
on("response", (e) => {
  const turn = turnOf(e);
  if (turn.reply.textContent?.trim() !== e.text) turn.reply.textContent = e.text;
  turn.think(e.think);
});

// The newest turn stays in view, unless the user has scrolled up to read.
let [following, position] = [true, 0];
scroller.onscroll = () => {
  following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40 || (following && scroller.scrollTop >= position);
  position = scroller.scrollTop;
};
const growth = new ResizeObserver(() => following && (scroller.scrollTop = scroller.scrollHeight));
growth.observe(list);
growth.observe(scroller);

/** @param {string} content */
function ask(content) {
  const tooLong = content.length > 8000;
  const sent = !tooLong && send({ type: "message", content });
  complain(sent ? "" : tooLong ? "A request may have 8,000 characters." : "Jarvis is not running.");
  following = true;
  return sent;
}

one("#compose").onsubmit = (submitted) => {
  submitted.preventDefault();
  if (input.value.trim() && ask(input.value)) input.value = "";
};
for (const example of all("#empty button")) example.onclick = () => ask(example.textContent ?? "");
