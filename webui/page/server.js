import { all, one } from "./dom.js";
import { attempt, call } from "./link.js";
import { allStored, showSettings, store } from "./settings.js";

/** @param {string} text */
function tell(text) {
  for (const place of all(".served")) place.textContent = text;
}

async function check() {
  tell("Asking the server…");
  await allStored();
  const { value, refusal } = await attempt("POST", "server-check");
  if (refusal) return tell(refusal);
  const { model, models } = /** @type {{model: string, models: string[] | null}} */ (value);
  one("#served").replaceChildren(...(models ?? []).map((name) => new Option(name)));
  await call("POST", "settings/model.name", { value: model });
  await showSettings();
  tell(model ? `It works: ${model} has answered.` : "It works: the server has answered.");
}

for (const control of all("[data-connect]")) control.onclick = check;
for (const field of /** @type {HTMLInputElement[]} */ (all("[data-secret]"))) {
  field.onchange = async () => {
    if (!field.value || !(await store(field, "key", { key: field.value }))) return;
    field.value = "";
    tell("The key is in the system's key store.");
  };
}
