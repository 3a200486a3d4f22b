import { all, one } from "./dom.js";

// The browser's storage is for this port alone, while a cookie would go to every program on 127.0.0.1.
export const token = new URLSearchParams(location.search).get("token") ?? localStorage.getItem("token") ?? "";

/** Keeps the token for bookmarks, once Jarvis has taken it. */
export function keepToken() {
  localStorage.setItem("token", token);
}

/** @param {string} path of something that the browser fetches itself, and so with no header of ours */
export function withToken(path) {
  return `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams({ token })}`;
}

export function showLocked() {
  for (const part of all("body > :not(#locked)")) part.hidden = true;
  one("#locked").hidden = false;
}
