// The selected entity's fields and graphs, the list of entities, and the global tracks.

import { Graph, REACH } from "./graph.js";
import { fill, make } from "../dom.js";
import { FieldTable } from "./fields.js";
import { Globals } from "./globals.js";
import { Recent } from "../feed.js";
import { Roster } from "./roster.js";
import { say } from "../look.js";
import { shortTrackName } from "../cast.js";

/** In microseconds. */
const STRETCH = 10e6;
const KEPT_STRETCHES = 6;

export class Inspector {
  #details = make("div", { className: "details" });
  #graphs = [new Graph(1, say("graph_speed"), "per_second"), new Graph(2, say("graph_turn"), "degrees_per_second")];
  /** @type {FieldTable | undefined} */ #table;
  #layout = "";
  #roster;
  #globals;

  /** @param {import("../watch.js").Watch} watch */
  constructor(watch) {
    this.watch = watch;
    /** @type {Recent<import("./graph.js").Motion[]>} */
    this.motion = new Recent(KEPT_STRETCHES, watch);
    this.#roster = new Roster(watch);
    this.#globals = new Globals(watch);
    this.element = make(
      "section",
      { className: "inspector" },
      this.#roster.element,
      this.#details,
      this.#globals.element,
    );
  }

  /** @param {import("../api.js").Frame} frame @param {import("../picture/ghosts.js").Placed[]} placed */
  draw(frame, placed) {
    const { selected, replay, cast } = this.watch;
    this.#roster.draw(frame, placed);
    this.#globals.draw(frame);

    // Just after the selection has changed, the frame still has the fields of the one before.
    const details = selected === null ? [] : frame.details;
    const name = selected === null ? "" : cast.name(selected, frame.time);
    const layout = JSON.stringify([selected, name, this.watch.accountOf(selected), details.map(([track]) => track)]);
    if (layout !== this.#layout)
      this.#layOut(
        details.map(([track]) => replay.tracks[track]),
        name,
      );
    this.#layout = layout;
    this.#table?.draw(details.flatMap(([, values]) => values));

    const track = details.find(([track]) => replay.tracks[track].shape !== "none")?.[0];
    if (track === undefined || selected === null) return;
    const times = [frame.time - REACH, frame.time + REACH];
    const stretches = this.motion.between("motion", { track, entity: selected }, STRETCH, times);
    for (const graph of this.#graphs.filter(({ element }) => element.isConnected)) {
      graph.draw(stretches, frame.time, cast.colour(selected));
    }
  }

  /** @param {import("../api.js").Track[]} tracks @param {string} name */
  #layOut(tracks, name) {
    const { selected } = this.watch;
    this.#table = undefined;
    if (selected === null) return fill(this.#details, make("p", { className: "muted" }, say("select")));
    this.#table = new FieldTable(
      this.watch,
      tracks.flatMap((track) => track.fields),
    );
    const facts = [...tracks.map((track) => shortTrackName(track.name)), this.watch.accountOf(selected)];
    const shape = tracks.find(({ shape }) => shape !== "none")?.shape;
    const graphCount = !shape ? 0 : shape === "dot" ? 1 : this.#graphs.length;
    return fill(
      this.#details,
      make("h2", {}, name, make("span", { className: "muted" }, ` ${facts.filter(Boolean).join(" · ")}`)),
      ...this.#graphs.slice(0, graphCount).map((graph) => graph.element),
      tracks.length ? this.#table.element : make("p", { className: "muted" }, say("absent", { name })),
    );
  }
}
