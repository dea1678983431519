// The chapters along the top of the timeline, each a button that goes to its start.

import { clock, say } from "../look.js";
import { make, setPressed } from "../dom.js";
import { clamp } from "../vector.js";

/** @typedef {import("../api.js").Chapter} Chapter */

/** Chapters that overlap, as in a merged replay, go in lanes of their own. Any more share the last lane. */
const MOST_LANES = 3;
/** In microseconds. */
const JUST_STARTED = 1e6;

/** @param {Chapter[]} chapters By their starts. */
function lanesOf(chapters) {
  /** @type {Chapter[][]} */
  const lanes = [];
  for (const chapter of chapters) {
    const free = lanes.findIndex((lane) => lane[lane.length - 1].end <= chapter.start);
    const index = free >= 0 ? free : Math.min(lanes.length, MOST_LANES - 1);
    lanes[index] ??= [];
    lanes[index].push(chapter);
  }
  return lanes;
}

export class Chapters {
  /** @type {Map<Chapter, HTMLButtonElement>} */
  #buttons = new Map();
  #placed = "";

  /** @param {import("../watch.js").Watch} watch @param {import("./zoom.js").Zoom} zoom */
  constructor(watch, zoom) {
    this.watch = watch;
    this.zoom = zoom;
    this.lanes = lanesOf(watch.replay.chapters);
    const rows = this.lanes.map((lane) => make("div", {}, ...lane.map((chapter) => this.#button(chapter))));
    const properties = { className: "chapters", role: "group", ariaLabel: say("chapters"), hidden: !rows.length };
    this.element = make("div", properties, ...rows);
  }

  /** @param {Chapter} chapter */
  #button(chapter) {
    const { name, start, end } = chapter;
    const title = say("chapter", { name, from: clock(start), to: clock(end) });
    const button = make("button", { title, ariaPressed: "false", onclick: () => this.watch.seek(start) }, name);
    this.#buttons.set(chapter, button);
    return button;
  }

  /** Goes to the nearest start of a chapter in one direction. @param {boolean} backwards */
  step(backwards) {
    const { watch } = this;
    const starts = watch.replay.chapters.map(({ start }) => start);
    // Otherwise, while playing, each press would go back to the same start.
    const before = watch.isPlaying ? watch.time - JUST_STARTED : watch.time;
    const start = backwards ? starts.findLast((start) => start < before) : starts.find((start) => start > watch.time);
    if (start !== undefined) watch.seek(start);
  }

  #place() {
    const percentOf = (/** @type {number} */ time) => 100 * clamp(this.zoom.shareOf(time), 0, 1);
    for (const [{ start, end }, button] of this.#buttons) {
      button.hidden = end < this.zoom.from || start > this.zoom.to;
      button.style.left = `${percentOf(start)}%`;
      button.style.width = `${percentOf(end) - percentOf(start)}%`;
    }
  }

  /** @param {number} time */
  draw(time) {
    const shown = [this.zoom.from, this.zoom.to].join();
    if (shown !== this.#placed) this.#place();
    this.#placed = shown;
    for (const lane of this.lanes) {
      // A time that two chapters share belongs to the later.
      const current = lane.findLast(({ start, end }) => start <= time && time <= end);
      for (const chapter of lane) {
        const button = this.#buttons.get(chapter);
        if (button) setPressed(button, chapter === current);
      }
    }
  }
}
