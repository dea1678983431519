// The list of entities, and all about the selected one.

import { Graph, REACH } from "./graph.js";
import { fill, make, setText } from "./dom.js";
import { FieldTable } from "./fields.js";
import { Recent } from "./feed.js";
import { say } from "./look.js";

const MOST_LISTED = 200;

export class Inspector {
  #list = make("div", { className: "entities" });
  #count = make("span", { className: "muted" });
  #details = make("div", { className: "details" });
  #graphs = [new Graph(1, say("graph_speed"), "per_second"), new Graph(2, say("graph_turn"), "degrees_per_second")];
  /** The buttons stay while their entities do, so that one can be clicked while others come and go. @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  /** @type {FieldTable | undefined} */ #table;
  #layout = "";

  /** @param {import("./watch.js").Watch} watch */
  constructor(watch) {
    this.watch = watch;
    /** @type {Recent<import("./graph.js").Motion[]>} */
    this.motion = new Recent(6, watch);
    this.filter = make("input", {
      type: "search",
      placeholder: say("filter"),
      ariaLabel: say("filter"),
      oninput: () => watch.changed(),
    });
    const heading = make(
      "div",
      { className: "row" },
      make("h2", { className: "grow" }, `${say("entities")} `, this.#count),
      this.filter,
    );
    this.element = make("section", { className: "inspector" }, this.#details, heading, this.#list);
  }

  /** @param {import("./api.js").Frame} frame */
  draw(frame) {
    this.#drawList(frame);
    const { watch } = this;
    const { selected, replay } = watch;
    const layout = JSON.stringify([selected, selected && watch.label(selected), frame.details.map(([track]) => track)]);
    if (layout !== this.#layout) this.#layOut(frame);
    this.#layout = layout;
    this.#table?.draw(frame.details.flatMap(([, values]) => values));
    const track = frame.details.find(([track]) => replay.tracks[track].shape !== "none")?.[0];
    if (track === undefined || selected === null) return;
    const stretches = this.motion.between("motion", { track, entity: selected }, 10e6, [
      frame.time - REACH,
      frame.time + REACH,
    ]);
    this.#graphs.forEach(
      (graph) => graph.element.isConnected && graph.draw(stretches, frame.time, watch.colour(track, selected)),
    );
  }

  /** @param {import("./api.js").Frame} frame */
  #layOut({ details }) {
    const { selected, replay } = this.watch;
    this.#table = undefined;
    if (selected === null) return fill(this.#details, make("p", { className: "muted" }, say("select")));
    const tracks = details.map(([track]) => replay.tracks[track]);
    const fields = tracks.flatMap((track) => track.fields);
    this.#table = new FieldTable(this.watch, fields);
    const name = this.watch.name(selected);
    const facts = [...tracks.map((track) => track.name), this.watch.label(selected)?.account]
      .filter(Boolean)
      .join(" · ");
    const shape = tracks.find(({ shape }) => shape !== "none")?.shape;
    return fill(
      this.#details,
      make("h2", {}, name, make("span", { className: "muted" }, ` ${facts}`)),
      tracks.length ? this.#table.element : make("p", { className: "muted" }, say("absent", { name })),
      ...this.#graphs.slice(0, !shape ? 0 : shape === "dot" ? 1 : 2).map((graph) => graph.element),
    );
  }

  /** @param {import("./api.js").Frame} frame */
  #drawList({ rows, total }) {
    const { watch } = this;
    const { labels, replay } = watch;
    const wanted = this.filter.value.trim().toLowerCase();
    const text = (/** @type {import("./api.js").Row} */ [track, id]) =>
      labels.has(id) || watch.hasOneTrack ? watch.name(id) : `${replay.tracks[track].name} ${watch.name(id)}`;
    const matching = wanted ? rows.filter((row) => text(row).toLowerCase().includes(wanted)) : rows;
    const named = matching.filter(([, id]) => labels.has(id));
    const listed = new Map([...named, ...matching].slice(0, MOST_LISTED + named.length).map((row) => [row[1], row]));
    for (const [id, button] of this.#buttons) {
      if (!listed.has(id) && this.#buttons.delete(id)) button.remove();
    }
    let next = this.#list.firstChild;
    for (const [id, row] of listed) {
      const button = this.#buttons.get(id) ?? make("button", { onclick: () => watch.select(id) });
      setText(button, text(row));
      if (!this.#buttons.has(id)) button.style.setProperty("--ghost", watch.colour(row[0], id));
      this.#buttons.set(id, button);
      if (button === next) next = next.nextSibling;
      else this.#list.insertBefore(button, next);
      if (button.ariaPressed !== String(id === watch.selected)) button.ariaPressed = String(id === watch.selected);
    }
    setText(this.#count, String(total));
  }
}
