/** @import {Result, Timings} from "./types.js" */
import { make } from "./dom.js";
import { withToken } from "./token.js";

/** @param {number} ms */
const duration = (ms) => (ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`);

/** One request and all that came of it. */
export class Turn {
  heard = make("p", "heard");
  reply = make("p", "reply");
  failure = make("p", "failure");
  #thought = make("div", "thought");
  #plan = make("ol", "plan");
  #actions = make("div", "actions");
  #timings = make("div", "timings");
  element = make("li", "turn", this.heard, this.#thought, this.#plan, this.#actions, this.reply, this.failure, this.#timings);
  /** @type {HTMLElement | undefined} */
  #running;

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
    if (outcome === "stopped" || outcome === "unfinished") this.#timings.append(outcome);
  }
}
