/** @import {Phrase, PhraseKind, Trial} from "./types.js" */
import { button, fill, form, one, row } from "./dom.js";
import { attempt, call, on } from "./link.js";

/** @type {[PhraseKind, string[]][]} Each list, with the labels of its fields. */
const lists = [
  ["commands", ["When I say", "Do this"]],
  ["words", ["A word or a name"]],
  ["replacements", ["When I dictate", "Write this"]],
];

export async function showPhrases() {
  const found = /** @type {Record<PhraseKind, Phrase[] | null> | null} */ (await call("GET", "phrases"));
  for (const [kind] of lists) {
    const rows = (found?.[kind] ?? []).map(({ said, title, meaning }) => {
      const remove = button("Remove", said, () => call("DELETE", `phrases/${kind}`, { said }).then(showPhrases));
      return row(title ?? said, meaning ?? "", remove);
    });
    fill(one(`[data-phrases=${kind}]`), rows);
  }
}

for (const [kind, labels] of lists) {
  const add = form(labels.map((label) => ({ label })), "Add", async ([said, meaning = ""]) => {
    const { refusal } = await attempt("POST", `phrases/${kind}`, { said, meaning });
    await showPhrases();
    return refusal;
  });
  one(`[data-phrases=${kind}]`).after(add);
}

/** @param {Trial} trial */
function outcome({ does, says }) {
  if (does) return `is done at once: ${does}`;
  return says ? `is answered with “${says}”` : "goes to the language model";
}

const trying = form([{ label: "Words as you would say them" }], "Try this phrase", async ([said]) => {
  const { value, refusal } = await attempt("POST", "try", { said });
  const trial = /** @type {Trial | null} */ (value);
  one("#tried").textContent = trial && `“${said}” ${outcome(trial)}\nDictated, it is written: ${trial.written}`;
  return refusal;
});
one("#try").append(trying);
on("tool_result", () => one("#words").hidden || showPhrases());
on("settings", () => one("#words").hidden || showPhrases());
