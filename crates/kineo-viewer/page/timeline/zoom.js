// The part of the replay that the timeline shows.

import { clamp } from "../vector.js";

/** In microseconds. */
const SHORTEST = 500_000;
/** When the playhead leaves, it comes back this far from the edge. */
const LEAD = 0.15;

export class Zoom {
  /** @param {import("../api.js").Replay} replay */
  constructor({ start, end }) {
    this.start = start;
    this.end = end;
    this.from = start;
    this.to = end;
  }

  get length() {
    return this.to - this.from || 1;
  }

  get isWhole() {
    return this.from <= this.start && this.to >= this.end;
  }

  /** @param {number} from @param {number} length */
  set(from, length) {
    const fitted = Math.round(Math.min(Math.max(length, SHORTEST), this.end - this.start));
    this.from = Math.round(clamp(from, this.start, this.end - fitted));
    this.to = this.from + fitted;
  }

  /** Zooms in, and keeps one time where it is. @param {number} factor @param {number} time */
  magnify(factor, time) {
    const length = clamp(this.length / factor, SHORTEST, this.end - this.start);
    this.set(time - this.shareOf(time) * length, length);
  }

  /** @param {number} time */
  reveal(time) {
    if (time > this.to) this.set(time - LEAD * this.length, this.length);
    if (time < this.from) this.set(time - (1 - LEAD) * this.length, this.length);
  }

  /** From 0 at the left to 1 at the right. @param {number} time */
  shareOf(time) {
    return (time - this.from) / this.length;
  }

  /** @param {number} share */
  timeAt(share) {
    return Math.round(this.from + clamp(share, 0, 1) * this.length);
  }
}
