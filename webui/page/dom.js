// Text reaches the page through these alone, and so always as text.

for (const place of all("[data-part]")) {
  place.append(/** @type {HTMLTemplateElement} */ (one(`template#${place.dataset.part}`)).content.cloneNode(true));
}

/** @param {string} selector */
export function one(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} selector */
export function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} title
 * @param {string} subject what a screen reader adds, to tell the rows apart
 * @param {() => void} press
 */
export function button(title, subject, press) {
  return Object.assign(make("button", "", title), { ariaLabel: `${title} ${subject}`, onclick: press });
}

/**
 * @param {string} title
 * @param {string} detail
 * @param {Node[]} controls
 */
export function row(title, detail, ...controls) {
  return make("li", "", make("div", "", title, make("small", "", detail)), ...controls);
}

/**
 * A line of fields with one button. What is refused stays in its fields, with the reason below them.
 * @param {{label: string, value?: string, hint?: string}[]} fields
 * @param {string} title of the button
 * @param {(values: string[]) => Promise<string>} submit gives the reason for a refusal, or nothing
 */
export function form(fields, title, submit) {
  const inputs = fields.map(({ value = "", hint = "" }) => Object.assign(make("input", ""), { defaultValue: value, placeholder: hint }));
  const refusal = Object.assign(make("p", "refusal"), { role: "alert" });
  const labels = fields.map(({ label }, i) => make("label", "", label, inputs[i]));
  const element = make("form", "entry", ...labels, make("button", "", title), refusal);
  element.onsubmit = async (submitted) => {
    submitted.preventDefault();
    refusal.textContent = await submit(inputs.map((input) => input.value));
    if (!refusal.textContent) element.reset();
  };
  return element;
}

/** @param {string} time */
export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @param {number} bytes */
export const amount = (bytes) => (bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.ceil(bytes / 1e6)} MB`);

/** How long something must have been in its place before a click can be meant for it. A double click is shorter. */
const MOMENT = 600;
/** @type {WeakMap<HTMLElement, number>} */
const pauses = new WeakMap();

/**
 * Lets no click or key press these elements, or any button in them, for a while. They keep the focus.
 * @param {HTMLElement[]} elements
 */
export function pause(elements, ms = MOMENT) {
  for (const element of elements) {
    clearTimeout(pauses.get(element));
    element.ariaDisabled = "true";
    pauses.set(element, setTimeout(() => (element.ariaDisabled = null), ms));
  }
}

/** @param {MouseEvent} click */
function holdBack(click) {
  if (/** @type {Element} */ (click.target).closest("[aria-disabled=true]")) click.stopPropagation();
}
document.addEventListener("click", holdBack, { capture: true });

/**
 * Replaces a list's rows, and keeps the keyboard's place among them. If one has gone, the next has moved under the pointer.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 */
export function fill(list, rows) {
  const place = [...list.children].findIndex((child) => child.contains(document.activeElement));
  if (list.querySelector("form")) return; // a row is being edited
  const moved = [...list.children].some((old, i) => old.textContent !== rows[i]?.textContent);
  list.replaceChildren(...rows);
  if (moved) pause([list]);
  if (place >= 0) rows[Math.min(place, rows.length - 1)]?.querySelector("button")?.focus();
}

/** @param {string} text empty to clear it */
export function complain(text) {
  for (const place of all(".complaint")) place.textContent = text;
}
