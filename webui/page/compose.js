import { follow } from "./chat.js";
import { all, button, complain, one, pause, row } from "./dom.js";
import { on, send } from "./link.js";

const LONGEST = 8000;
const box = /** @type {HTMLFormElement} */ (one("#compose"));
const input = /** @type {HTMLTextAreaElement} */ (one("#message"));

/** @param {string} content */
function ask(content) {
  const tooLong = content.length > LONGEST;
  const sent = !tooLong && send({ type: "message", content });
  complain(tooLong ? `A request may have ${LONGEST.toLocaleString("en")} characters.` : "");
  follow();
  return sent;
}

function fit() {
  input.rows = Math.min(6, input.value.split("\n").length);
}

/** @param {SubmitEvent} submitted */
box.onsubmit = (submitted) => {
  submitted.preventDefault();
  if (input.value.trim() && ask(input.value)) input.value = "";
  fit();
};
input.oninput = fit;
/** @param {KeyboardEvent} key */
input.onkeydown = (key) => {
  if (key.key !== "Enter" || key.shiftKey || key.isComposing) return;
  key.preventDefault();
  box.requestSubmit();
};
for (const example of all("#empty button")) example.onclick = () => ask(example.textContent ?? "");

const line = one("#waiting");
/** @type {Map<number | undefined, HTMLElement>} */
const waiting = new Map();

/** @param {{turn?: number}} event */
function leave({ turn }) {
  waiting.get(turn)?.remove();
  if (waiting.delete(turn)) pause([line]); // the next has moved under the pointer
}

on("queued", ({ turn = 0, text }) => {
  const withdraw = button("Withdraw", text, () => send({ type: "withdraw", id: turn }));
  waiting.set(turn, line.appendChild(row(text, "Waiting", withdraw)));
});
on("heard", leave);
on("done", leave);
on("offline", () => [...waiting.keys()].forEach((turn) => leave({ turn })));
