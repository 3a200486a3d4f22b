import "./status.js";
import "./chat.js";
import "./question.js";
import "./handsfree.js";
import { all, complain, one } from "./dom.js";
import { connect } from "./link.js";
import { showHelp } from "./listings.js";
import { showFacts, showHistory } from "./records.js";
import { showSettings } from "./settings.js";
import { showLocked, token } from "./token.js";
import { takeFirstSteps } from "./welcome.js";

/** @type {Map<string, () => unknown>} What each view does when it is opened. */
const views = new Map(
  Object.entries({ "#chat": () => {}, "#history": showHistory, "#memory": showFacts, "#help": showHelp, "#settings": showSettings }),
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
  addEventListener("hashchange", route);
  route();
  connect();
  takeFirstSteps(false);
} else {
  showLocked();
}
