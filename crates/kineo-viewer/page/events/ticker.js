// The latest events, in a corner of the scene.

import { fieldsOf, sentenceOf } from "./sentence.js";
import { fill, make } from "../dom.js";
import { Recent } from "../feed.js";
import { clock } from "../look.js";

/** @typedef {import("../api.js").GameEvent} GameEvent */

/** How long an event stays, in microseconds. Events are fetched in stretches of this length too. */
const LINGER = 3e6;
const KEPT_STRETCHES = 6;
export const MOST_SHOWN = 4;
const MOST_SHOWN_ON_PHONE = 2;
/** In pixels. */
const WIDEST_PHONE = 600;
/** A paused viewer shows all the events that share the latest time, up to this many. */
const MOST_SHOWN_AT_ONE_TIME = 100;

export class Ticker {
  element = make("div", { className: "events" });
  /** @type {GameEvent[]} */ #shown = [];

  /** @param {import("../watch.js").Watch} watch */
  constructor(watch) {
    this.watch = watch;
    /** @type {Recent<GameEvent[]>} */
    this.stretches = new Recent(KEPT_STRETCHES, watch);
  }

  /** @param {number} time @param {number} width Of the scene. */
  draw(time, width) {
    const { watch } = this;
    const shown = this.at(time, width < WIDEST_PHONE ? MOST_SHOWN_ON_PHONE : MOST_SHOWN, !watch.isPlaying);
    this.element.classList.toggle("still", !watch.isPlaying);
    if (shown.length === this.#shown.length && shown.every((event, index) => event === this.#shown[index])) return;
    this.#shown = shown;
    const describe = (/** @type {GameEvent} */ event) => {
      const when = make("span", { className: "muted" }, ` ${clock(event[0], 1)}`);
      return make("div", {}, make("p", {}, sentenceOf(watch, event), when), fieldsOf(watch, event));
    };
    fill(this.element, ...shown.map(describe));
    this.element.scrollTop = this.element.scrollHeight;
  }

  /** Returns the events to show, in order. Routine ones show only while there are no others. @param {number} time @param {number} most @param {boolean} isStill */
  at(time, most, isStill) {
    const { kinds } = this.watch;
    const wanted = this.#recent(time).filter(([, kind]) => kinds.isWanted(kind));
    const notable = wanted.filter(([, kind]) => !kinds.routine.includes(kind));
    const recent = notable.length ? notable : wanted;
    const together = isStill ? recent.filter(([when]) => when === recent.at(-1)?.[0]) : [];
    return recent.slice(-Math.max(most, Math.min(together.length, MOST_SHOWN_AT_ONE_TIME)));
  }

  /** Returns the events that linger at a time, as far as they have come. @param {number} time */
  #recent(time) {
    const { replay, isPlaying, speed } = this.watch;
    const current = Math.floor((time - replay.start) / LINGER);
    const events = [...this.#stretch(current - 1), ...this.#stretch(current)];
    if (isPlaying) this.#stretch(speed > 0 ? current + 1 : current - 2);
    // A rolled file may have late events from before its start.
    return events.filter(([when]) => when <= time && Math.max(when, replay.start) > time - LINGER);
  }

  /** @param {number} index */
  #stretch(index) {
    const { start, end } = this.watch.replay;
    const from = start + index * LINGER;
    if (from < start || from > end) return [];
    return this.stretches.get("events", { from, to: from + LINGER - 1 }) ?? [];
  }
}
