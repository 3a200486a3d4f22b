import { one, pause } from "./dom.js";
import { on } from "./link.js";

const card = one("#ringing");

on("offline", () => (card.hidden = true));
on("timers", ({ timers }) => {
  const words = timers.map(({ ringing }) => ringing ?? "").join(" ").trim();
  if (words && card.hidden) pause([card]);
  card.hidden = !words;
  one("#ringing span").textContent = words;
});
