// The list of the entities that are there now, with their colours and their health.

import { make, setPressed, setText } from "../dom.js";
import { healthOf } from "../picture/tags.js";
import { say } from "../look.js";
import { shortTrackName } from "../cast.js";

/** @typedef {import("../picture/ghosts.js").Placed} Placed */

const MOST_LISTED = 64;

export class Roster {
  #list = make("div", { className: "entities" });
  #count = make("span", { className: "muted" });
  #filter = make("input", { type: "search", placeholder: say("filter"), ariaLabel: say("filter") });
  /** The buttons stay while their entities do, so that one can be clicked while others come and go. @type {Map<string, HTMLElement>} */
  #buttons = new Map();

  /** @param {import("../watch.js").Watch} watch */
  constructor(watch) {
    this.watch = watch;
    this.#filter.oninput = () => watch.changed();
    const title = make("h2", { className: "grow" }, `${say("entities")} `, this.#count);
    this.element = make(
      "div",
      { className: "roster" },
      make("div", { className: "row" }, title, this.#filter),
      this.#list,
    );
  }

  /** @param {import("../api.js").Row} row @param {Placed | undefined} placed @param {number} time */
  #text([track, id], placed, time) {
    const { cast, replay } = this.watch;
    const lacksSort = !placed && !cast.labels.has(id) && !cast.hasOneTrack && !cast.sort(id);
    return lacksSort ? `${shortTrackName(replay.tracks[track].name)} ${cast.name(id, time)}` : cast.name(id, time);
  }

  /** @param {import("../api.js").Frame} frame @param {Placed[]} placed */
  draw({ rows, total, time }, placed) {
    const { cast, survey, selected } = this.watch;
    const places = new Map(placed.map((one) => [one.id, one]));
    const text = (/** @type {import("../api.js").Row} */ row) => this.#text(row, places.get(row[1]), time);
    const wanted = this.#filter.value.trim().toLowerCase();
    const matching = wanted ? rows.filter((row) => text(row).toLowerCase().includes(wanted)) : rows;

    /** Those with labels come first, and shots and scenery last. @type {import("../api.js").Row[][]} */
    const groups = [[], [], []];
    for (const row of matching) groups[cast.labels.has(row[1]) ? 0 : survey.minor.has(row[1]) ? 2 : 1].push(row);
    const team = (/** @type {import("../api.js").Row} */ [, id]) => places.get(id)?.traits.team ?? "\uffff";
    const byTeam = (/** @type {import("../api.js").Row[]} */ group) =>
      group
        .slice(0, MOST_LISTED)
        .sort((one, other) => Number(team(one) > team(other)) - Number(team(one) < team(other)));
    const listed = new Map(
      groups
        .flatMap(byTeam)
        .slice(0, MOST_LISTED)
        .map((row) => [row[1], row]),
    );

    for (const [id, button] of this.#buttons) {
      if (!listed.has(id) && this.#buttons.delete(id)) button.remove();
    }
    let next = this.#list.firstChild;
    for (const [id, row] of listed) {
      const button = this.#buttons.get(id) ?? make("button", { onclick: () => this.watch.select(id) }, make("span"));
      this.#buttons.set(id, button);
      setText(/** @type {HTMLElement} */ (button.firstChild), text(row));
      setPressed(button, id === selected);
      this.#paint(button, id, places.get(id));
      if (button === next) next = next.nextSibling;
      else this.#list.insertBefore(button, next);
    }
    setText(this.#count, String(total));
  }

  /** @param {HTMLElement} button @param {string} id @param {Placed | undefined} placed */
  #paint(button, id, placed) {
    const { cast, survey } = this.watch;
    const colour = survey.minor.has(id) && cast.hasOneTrack ? "var(--muted)" : cast.colour(id);
    const health = (placed && healthOf(survey, placed)) ?? 0;
    for (const [name, value] of [
      ["--ghost", colour],
      ["--health", health.toFixed(2)],
    ]) {
      if (button.style.getPropertyValue(name) !== value) button.style.setProperty(name, value);
    }
  }
}
