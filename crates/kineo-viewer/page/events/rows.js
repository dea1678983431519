// A row of the timeline for each kind of event.

import { look } from "../look.js";
import { withIcon } from "./sentence.js";

/** In pixels. */
const [MARK_WIDTH, ROUTINE_MARK_WIDTH] = [2, 1];

/** @param {import("../watch.js").Watch} watch @returns {import("../timeline/strip.js").Row[]} */
export function eventRows(watch) {
  const { kinds, survey, selected } = watch;
  /** @type {Map<string, import("../api.js").GameEvent[]>} */
  const byKind = new Map([...kinds.counts.keys()].map((kind) => [kind, []]));
  for (const event of survey.events) byKind.get(event[1])?.push(event);

  return [...byKind].map(([kind, events]) => ({
    title: withIcon(kind),
    isChosen: kinds.only === kind,
    choose() {
      watch.side.show("events");
      watch.side.events.toggleKind(kind);
    },
    paint(strip) {
      const isRoutine = kinds.routine.includes(kind);
      const width = isRoutine ? ROUTINE_MARK_WIDTH : MARK_WIDTH;
      const isPlain = isRoutine || selected !== null;
      strip.fill(
        isPlain ? look.colours.muted : look.colours.text,
        isPlain ? 0.5 : 0.85,
        events.map(([time]) => [time]),
        width,
      );
      const own = events.filter(([, , ids]) => selected !== null && ids.includes(selected));
      strip.fill(
        look.colours.accent,
        1,
        own.map(([time]) => [time]),
        width,
      );
    },
    pick(time, reach) {
      const miss = (/** @type {import("../api.js").GameEvent} */ [when]) => Math.abs(when - time);
      const [nearest] = events.filter((event) => miss(event) < reach).sort((one, other) => miss(one) - miss(other));
      if (nearest) watch.goBefore(nearest[0], nearest[2], false);
      return !!nearest;
    },
  }));
}
