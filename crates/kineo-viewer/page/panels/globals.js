// The state that belongs to no entity, such as the score: a panel for each global track.

import { FieldTable } from "./fields.js";
import { letterOf } from "../cast.js";
import { make } from "../dom.js";

export class Globals {
  element = make("section", { className: "globals" });
  /** By track. @type {Map<number, FieldTable>} */
  #tables = new Map();

  /** @param {import("../watch.js").Watch} watch */
  constructor(watch) {
    for (const [index, track] of watch.replay.tracks.entries()) {
      if (!track.global) continue;
      const table = new FieldTable(watch, track.fields);
      this.#tables.set(index, table);
      const summary = make(
        "summary",
        {},
        watch.replay.runs.length > 1 ? `${track.name} (${letterOf(track.run)})` : track.name,
      );
      this.element.append(make("details", { className: "panel", open: true }, summary, table.element));
    }
  }

  /** @param {import("../api.js").Frame} frame */
  draw(frame) {
    const shown = new Map(frame.globals);
    for (const [track, table] of this.#tables) {
      // A track has no value before its first sample, or outside its own recording in a merged replay.
      const fields = shown.get(track);
      table.element.hidden = !fields;
      if (fields) table.draw(fields);
    }
  }
}
