/** @import {Formatted, Result, StoredTurn, Timings} from "./types.js" */
import { make, when } from "./dom.js";
import { copier, format } from "./markdown.js";
import { withToken } from "./token.js";

/** @param {number} ms */
const duration = (ms) => (ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`);

/** One request and all that came of it. */
export class Turn {
  heard = make("p", "heard");
  isHeard = false;
  reply = make("div", "reply");
  note = make("p", "note");
  #copy = make("div", "");
  failure = make("p", "failure");
  #thought = make("div", "thought");
  #plan = make("ol", "plan");
  #actions = make("div", "actions");
  #timings = make("div", "timings");
  element = make("li", "turn", this.heard, this.#thought, this.#plan, this.#actions, this.note, this.reply, this.failure,
    make("div", "foot", this.#copy, this.#timings));
  /** @type {HTMLElement | undefined} */
  #running;

  /** @param {StoredTurn} stored */
  static of(stored) {
    const turn = new Turn();
    turn.element.prepend(make("time", "", when(stored.time)));
    turn.heard.textContent = stored.heard;
    if (stored.outcome === "failed") turn.failure.textContent = `Failed: ${stored.reply}`;
    else turn.answer(stored.reply, stored.formatted);
    turn.think(stored.think ?? "");
    for (const action of stored.actions ?? []) {
      turn.begin(action);
      turn.end(action);
    }
    turn.finish(stored);
    return turn;
  }

  /**
   * @param {string} text
   * @param {Formatted[]} [formatted]
   */
  answer(text, formatted) {
    if (formatted) this.reply.replaceChildren(...formatted.map(format));
    else if (this.reply.textContent?.trim() !== text) this.reply.textContent = text; // or a screen reader would say it again
    this.#copy.replaceChildren(text && copier("answer", text));
  }

  /** @param {string} text */
  think(text) {
    if (text) this.#thought.replaceChildren(make("details", "", make("summary", "", "Reasoning"), make("pre", "", text)));
  }

  /** @param {{text: string, state: string}[]} steps */
  plan(steps) {
    this.#plan.replaceChildren(...steps.map(({ text, state }) => make("li", state, `${text} (${state.replace("_", " ")})`)));
  }

  /** @param {{tool: string, params?: object}} call */
  begin({ tool, params }) {
    this.#running = this.#actions.appendChild(make("details", "", make("summary", "", make("b", "", tool))));
    if (params && Object.keys(params).length) this.#running.append(make("pre", "", JSON.stringify(params, null, 2)));
  }

  /** @param {Result} outcome */
  end({ tool, status, result }) {
    if (!this.#running) this.begin({ tool });
    const action = /** @type {HTMLElement} */ (this.#running);
    this.#running = undefined;
    action.dataset.status = status;
    action.firstElementChild?.append(`${status === "ok" ? "" : `${status}: `}${result.slice(0, 200)}`);
    action.append(make("pre", "", result));
    if (tool !== "screenshot" || status !== "ok") return;
    const file = result.split(/[\\/]/).pop() ?? "";
    const src = withToken(`api/screenshots/${encodeURIComponent(file)}`);
    const picture = Object.assign(make("img", ""), { src, alt: "The screenshot" });
    const link = this.#actions.appendChild(Object.assign(make("a", "", picture), { href: picture.src, target: "_blank" }));
    picture.onerror = () => link.remove();
  }

  /** @param {{outcome: string, timings: Timings}} done */
  finish({ outcome, timings }) {
    const bar = make("div", "");
    this.#timings.replaceChildren(bar);
    this.#timings.ariaHidden = "true"; // read out after each reply, it would bury the reply
    for (const stage of /** @type {const} */ (["hearing", "deciding", "acting", "speaking"])) {
      const ms = timings[`${stage}_ms`];
      if (!ms) continue;
      bar.appendChild(make("i", stage)).style.flexGrow = String(ms);
      this.#timings.append(make("span", stage, `${stage} ${duration(ms)}`));
    }
    this.element.dataset.outcome = outcome;
    if (outcome === "stopped") this.note.textContent ||= "Stopped.";
    if (outcome === "unfinished") this.note.textContent ||= "Not finished.";
  }
}
