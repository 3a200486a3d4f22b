/** @import {State} from "./types.js" */
import { one } from "./dom.js";

const canvas = /** @type {HTMLCanvasElement} */ (one("#avatar"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const TURN = 2 * Math.PI;

/** @type {Record<State, {hue: number, spin: number}>} */
const moods = {
  offline: { hue: 220, spin: 0 },
  idle: { hue: 192, spin: 0.25 },
  listening: { hue: 345, spin: 0.5 },
  transcribing: { hue: 260, spin: 1.6 },
  thinking: { hue: 260, spin: 2.2 },
  executing: { hue: 215, spin: 2.2 },
  approval: { hue: 38, spin: 0.3 },
  speaking: { hue: 155, spin: 0.6 },
};

/** @type {State} */
let state = "offline";
let [heard, level, angle, last, pending] = [0, 0, 0, 0, 0];

/** @param {number} now */
function frame(now) {
  const seconds = Math.min(0.1, (now - last) / 1000);
  [last, pending] = [now, 0];
  angle += seconds * moods[state].spin;
  level += (heard - level) * Math.min(1, seconds * 14);
  draw(moods[state].hue);
  if (calm.matches || document.hidden || state === "offline") return;
  pending = setTimeout(() => requestAnimationFrame(frame), state === "idle" ? 80 : 10); // at rest, a few frames are enough
}

/** @param {number} hue */
function draw(hue) {
  /** @type {(light: number, alpha: number, shift?: number) => string} */
  const tint = (light, alpha, shift = 0) => `hsl(${hue + shift} ${state === "offline" ? 10 : 95}% ${light}% / ${alpha})`;
  pen.reset();
  pen.translate(320, 320);
  pen.globalCompositeOperation = "lighter";
  pen.lineCap = "round";
  const core = 92 + 42 * level + 3 * Math.sin(angle * 4);
  const glow = pen.createRadialGradient(0, 0, 0, 0, 0, core * 2.3);
  for (const [at, light, alpha] of [[0, 96, 1], [0.16, 70, 0.8], [0.4, 52, 0.3], [0.7, 45, 0.08], [1, 45, 0]]) {
    glow.addColorStop(at, tint(light, alpha));
  }
  pen.fillStyle = glow;
  pen.fillRect(-320, -320, 640, 640);

  for (let ribbon = 0; ribbon < 5; ribbon++) {
    pen.beginPath();
    for (let step = 0; step <= 120; step++) {
      const at = (step / 120) * TURN;
      const swell = Math.sin(at * (3 + (ribbon % 3)) + angle * (2 + ribbon) + ribbon * 2) * Math.sin(at * 2 - angle * 3 + ribbon);
      const radius = core + 34 + swell * (11 + 40 * level);
      pen.lineTo(radius * Math.cos(at), radius * Math.sin(at));
    }
    [pen.strokeStyle, pen.lineWidth] = [tint(66, 0.55, ribbon * 12 - 24), 2.5];
    pen.stroke();
  }
  for (const [radius, parts, share, speed, width] of [[222, 3, 0.62, 1, 5], [240, 2, 0.3, -1.5, 2], [296, 4, 0.8, -0.3, 1]]) {
    [pen.strokeStyle, pen.lineWidth] = [tint(64, 0.7), width];
    for (let part = 0; part < parts; part++) {
      const from = angle * speed + (part / parts) * TURN;
      pen.beginPath();
      pen.arc(0, 0, radius, from, from + (share * TURN) / parts);
      pen.stroke();
    }
  }
  pen.beginPath();
  for (let tick = 0; tick < 96; tick++) {
    pen.rotate(TURN / 96);
    pen.moveTo(260, 0);
    pen.lineTo(266 + (tick % 8 ? 0 : 7) + 22 * level * Math.abs(Math.sin(tick * 1.7 + angle * 9)), 0);
  }
  [pen.strokeStyle, pen.lineWidth] = [tint(70, 0.45), 2];
  pen.stroke();
}

function wake() {
  pending ||= requestAnimationFrame(frame);
}

/** @param {State} next */
export function showState(next) {
  [state, heard] = [next, 0];
  wake();
}

/** @param {number} peak from 0 to 1 */
export function showLevel(peak) {
  heard = calm.matches ? 0 : Math.sqrt(peak);
}

calm.addEventListener("change", wake);
document.addEventListener("visibilitychange", wake);
