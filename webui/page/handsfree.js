import { one } from "./dom.js";
import { on } from "./link.js";

const picture = /** @type {HTMLImageElement} */ (one("#marks"));

/** @param {{jpeg?: string}} marks */
function showMarks({ jpeg }) {
  picture.hidden = !jpeg;
  if (jpeg) picture.src = `data:image/jpeg;base64,${jpeg}`;
  else picture.removeAttribute("src");
}

on("marks", showMarks);
on("voice_control", (mode) => (one("#voice-control").hidden = !mode.on));
on("offline", () => {
  showMarks({});
  one("#voice-control").hidden = true;
});
