/** @import {Formatted} from "./types.js" */
import { make } from "./dom.js";

/**
 * Builds the elements that Jarvis has made of an answer. No text is ever read as HTML.
 * @param {Formatted} node
 * @returns {Node | string}
 */
export function format({ tag, text = "", href, start, children = [] }) {
  if (!tag) return text;
  const element = make(tag, "", ...children.map(format));
  if (href) Object.assign(element, { href, target: "_blank", rel: "noreferrer", title: href });
  if (start) Object.assign(element, { start });
  if (tag === "pre" || tag === "table") element.tabIndex = 0; // it may scroll
  return tag === "pre" ? make("div", "code", element, copier("code", element.textContent ?? "")) : element;
}

/**
 * @param {string} what
 * @param {string} text
 */
export function copier(what, text) {
  const control = Object.assign(make("button", "copy", "Copy"), { ariaLabel: `Copy the ${what}` });
  control.onclick = async () => {
    control.textContent = await navigator.clipboard.writeText(text).then(() => "Copied", () => "The browser did not allow it");
    setTimeout(() => (control.textContent = "Copy"), 2000);
  };
  return control;
}
