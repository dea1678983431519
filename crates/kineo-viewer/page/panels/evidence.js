// What the selected entity could see, and when its aim followed someone whom it could not. It gives no verdict.

import { brief, clock, look, say } from "../look.js";
import { colourDot, fill, make } from "../dom.js";
import { bareAngleCautions } from "./bare-angles.js";

/**
 * @typedef {[id: string, from: number, to: number]} Spell
 * @typedef {{in_sight: Spell[], followed_unseen: Spell[], motion: import("./graph.js").Motion[], steps: number, recorded: number}} Stretch
 * @typedef {{key: string, id: string, track: number, account: string | null | undefined}} Suspect
 */

/** In microseconds. */
const STRETCH = 60e6;
const LONGEST_GRAPH_STEP = 1e6;
/** Those nearest to the playhead are examined. */
const MOST_STRETCHES = 120;
const MOST_ROWS = 24;
const MOST_LISTED = 100;
const GRAPH_HEIGHT = 26;
/** In samples a second. With fewer, a flick may start and end between two. */
const FAST_RATE = 25;

/** No other mark on the timeline has this colour. */
const FOLLOWED = "#f58ad8";

/** Such as -z. @param {number[]} direction */
function axisName(direction) {
  const axis = direction.findIndex(Boolean);
  return `${direction[axis] < 0 ? "-" : ""}${"xyz"[axis]}`;
}

/** Joins the spells of one entity that overlap, as they do where two stretches meet. @param {Spell[]} spells */
function joined(spells) {
  /** @type {Map<string, Spell>} */
  const latest = new Map();
  /** @type {Spell[]} */
  const all = [];
  for (const [id, from, to] of spells.toSorted((one, other) => one[1] - other[1])) {
    const last = latest.get(id);
    if (last && from <= last[2]) {
      last[2] = Math.max(last[2], to);
    } else {
      all.push([id, from, to]);
      latest.set(id, all[all.length - 1]);
    }
  }
  return all;
}

/** The time that any of some spells covers. @param {Spell[]} spells */
function timeOf(spells) {
  return joined(spells.map(([, from, to]) => ["", from, to])).reduce((sum, [, from, to]) => sum + to - from, 0);
}

/** @param {number} micros */
const seconds = (micros) => (micros / 1e6).toFixed(1);
/** @param {Spell[]} spells */
const spansOf = (spells) => spells.map(([, from, to]) => [from, to]);

export class Evidence {
  element = make("section", { className: "evidence" });
  revision = 0;
  /** @type {Suspect | undefined} */ #suspect;
  /** By their index. @type {Map<number, Stretch>} */ #stretches = new Map();
  /** @type {Spell[]} */ #inSight = [];
  /** @type {Spell[]} */ #followed = [];
  /** @type {AbortController | undefined} */ #loading;
  #drawn = "";

  /** @param {import("../watch.js").Watch} watch */
  constructor(watch) {
    this.watch = watch;
  }

  leave() {
    this.#loading?.abort();
    this.#loading = undefined;
  }

