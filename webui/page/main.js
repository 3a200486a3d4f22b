import "./status.js";
import "./troubles.js";
import "./compose.js";
import "./ringing.js";
import "./chords.js";
import "./server.js";
import "./question.js";
import "./handsfree.js";
import { all, complain, one } from "./dom.js";
import { showHistory } from "./history.js";
import { connect, on } from "./link.js";
import { showHelp } from "./listings.js";
import { showMemory } from "./memory.js";
import { showPhrases } from "./phrases.js";
import { showSettings } from "./settings.js";
import { showLocked, token } from "./token.js";
import { takeFirstSteps } from "./welcome.js";

/** @type {Map<string, () => unknown>} What each view does when it is opened. */
const views = new Map(
  Object.entries({
    "#chat": () => {}, "#history": showHistory, "#memory": showMemory, "#words": showPhrases, "#help": showHelp, "#settings": showSettings,
  }),
);

function route() {
  const shown = views.has(location.hash) ? location.hash : "#chat";
  for (const id of views.keys()) one(id).hidden = id !== shown;
  for (const link of all("nav a")) link.ariaCurrent = link.getAttribute("href") === shown ? "page" : null;
  one("#compose").hidden = shown !== "#chat";
  complain("");
  views.get(shown)?.();
}

history.replaceState(null, "", `/${location.hash}`); // the browser's storage holds the token from here on
if (token) {
  let wasAway = false;
  addEventListener("hashchange", route);
  route();
  on("offline", () => (wasAway = true));
  on("startup", () => wasAway && route());
  connect();
  takeFirstSteps(false);
} else {
  showLocked();
}
