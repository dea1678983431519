// Painting times along one row of the timeline.

import { clamp } from "../vector.js";
import { font } from "../dom.js";
import { look, say } from "../look.js";

/**
 * @typedef {object} Row One of the rows under the bar.
 * @property {string} title
 * @property {number} [height] In pixels.
 * @property {(strip: Strip) => void} paint
 * @property {() => void} [choose] Called when its title is pressed.
 * @property {boolean} [isChosen]
 * @property {(time: number, reach: number) => boolean} [pick] Called for a click. It returns whether something was there.
 */

export class Strip {
  /** @param {CanvasRenderingContext2D} pen @param {import("./zoom.js").Zoom} zoom @param {number} width @param {number} top @param {number} height */
  constructor(pen, zoom, width, top, height) {
    this.pen = pen;
    this.zoom = zoom;
    this.width = width;
    this.top = top;
    this.height = height;
  }

  /** @param {number} time */
  x(time) {
    return clamp(this.zoom.shareOf(time), 0, 1) * this.width;
  }

  /** Returns a narrower strip in the middle of this one. @param {number} height */
  inner(height) {
    return new Strip(this.pen, this.zoom, this.width, this.top + (this.height - height) / 2, height);
  }

  /** Paints moments and spans. @param {string} colour @param {number} alpha @param {Iterable<number[]>} spans */
  fill(colour, alpha, spans, leastWidth = 1) {
    const { pen, zoom } = this;
    pen.fillStyle = colour;
    pen.globalAlpha = alpha;
    let last = -1;
    for (const [from, to = from] of spans) {
      if (to < zoom.from || from > zoom.to) continue;
      const left = Math.min(Math.floor(this.x(from)), this.width - leastWidth);
      // Thousands of moments may share a pixel.
      if (left === last && to === from) continue;
      last = left;
      pen.fillRect(left, this.top, Math.max(this.x(to) - left, leastWidth), this.height);
    }
    pen.globalAlpha = 1;
  }

  /**
   * Paints a graph as bars from zero, so that no peak is lost between pixels.
   * @param {[time: number, value: number | null][]} points @param {number} longestStep Points further apart are not joined.
   * @param {(value: number) => string} colourOf @param {(value: number) => string} describe
   * @param {number[]} range The scale covers at least this, so that rows can share one.
   */
  graph(points, longestStep, colourOf, describe, range = [0, 0]) {
    const { pen, zoom } = this;
    const columns = new Float64Array(Math.ceil(this.width) + 1);
    points.forEach(([time, value], index) => {
      const next = points[index + 1]?.[0] ?? time;
      const end = next - time <= longestStep ? next : time;
      if (value === null || end < zoom.from || time > zoom.to) return;
      const first = Math.floor(this.x(time));
      for (let x = first; x < Math.max(Math.floor(this.x(end)), first + 1); x++) {
        if (Math.abs(value) > Math.abs(columns[x])) columns[x] = value;
      }
    });

    const [least, most] = [Math.min(0, ...columns), Math.max(0, ...columns)];
    const [bottom, top] = [Math.min(least, range[0]), Math.max(most, range[1])];
    const perUnit = this.height / (top - bottom || 1);
    const zero = this.top + this.height + bottom * perUnit;
    pen.globalAlpha = 0.7;
    columns.forEach((value, x) => {
      pen.fillStyle = colourOf(value);
      pen.fillRect(x, zero, 1, -value * perUnit);
    });
    const peaks = [most, least].filter(Boolean).map(describe).join(", ");
    if (peaks) this.#caption(say("peak", { value: peaks }));
  }

  /** @param {string} text */
  #caption(text) {
    const { pen, top } = this;
    Object.assign(pen, { font: font(10), globalAlpha: 0.85, fillStyle: look.colours.panel });
    pen.fillRect(0, top, pen.measureText(text).width + 6, 12);
    Object.assign(pen, { globalAlpha: 1, fillStyle: look.colours.text });
    pen.fillText(text, 3, top + 9);
  }
}