  /** @param {import("../api.js").Frame} frame @param {import("../picture/ghosts.js").Placed[]} placed */
  draw(frame, placed) {
    const { selected, account, level } = this.watch;
    const key = selected === null ? undefined : account ? `${account} ${selected.split("@")[1]}` : selected;
    if (key !== this.#suspect?.key) {
      const track = placed.find(({ id }) => id === selected)?.track ?? this.watch.cast.trackOf(selected);
      const suspect =
        key && selected !== null && track !== undefined ? { key, id: selected, track, account } : undefined;
      if (suspect || this.#suspect) this.#restart(suspect);
    }
    if (this.#suspect && !this.#loading && this.#missing().length) this.#load(this.#suspect);

    const state = [this.revision, level.isLoading, selected, !!this.#loading].join();
    if (state !== this.#drawn) this.#describe(frame.time);
    this.#drawn = state;
  }

  /** @param {Suspect | undefined} suspect */
  #restart(suspect) {
    this.leave();
    this.#suspect = suspect;
    this.#stretches.clear();
    this.#gather();
  }

  /** The stretches of the timeline's view that have not been examined, nearest to the playhead first. */
  #missing() {
    const { replay, time, transport } = this.watch;
    const indexOf = (/** @type {number} */ time) => Math.floor((time - replay.start) / STRETCH);
    const { from, to } = transport.timeline.zoom;
    const here = indexOf(Math.min(Math.max(time, from), to));
    const first = Math.max(indexOf(from), here - MOST_STRETCHES / 2);
    const indices = Array.from({ length: Math.min(indexOf(to) - first + 1, MOST_STRETCHES) }, (_, at) => first + at);
    return indices
      .filter((index) => !this.#stretches.has(index))
      .sort((one, other) => Math.abs(one - here) - Math.abs(other - here));
  }

  /** @param {Suspect} suspect */
  async #load({ id, track, account }) {
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    for (let [index] = this.#missing(); index !== undefined; [index] = this.#missing()) {
      const from = this.watch.replay.start + index * STRETCH;
      const query = { entity: id, track, account, from, to: from + STRETCH - 1 };
      this.#stretches.set(index, await this.watch.ask("evidence", query, signal));
      this.#gather();
    }
    this.#loading = undefined;
  }

  #gather() {
    const stretches = [...this.#stretches.values()];
    this.#inSight = joined(stretches.flatMap((stretch) => stretch.in_sight));
    this.#followed = joined(stretches.flatMap((stretch) => stretch.followed_unseen));
    this.revision++;
    this.watch.changed();
  }

  /** @param {number} time */
  #describe(time) {
    const { cast, level, replay, selected } = this.watch;
    this.element.ariaBusy = String(!!this.#loading || level.isLoading);
    const suspect = this.#suspect;
    if (!suspect) {
      const text = selected === null ? say("evidence_select") : say("absent", { name: cast.name(selected, time) });
      return void fill(this.element, make("p", { className: "muted" }, text));
    }

    const stretches = [...this.#stretches.values()];
    const recorded = stretches.reduce((sum, stretch) => sum + stretch.recorded, 0);
    const steps = stretches.reduce((sum, stretch) => sum + stretch.steps, 0);
    const track = replay.tracks[suspect.track];
    const fieldOf = (/** @type {string} */ name) => track.roles.find(({ role }) => role === name)?.field ?? null;
    const aim = track.fields[track.aim ?? -1]?.name;
    const forward = track.assumed_forward;
    const canTell = !!level.mesh && aim !== undefined;
    /** @type {(name: string, text: string, colour?: string) => HTMLElement[]} */
    const fact = (name, text, colour) => [make("dt", {}, colour && colourDot(colour), name), make("dd", {}, text)];
    const followed = canTell ? `${seconds(timeOf(this.#followed))} s` : say("cannot_tell");
    const facts = [
      ...fact(say("examined"), `${seconds(recorded)} s${this.#loading ? "…" : ""}`),
      ...fact(
        level.mesh ? say("in_sight") : say("in_view"),
        `${seconds(timeOf(this.#inSight))} s`,
        look.colours.accent,
      ),
      ...fact(say("followed_unseen"), followed, FOLLOWED),
    ];

    const rate = recorded ? (1e6 * steps) / recorded : 0;
    const limits = [
      rate > 0 && say("limit_rate", { rate: brief(rate), milliseconds: brief(1000 / rate) }),
      rate > 0 && rate < FAST_RATE && say("limit_slow"),
      level.mesh ? say("limit_level") : say("limit_no_level"),
      aim === undefined ? say("limit_no_aim") : say("limit_aim", { field: aim }),
      aim !== undefined && track.aim !== fieldOf("yaw") && say("limit_body"),
      say("limit_eyes", { height: brief(track.eye_height), degrees: look.field_of_view }),
      canTell && say("limit_following"),
    ];
    fill(
      this.element,
      make("h2", {}, cast.name(suspect.id, time)),
      make("dl", {}, ...facts),
      make("div", { className: "listed" }, ...this.#followed.slice(0, MOST_LISTED).map((spell) => this.#row(spell))),
      aim !== undefined &&
        forward &&
        make("p", { className: "caution" }, say("limit_forward", { axis: axisName(forward) })),
      ...bareAngleCautions(track),
      make("p", {}, say("no_verdict")),
      make("ul", { className: "muted" }, ...limits.map((text) => text && make("li", {}, text))),
    );
  }

  /** @param {Spell} spell */
  #row([id, from, to]) {
    const { watch } = this;
    const text = say("followed", { name: watch.cast.name(id, from), seconds: seconds(to - from) });
    const onclick = () => {
      watch.seek(from);
      watch.setCamera(watch.replay.flat ? "follow" : "first");
      watch.stage.element.scrollIntoView({ block: "nearest" });
    };
    return make("button", { onclick }, make("span", { className: "muted" }, clock(from, 1)), make("div", {}, text));
  }

  /** @returns {import("../timeline/strip.js").Row[]} */
  rows() {
    if (!this.#suspect) return [];
    const motion = [...this.#stretches].sort(([one], [other]) => one - other).flatMap(([, stretch]) => stretch.motion);
    /** @type {(title: string, column: 1 | 2, unit: string) => import("../timeline/strip.js").Row} */
    const graph = (title, column, unit) => ({
      title,
      height: GRAPH_HEIGHT,
      paint: (strip) => {
        const describe = (/** @type {number} */ value) => say(unit, { value: brief(value) });
        strip.graph(
          motion.map((point) => [point[0], point[column]]),
          LONGEST_GRAPH_STEP,
          () => look.colours.muted,
          describe,
        );
      },
    });
    return [
      graph(say("graph_speed"), 1, "per_second"),
      graph(say("graph_turn"), 2, "degrees_per_second"),
      ...this.#rowsOfOthers(),
    ];
  }

  /** Someone who has respawned under other ids keeps one row. @returns {import("../timeline/strip.js").Row[]} */
  #rowsOfOthers() {
    /** @type {Map<string, {inSight: Spell[], followed: Spell[]}>} */
    const byName = new Map();
    const recordOf = (/** @type {Spell} */ [id, from]) => {
      const name = this.watch.cast.name(id, from);
      const record = byName.get(name) ?? { inSight: [], followed: [] };
      byName.set(name, record);
      return record;
    };
    for (const spell of this.#followed) recordOf(spell).followed.push(spell);
    for (const spell of this.#inSight) recordOf(spell).inSight.push(spell);

    const others = [...byName].map(([title, record]) => ({
      title,
      ...record,
      weights: [record.followed, record.inSight].map(timeOf),
    }));
    others.sort((one, other) => other.weights[0] - one.weights[0] || other.weights[1] - one.weights[1]);
    return others.slice(0, MOST_ROWS).map(({ title, inSight, followed }) => ({
      title,
      paint(strip) {
        strip.inner(5).fill(look.colours.accent, 0.8, spansOf(inSight));
        strip.fill(FOLLOWED, 1, spansOf(followed), 2);
      },
    }));
  }
}
