import { all, one } from "./dom.js";
import { unfinished } from "./downloads.js";
import { call, on } from "./link.js";
import { showSettings } from "./settings.js";
import { hasTrouble } from "./troubles.js";

const dialog = /** @type {HTMLDialogElement} */ (one("#welcome"));
const steps = all("#welcome > section");
let step = 0;

/** @param {number} next */
function go(next) {
  if (next === steps.length) return dialog.close();
  step = next;
  localStorage.setItem("step", String(step)); // a reload goes on from here
  steps.forEach((section, i) => (section.hidden = i !== step));
  one("#step").textContent = `Step ${step + 1} of ${steps.length}`;
  one("#back").hidden = step === 0;
  one("#forward").textContent = step === steps.length - 1 ? "Finish" : "Next";
  steps[step].querySelector("h2")?.focus();
}

/** @param {boolean} again also if they have been taken */
export async function takeFirstSteps(again) {
  const setup = await showSettings();
  if (!setup || !(again || setup.first_run)) return;
  for (const advice of all("[data-on]")) advice.hidden = advice.dataset.on !== (setup.has_tray ? setup.system : "no-tray");
  dialog.showModal();
  go(again ? 0 : Math.min(Number(localStorage.getItem("step")), steps.length - 1));
}

function showReadiness() {
  const missing = unfinished().join(", ");
  const lacking = `Typed everyday commands work. ${missing ? `Still to arrive: ${missing}.` : "Speech does not yet."}`;
  one("#readiness").textContent = missing || hasTrouble("models") ? lacking : "Everyday commands work already.";
}

addEventListener("downloadschange", showReadiness);
on("startup", showReadiness);
on("trouble", showReadiness);
dialog.onclose = () => {
  localStorage.removeItem("step");
  call("POST", "setup");
};
one("#skip").onclick = () => dialog.close();
one("#back").onclick = () => go(step - 1);
one("#forward").onclick = () => go(step + 1);
one("#again").onclick = () => takeFirstSteps(true);
const trial = one("#trial");
on("approval", () => dialog.close()); // it would hide the question
on("listening", ({ turn }) => turn && (trial.textContent = "Listening…"));
on("hearing", ({ text }) => (trial.textContent = `${text}…`));
on("heard", ({ text }) => (trial.textContent = `“${text}”`));
on("response", ({ speak }) => trial.append(`\n${speak}`));
on("error", ({ message }) => (trial.textContent = message));
on("done", ({ outcome }) => {
  if (outcome === "unheard") trial.textContent = "No speech was heard. Try again, or go back and choose another microphone.";
});
