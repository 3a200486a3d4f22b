import { make, one, pause } from "./dom.js";
import { on, send } from "./link.js";

const card = one("#question");
const [yes, no] = [one("#yes"), one("#no")];
let ticking = 0;

/** @param {string} until */
function countDown(until) {
  const left = Math.max(0, Math.round((Date.parse(until) - Date.now()) / 1000));
  one("#countdown").textContent = `· ${left} s left`;
}

function close() {
  clearInterval(ticking);
  one("#asked").textContent = "";
  if (card.contains(document.activeElement)) one("#message").focus();
  card.hidden = true;
}

on("offline", close);
on("answered", close);
on("approval", ({ id, tool, risk, summary, detail = "", covers = "", word, wait_ms, until }) => {
  const isDiff = tool === "edit_file" || (tool === "write_file" && risk === "high"); // a new file is a medium risk
  /** @param {string} line */
  const kind = (line) => (isDiff && line[0] === "+" ? "added" : isDiff && line[0] === "-" ? "removed" : "");
  const action = detail.slice(0, detail.length - covers.length).replace(/\n+$/, "");
  const lines = document.createDocumentFragment();
  for (const line of action ? action.split("\n") : []) lines.append(make("span", kind(line), line));
  one("#summary").textContent = summary;
  one("#risk").textContent = `${tool} · ${risk} risk`;
  one("#covers").textContent = word ? `${covers} To allow it, say “${word}”.`.trim() : covers;
  one("#detail").replaceChildren(lines);
  yes.onclick = () => send({ type: "answer", id, approved: true });
  no.onclick = () => send({ type: "answer", id, approved: false });
  pause([yes, no], wait_ms);
  card.hidden = false;
  clearInterval(ticking);
  countDown(until);
  ticking = setInterval(countDown, 1000, until);
  if (document.activeElement?.matches("input, textarea, select")) one("#asked").textContent = `${summary} Type yes or no.`;
  else card.focus(); // and not a button, which a key that was on its way would press
});
