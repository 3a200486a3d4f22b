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
 * Replaces a list's rows, and keeps the keyboard's place among them.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 */
export function fill(list, rows) {
  const place = [...list.children].findIndex((child) => child.contains(document.activeElement));
  list.replaceChildren(...rows);
  if (place >= 0) rows[Math.min(place, rows.length - 1)]?.querySelector("button")?.focus();
}

/** @param {string} text empty to clear it */
export function complain(text) {
  for (const place of all(".complaint")) place.textContent = text;
}
