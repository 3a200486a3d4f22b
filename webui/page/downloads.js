/** @import {Download} from "./types.js" */
import { all, amount, button, fill, make } from "./dom.js";
import { call, on } from "./link.js";

/** @type {Download[]} */
let downloads = [];

export const unfinished = () => downloads.map(({ name }) => name);

/** @param {Download} download */
const runs = ({ state }) => state === "downloading" || state === "converting";

/** @param {Download} download */
function standing({ state, done, total, error, retries }) {
  if (error) return retries ? `${error} Jarvis tries again by itself.` : error;
  if (state === "converting") return `Converting, ${Math.round((100 * done) / (total || 1))}%`;
  return `${state === "cancelled" ? "Cancelled at " : ""}${amount(done)} of ${total ? amount(total) : "an unknown size"}`;
}

/** @param {Download} download */
function controls(download) {
  const { name, retries } = download;
  const end = () => call("DELETE", `models/${encodeURIComponent(name)}`);
  const retry = button("Retry", name, () => call("POST", `downloads/${encodeURIComponent(name)}`));
  if (retries) return [retry, button("Cancel", name, end)];
  return runs(download) ? [button("Cancel", name, end)] : [retry, button("Remove", name, end)];
}

/** @param {Download} download */
function render(download) {
  const bar = Object.assign(make("progress", ""), { ariaLabel: download.name, hidden: !runs(download) || Boolean(download.error) });
  return make("li", "", make("div", "", download.name, make("small", ""), bar), ...controls(download));
}

/** What decides the rows and their buttons, which must stay in place while the bytes count up. */
const shape = () => downloads.map((d) => [d.name, d.retries || runs(d), Boolean(d.error)]).join();

/** @param {Download[]} next */
function show(next) {
  const before = shape();
  downloads = next;
  for (const list of all(".downloads")) {
    if (shape() !== before) fill(list, downloads.map(render));
    downloads.forEach((download, i) => {
      const [detail, bar] = list.children[i].querySelectorAll("small, progress");
      detail.textContent = standing(download);
      Object.assign(bar, { max: download.total || 1, value: download.done });
    });
  }
  if (shape() !== before) dispatchEvent(new Event("downloadschange"));
}

on("downloads", (e) => show(e.downloads));
on("offline", () => show([]));
