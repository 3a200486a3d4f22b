/** @import {Events, Message} from "./types.js" */
import { complain } from "./dom.js";
import { keepToken, showLocked, token, withToken } from "./token.js";

const events = new EventTarget();

/**
 * @template {keyof Events} Type
 * @param {Type} type
 * @param {(event: Events[Type] & {turn?: number}) => void} handle
 */
export function on(type, handle) {
  events.addEventListener(type, (event) => handle(/** @type {CustomEvent<Events[Type]>} */ (event).detail));
}

/** @type {WebSocket | undefined} */
let socket;

/** Each connection begins with "startup", and then all that the page should show. */
export function connect() {
  socket = new WebSocket(withToken(`ws://${location.host}/ws?catch_up`));
  socket.onopen = keepToken;
  socket.onmessage = (message) => {
    /** @type {{type: string}} */
    const detail = JSON.parse(message.data);
    events.dispatchEvent(new CustomEvent(detail.type, { detail }));
  };
  socket.onclose = () => {
    events.dispatchEvent(new CustomEvent("offline", { detail: {} }));
    setTimeout(connect, 1000);
  };
}

/** @param {Message} message */
export function send(message) {
  const open = socket?.readyState === WebSocket.OPEN;
  if (open) socket?.send(JSON.stringify(message));
  return open;
}

/**
 * Shows a failure, and then gives null.
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} path
 * @param {string} [value]
 * @returns {Promise<unknown>}
 */
export async function call(method, path, value) {
  if (method !== "GET") complain("");
  try {
    const body = value === undefined ? null : new URLSearchParams({ value });
    const response = await fetch(`api/${path}`, { method, body, headers: { Authorization: `Bearer ${token}` } });
    if (response.ok) return await response.json();
    if (response.status === 401) showLocked();
    complain(await response.text());
  } catch {
    complain("Jarvis is not running.");
  }
  return null;
}
