import { all } from "./dom.js";

const MODIFIERS = /** @type {const} */ ([["ctrlKey", "ctrl"], ["altKey", "alt"], ["shiftKey", "shift"], ["metaKey", "super"]]);

/**
 * Names a key by its letter, which differs between layouts, and else by its place.
 * @param {KeyboardEvent} press
 */
function nameOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  const place = code.replace(/^(Key|Digit|Arrow)/, "").toLowerCase();
  return { backquote: "backtick", contextmenu: "menu" }[place] ?? place;
}

// Such a field records the chord that is pressed in it. Tab and Escape leave it.
for (const field of /** @type {HTMLInputElement[]} */ (all("[data-chord]"))) {
  field.onkeydown = (press) => {
    const isLeaving = (press.key === "Tab" || press.key === "Escape") && !press.ctrlKey && !press.altKey && !press.metaKey;
    if (isLeaving || press.repeat || ["Control", "Alt", "AltGraph", "Shift", "Meta"].includes(press.key)) return;
    press.preventDefault();
    field.value = [...MODIFIERS.filter(([flag]) => press[flag]).map(([, name]) => name), nameOf(press)].join("+");
    field.dispatchEvent(new Event("change"));
  };
}
