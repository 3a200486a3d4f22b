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
let isAway = false;

/** Each connection begins with "startup", and then all that the page should show. */
export function connect() {
  isAway = false;
  socket = new WebSocket(withToken(`ws://${location.host}/ws?catch_up`));
  socket.onopen = keepToken;
  socket.onmessage = (message) => {
    /** @type {{type: string}} */
    const detail = JSON.parse(message.data);
    events.dispatchEvent(new CustomEvent(detail.type, { detail }));
  };
  socket.onclose = () => awaitJarvis(false);
}

/** @param {boolean} taken whether another program answers on this port */
function awaitJarvis(taken) {
  isAway = true;
  events.dispatchEvent(new CustomEvent("offline", { detail: { taken } }));
  setTimeout(async () => {
    const answer = await fetch("icon.svg", { method: "HEAD", signal: AbortSignal.timeout(3000) }).catch(() => null); // with no token
    if (answer?.headers.get("Server") === "Jarvis") connect();
    else awaitJarvis(answer !== null);
  }, 1000);
}

/** @param {Message} message */
export function send(message) {
  const open = socket?.readyState === WebSocket.OPEN;
  if (open) socket?.send(JSON.stringify(message));
  return open;
}

/** @typedef {"GET" | "POST" | "DELETE"} Method */

/**
 * Gives a route's answer, or why there is none.
 * @param {Method} method
 * @param {string} path
 * @param {Record<string, string>} [fields]
 * @returns {Promise<{value: unknown, refusal: string}>}
 */
export async function attempt(method, path, fields = {}) {
  const query = new URLSearchParams(fields);
  const body = method === "POST" ? query : null;
  const headers = { Authorization: `Bearer ${token}` };
  try {
    if (isAway) throw new Error("the token must not go to whoever has the port");
    const response = await fetch(body ? `api/${path}` : `api/${path}?${query}`, { method, headers, body });
    if (response.ok) return { value: await response.json(), refusal: "" };
    if (response.status === 401) showLocked();
    return { value: null, refusal: (await response.text()).trim() };
  } catch {
    return { value: null, refusal: "Jarvis is not running. Start it, and try again." };
  }
}

/**
 * Shows a failure, and then gives null.
 * @param {Method} method
 * @param {string} path
 * @param {Record<string, string>} [fields]
 */
export async function call(method, path, fields) {
  if (method !== "GET") complain("");
  const { value, refusal } = await attempt(method, path, fields);
  if (refusal) complain(refusal);
  return value;
}
