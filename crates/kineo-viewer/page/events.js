// The latest events with their fields, in a corner of the scene.

import { Formatter, itemsOf, membersOf } from "./values.js";
import { clock, look } from "./look.js";
import { fill, make } from "./dom.js";
import { Recent } from "./feed.js";

/** @typedef {import("./api.js").GameEvent} GameEvent */

/** How long an event stays, in microseconds. Events are fetched in stretches of this length too. */
const LINGER = 3e6;
const KEPT_STRETCHES = 6;
const MOST_SHOWN = 4;
const MOST_SHOWN_ON_PHONE = 2;
/** In pixels. */
const WIDEST_PHONE = 600;
/** A paused viewer shows all the events that share the latest time, up to this many. */
const MOST_SHOWN_AT_ONE_TIME = 100;

export class Events {
  element = make("div", { className: "events" });
  /** @type {GameEvent[]} */ #shown = [];

  /** @param {import("./watch.js").Watch} watch */
  constructor(watch) {
    this.watch = watch;
    /** @type {Recent<GameEvent[]>} */
    this.stretches = new Recent(KEPT_STRETCHES, watch);
    this.members = watch.replay.event_fields.map(membersOf);
  }

  /** @param {number} time @param {number} width Of the scene. */
  draw(time, width) {
    const { isPlaying } = this.watch;
    const recent = this.#recent(time);
    let count = width < WIDEST_PHONE ? MOST_SHOWN_ON_PHONE : MOST_SHOWN;
    if (!isPlaying) {
      const together = recent.filter(([when]) => when === recent.at(-1)?.[0]);
      count = Math.max(count, Math.min(together.length, MOST_SHOWN_AT_ONE_TIME));
    }
    this.element.classList.toggle("still", !isPlaying);

    const shown = recent.slice(-count);
    if (shown.length === this.#shown.length && shown.every((event, index) => event === this.#shown[index])) return;
    this.#shown = shown;
    fill(this.element, ...shown.map((event) => this.#describe(event)));
    this.element.scrollTop = this.element.scrollHeight;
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

  /** Entities get the names that they had at the event's time. @param {GameEvent} event */
  #describe([time, kind, ids, declared, values = []]) {
    const { watch } = this;
    const sign = Object.hasOwn(look.event_icons, kind) ? `${look.event_icons[kind]} ` : "";
    const names = ids.map((id) => watch.name(id, time)).join(", ");
    const heading = make("p", {}, `${sign}${kind}  ${names}  ${clock(time, 1)}`);

    const format = new Formatter((id) => watch.label(id, time)?.name);
    const members = declared === undefined ? [] : this.members[declared];
    const fields = members.map((member) => {
      const text = format.member(itemsOf(member, values), member);
      return make("div", {}, make("dt", {}, member.name), make("dd", {}, text));
    });
    return make("div", {}, heading, fields.length > 0 && make("dl", {}, ...fields));
  }
}
