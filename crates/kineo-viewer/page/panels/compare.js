// The replays that play together: their offsets, and the time that each gains or loses on the first.

import { clock, look, say } from "../look.js";
import { colourDot, make, setText } from "../dom.js";
import { letterOf, paletteColour } from "../cast.js";
import { toMicros, toSeconds } from "../link.js";
import { nameIn } from "../store/report.js";

/** @typedef {[time: number, later: number | null][]} Gaps */

const GRAPH_HEIGHT = 48;
const GAINED = "#7ee08a";
/** In seconds, as the server allows. */
const LONGEST_OFFSET = 1e6;

/** @param {number} micros */
function signed(micros) {
  const seconds = (Math.abs(micros) / 1e6).toFixed(2);
  return `${Number(seconds) ? (micros < 0 ? "−" : "+") : ""}${seconds} s`;
}

/** Returns the gap at the place that the first run has reached. @param {Gaps} gaps @param {number} time */
function gapAt(gaps, time) {
  return gaps.findLast(([when]) => when <= time)?.[1] ?? null;
}

/** @param {import("../api.js").Run} run */
export function titleOf({ name, entry }) {
  if (!entry?.best) return name ?? entry?.id ?? "";
  return `${nameIn(entry, entry.best.account)}, ${entry.score}`;
}

export class Compare {
  revision = 0;
  /** @type {{runners: (string | null)[], gaps: Gaps[]}} */ #race = { runners: [], gaps: [] };
  /** The entity that the race was asked for. @type {string | null | undefined} */ #asked;
  #pending = new AbortController();
  #summaries;

  /** @param {import("../watch.js").Watch} watch */
  constructor(watch) {
    this.watch = watch;
    this.#summaries = watch.replay.runs.map(() => make("p"));
    const cards = watch.replay.runs.map((run, index) => this.#card(run, index));
    this.element = make(
      "section",
      { className: "compare" },
      ...cards,
      make("p", { className: "muted" }, say("compare_help")),
    );
  }

  /** @param {import("../api.js").Run} run @param {number} index */
  #card(run, index) {
    const limits = { min: String(-LONGEST_OFFSET), max: String(LONGEST_OFFSET), step: "any" };
    const offset = make("input", {
      type: "number",
      name: `offset-${index}`,
      value: String(toSeconds(run.offset)),
      ...limits,
    });
    offset.onchange = () => {
      if (!offset.reportValidity()) return;
      const offsets = this.watch.replay.runs.map((run) => run.offset).with(index, toMicros(Number(offset.value)));
      this.watch.address.changeSource("offsets", offsets.map(toSeconds).join());
    };
    const length = make("span", { className: "muted" }, ` ${clock(run.end - run.start)}`);
    const title = make("h2", {}, colourDot(paletteColour(index)), `${letterOf(index)}: ${titleOf(run)}`, length);
    return make(
      "div",
      {},
      title,
      this.#summaries[index],
      make("label", {}, say("offset", { run: letterOf(index) }), offset),
    );
  }

  /** Compares the selected entity, unless it is one of those that are compared already. */
  async load() {
    const { selected } = this.watch;
    const isKnown = selected === null || selected === this.#asked || this.#race.runners.includes(selected);
    if (this.#asked !== undefined && isKnown) return;
    this.#asked = selected;
    this.#pending.abort();
    this.#pending = new AbortController();
    this.#race = await this.watch.ask("race", { entity: selected }, this.#pending.signal);
    this.revision++;
    this.watch.changed();
  }

  /** For the scoreboard. @param {number} time @returns {import("../scoreboard.js").Item[]} */
  items(time) {
    return this.#race.gaps.flatMap((gaps, index) => {
      const gap = gapAt(gaps, time);
      const name = say("gap_of", { run: letterOf(index + 1) });
      return gap === null ? [] : [{ name, text: signed(gap), colour: paletteColour(index + 1) }];
    });
  }

  /** @param {import("../api.js").Frame} frame */
  draw({ time }) {
    this.#race.runners.forEach((runner, index) => {
      const name = runner === null ? say("nobody_moves") : this.watch.cast.name(runner, time);
      const last = this.#race.gaps[index - 1]?.findLast(([, gap]) => gap !== null)?.[1];
      const result = typeof last === "number" ? say("gap_at_end", { gap: signed(last) }) : say("routes_differ");
      setText(this.#summaries[index], index && runner !== null ? `${name}: ${result}` : name);
    });
  }

  /** @returns {import("../timeline/strip.js").Row[]} */
  rows() {
    const all = this.#race.gaps.flat().map(([, gap]) => gap ?? 0);
    const range = [Math.min(0, ...all), Math.max(0, ...all)];
    return this.#race.gaps.map((gaps, index) => ({
      title: say("gap_of", { run: letterOf(index + 1) }),
      height: GRAPH_HEIGHT,
      paint: (strip) => strip.graph(gaps, Infinity, (gap) => (gap > 0 ? look.colours.damage : GAINED), signed, range),
    }));
  }
}
