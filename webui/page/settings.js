/** @import {Model, Setup} from "./types.js" */
import { all, button, fill, make, one, row } from "./dom.js";
import { call, on } from "./link.js";

const fields = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (all("[data-key]"));
/** @type {Set<HTMLElement>} Those with typing that has not been stored yet. */
const edited = new Set();

export async function showSettings() {
  const setup = /** @type {Setup | null} */ (await call("GET", "setup"));
  if (!setup) return null;
  for (const field of fields.filter((field) => !edited.has(field))) {
    const key = field.dataset.key ?? "";
    const choice = setup.choices.find((choice) => choice.key === key);
    /** @type {HTMLElement} */ (field.parentElement).hidden = !choice && !(key in setup.values);
    if (choice) field.replaceChildren(...choice.options.map(({ label, value }) => new Option(label, value)));
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = setup.values[key] === "true";
    else field.value = choice?.current ?? setup.values[key];
  }
  for (const list of all("[data-models]")) fill(list, setup.models.filter(({ kind }) => kind === list.dataset.models).map(modelRow));
  return setup;
}

/**
 * @param {string} key
 * @param {string} value
 */
async function change(key, value) {
  await call("POST", `settings/${key}`, value);
  await showSettings();
}

/** @param {Model} model */
function modelRow({ name, note, licence, size, installed, fetching, in_use, suggested }) {
  const remove = () => call("DELETE", `models/${encodeURIComponent(name)}`).then(showSettings);
  const amount = size >= 1e9 ? `${(size / 1e9).toFixed(1)} GB` : size && `${Math.ceil(size / 1e6)} MB`;
  const controls = [];
  if (fetching) controls.push(button("Cancel", name, remove));
  else if (in_use && installed) controls.push(make("em", "", "In use"));
  else controls.push(button(installed ? "Use" : "Download", name, () => change("model", name)));
  if (installed) controls.push(button("Remove", name, () => confirm(`Delete ${name} from this computer?`) && remove()));
  return row(name + (suggested ? " (suggested)" : ""), [amount, licence, note].filter(Boolean).join(" · "), ...controls);
}

for (const field of fields) {
  field.oninput = () => edited.add(field);
  field.onchange = () => {
    edited.delete(field);
    change(field.dataset.key ?? "", field instanceof HTMLInputElement && field.type === "checkbox" ? String(field.checked) : field.value);
  };
}
for (const control of all("[data-preview]")) control.onclick = () => call("POST", "preview");
for (const control of all("[data-connect]")) {
  control.onclick = async () => {
    const names = /** @type {string[] | null} */ (await call("POST", "server-models")) ?? [];
    one("#served").replaceChildren(...names.map((name) => new Option(name)));
    for (const place of all(".served")) place.textContent = names.length ? `The server has ${names.join(", ")}.` : "";
    if (names.length && !(await showSettings())?.values["model.name"]) change("model.name", names[0]);
  };
}
on("settings", () => (!one("#settings").hidden || one("#welcome").hasAttribute("open")) && showSettings());
