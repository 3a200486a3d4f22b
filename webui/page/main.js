/**
 * @typedef {{type: "startup" | "response", speak: string}
 *   | {type: "heard", text: string}
 *   | {type: "tool_result", tool: string, status: string, result: string}
 *   | {type: "error", message: string}
 *   | {type: "approval", id: number, summary: string, detail?: string}
 *   | {type: "answered"}
 *   | {type: "idle" | "listening" | "transcribing" | "thinking" | "executing" | "speaking"}} JarvisEvent
 */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const status = element("status");
const chat = element("chat");
const input = /** @type {HTMLInputElement} */ (document.querySelector("input"));

/**
 * @param {"user" | "reply" | "action" | "error"} kind
 * @param {string} text
 */
function show(kind, text) {
  if (!text) return;
  const item = chat.appendChild(document.createElement("li"));
  item.className = kind;
  item.textContent = text;
  item.scrollIntoView();
}

/** @param {JarvisEvent} event */
function receive(event) {
  switch (event.type) {
    case "startup":
      status.textContent = "idle";
      return chat.hasChildNodes() ? undefined : show("reply", event.speak);
    case "response":
      return show("reply", event.speak);
    case "heard":
      return show("user", event.text);
    case "tool_result":
      return show("action", `${event.tool} (${event.status}): ${event.result}`);
    case "approval":
      element("summary").textContent = event.summary;
      element("detail").textContent = event.detail ?? "";
      for (const id of ["yes", "no"]) {
        element(id).onclick = () => socket.send(JSON.stringify({ type: "answer", id: event.id, approved: id === "yes" }));
      }
      element("question").hidden = false;
      return;
    case "answered":
      element("question").hidden = true;
      return;
    case "error":
      return show("error", event.message);
    case "idle": case "listening": case "transcribing": case "thinking": case "executing": case "speaking":
      status.textContent = event.type;
  }
}

function connect() {
  const opened = new WebSocket(`ws://${location.host}/ws`);
  opened.onmessage = (message) => receive(JSON.parse(message.data));
  opened.onclose = () => {
    status.textContent = "Jarvis is not running";
    setTimeout(() => (socket = connect()), 2000);
  };
  return opened;
}

let socket = connect();
history.replaceState(null, "", "/"); // the cookie holds the token from here on

input.form?.addEventListener("submit", (submitted) => {
  submitted.preventDefault();
  if (socket.readyState !== WebSocket.OPEN || !input.value.trim()) return;
  socket.send(JSON.stringify({ type: "message", content: input.value }));
  input.value = "";
});
