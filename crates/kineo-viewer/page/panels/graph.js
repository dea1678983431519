// One rate over the ten seconds around the playhead, from recorded samples alone.

import { make, prepare, setText, sizeOf } from "../dom.js";
import { brief, look, say } from "../look.js";

export const REACH = 5e6;

/** @typedef {[time: number, speed: number | null, turn: number | null]} Motion */

export class Graph {
  #canvas = make("canvas", { ariaHidden: "true" });
  /** Asking for it in each frame would have the browser lay the page out again. @type {import("../dom.js").Size | undefined} */
  #size;
  #value = make("output", { ariaLive: "off" });

  /** @param {1 | 2} column @param {string} title @param {string} unit The key of a string. */
  constructor(column, title, unit) {
    this.column = column;
    this.unit = unit;
    new ResizeObserver(() => (this.#size = this.#canvas.clientWidth ? sizeOf(this.#canvas) : undefined)).observe(
      this.#canvas,
    );
    this.element = make("figure", {}, make("figcaption", {}, make("span", {}, title), this.#value), this.#canvas);
  }

  /** @param {Motion[][]} stretches @param {number} now @param {string} colour */
  draw(stretches, now, colour) {
    const shown = stretches.map((points) => points.filter(([time]) => Math.abs(time - now) <= REACH));
    const known = shown.flat().filter((point) => point[this.column] !== null);
    const most = known.reduce((most, point) => Math.max(most, point[this.column] ?? 0), 0);
    const current = known.findLast(([time]) => time <= now && time > now - 1e6)?.[this.column];
    setText(this.#value, typeof current === "number" ? say(this.unit, { value: brief(current) }) : "");

    const { pen, width, height } = prepare(this.#canvas, this.#size);
    pen.beginPath();
    for (const points of shown) {
      points.forEach((point, index) => {
        const value = point[this.column];
        const [x, y] = [
          (width / 2) * (1 + (point[0] - now) / REACH),
          height - 3 - ((height - 18) * (value ?? 0)) / (most || 1),
        ];
        if (value !== null && index && points[index - 1][this.column] !== null) pen.lineTo(x, y);
        else pen.moveTo(x, y);
      });
    }
    Object.assign(pen, { strokeStyle: colour, lineWidth: 1.4 }).stroke();
    Object.assign(pen, { fillStyle: look.colours.muted, font: "10px system-ui, sans-serif" }).fillRect(
      width / 2,
      0,
      1,
      height,
    );
    if (most) pen.fillText(say(this.unit, { value: brief(most) }), 5, 11);
  }
}
