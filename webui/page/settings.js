/** @import {Model, Setup} from "./types.js" */
import { all, amount, button, fill, make, one, row } from "./dom.js";
import { attempt, call, on } from "./link.js";

const fields = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (all("[data-key]"));
/** @type {Set<HTMLElement>} Those with typing that has not been stored, or was refused. */
const edited = new Set();
/** @type {Promise<unknown>} Changes are stored in the order in which they were made. */
let stored = Promise.resolve();

export const allStored = () => stored;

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
    showValue(field);
  }
  for (const list of all("[data-models]")) fill(list, setup.models.filter(({ kind }) => kind === list.dataset.models).map(modelRow));
  for (const place of all(".server")) place.textContent = setup.server ? `Open questions go to ${setup.server}` : "";
  return setup;
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function showValue(field) {
  const place = /** @type {HTMLElement | null | undefined} */ (field.parentElement?.querySelector("[data-unit]"));
  if (place) place.textContent = `${field.value}${place.dataset.unit}`;
}

/**
 * Posts what a field holds, and shows the reason for a refusal below it.
 * @param {HTMLElement} field
 * @param {string} path
 * @param {Record<string, string>} values
 */
export function store(field, path, values) {
  const result = stored.then(async () => {
    const { refusal } = await attempt("POST", path, values);
    field.parentElement?.querySelector(".refusal")?.remove();
    field.ariaInvalid = refusal ? "true" : null;
    if (refusal) field.after(Object.assign(make("span", "refusal", refusal), { role: "alert" }));
    return !refusal;
  });
  stored = result;
  return result;
}

/** @param {Model} model */
function modelRow({ name, note, licence, size, installed, begun, fetching, in_use, needed, suggested }) {
  const remove = () => call("DELETE", `models/${encodeURIComponent(name)}`).then(showSettings);
  const use = () => call("POST", "settings/model", { value: name }).then(showSettings);
  const controls = [];
  if (fetching) controls.push(make("em", "", "Downloading"));
  else if (in_use && installed) controls.push(make("em", "", "In use"));
  else controls.push(button(installed ? "Use" : begun ? "Resume" : "Download", name, use));
  if (installed ? !needed : begun && !fetching) {
    controls.push(button("Remove", name, () => confirm(`Delete ${name} from this computer?`) && remove()));
  }
  return row(name + (suggested ? " (suggested)" : ""), [size && amount(size), licence, note].filter(Boolean).join(" · "), ...controls);
}

for (const field of fields) {
  field.oninput = () => {
    edited.add(field);
    showValue(field);
  };
  field.onchange = async () => {
    const isSwitch = field instanceof HTMLInputElement && field.type === "checkbox";
    const value = isSwitch ? String(field.checked) : field.value;
    edited.add(field);
    const isTaken = await store(field, `settings/${field.dataset.key}`, { value });
    if (isSwitch || field instanceof HTMLSelectElement || (isTaken && field.value === value)) edited.delete(field);
    await showSettings();
  };
}
for (const control of all("[data-preview]")) control.onclick = () => store(control, "preview", {});

const refresh = () => (!one("#settings").hidden || one("#welcome").hasAttribute("open")) && showSettings();
on("settings", refresh);
addEventListener("downloadschange", refresh);
