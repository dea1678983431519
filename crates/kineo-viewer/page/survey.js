// What is known of the whole replay: it arrives span by span, after the first picture.

import { boundsOf, isWithin } from "./framing.js";
import { clamp, distance } from "./vector.js";
import { look } from "./look.js";
import { shortTrackName } from "./cast.js";

/**
 * @typedef {import("./vector.js").Vector} Vector
 * @typedef {{track: number, places: Vector[], lifetime: number}} Life
 */

/** Tolerances tend to be about a centimetre, which says how tall a person is. */
const PERSON_IN_TOLERANCES = 170;
/** A ghost's height is between these shares of the play's extent. */
const [SMALLEST_GHOST, LARGEST_GHOST] = [1 / 150, 1 / 10];
/** A point closer than this many tolerances to the one before says nothing new about where the play is. */
const LEAST_MOVE_IN_TOLERANCES = 8;
const MOST_IN_SAMPLE = 2000;
const SPANS_PER_MEASURING = 8;
/** In microseconds. Whatever lives less than this, and less than this share of the replay, is a shot or the like. */
const [BRIEF_LIFE, BRIEF_SHARE] = [5e6, 0.1];
/** If this many events are about so few entities, those are the players. */
const [MANY_EVENTS, FEW_PLAYERS] = [50, 32];
/** More things than this that never move are scenery. Fewer are turrets, flags and the like. */
const FEW_STILL = 12;
/** In framing the play, each of those counts as this share of it. */
const SHARE_OF_STILL = 0.01;
const SHOTS = /^(shot|bullet|projectile|particle)s?$/i;
/** Play that spans fewer people's heights than this is close, as in VR or a dance. */
const CLOSE_EXTENT = 7;
/** A health bar is full at this quantile of a track's health. Some games have much more in a warm-up. */
const FULL_HEALTH = 0.85;

export class Survey {
  /** @type {import("./api.js").GameEvent[]} */ events = [];
  /** @type {[time: number, id: string][]} */ cuts = [];
  /** @type {[from: number, to: number, lost: boolean][]} */ gaps = [];
  /** Where the main entities have been. @type {Vector[]} */ points = [];
  /** Some of those, to frame the scene by. @type {Vector[]} */ sample = [[0, 0, 0]];
  /** The ids of shots, pickups and scenery, which are drawn small. @type {Set<string>} */ minor = new Set();
  /** By track. @type {Map<number, number>} */ fullHealth = new Map();
  /** @type {Vector} */ low = [-1, -1, -1];
  /** @type {Vector} */ high = [1, 1, 1];
  /** How tall a ghost is. */ size = 1;
  /** Counts the changes. */ revision = 0;
  isDone = false;
  hasFrames = false;
  /** @type {Map<string, Life>} */ #lives = new Map();
  /** @type {Map<number, number[]>} */ #healths = new Map();

  /** @param {import("./api.js").Replay} replay @param {import("./cast.js").Cast} cast */
  constructor(replay, cast) {
    this.replay = replay;
    this.cast = cast;
    this.damage = replay.damage;
    this.reached = replay.start;
  }

  get extent() {
    return distance(this.low, this.high);
  }

  get isClose() {
    const { tolerance, tracks, has_level: hasLevel } = this.replay;
    const person = Math.max(PERSON_IN_TOLERANCES * (tolerance ?? 0), ...tracks.map(({ height }) => height));
    return !hasLevel && this.extent < CLOSE_EXTENT * person;
  }

  /** @param {import("./watch.js").Watch} watch @param {Vector[]} firstPlaces Those in the first picture. */
  async run(watch, firstPlaces) {
    const { start, end, survey_span: span } = this.replay;
    this.#frame(firstPlaces);
    for (let index = 0; start + index * span <= end; index++) {
      const from = start + index * span;
      this.#add(await watch.ask("survey", { from, to: from + span - 1 }));
      this.reached = Math.min(from + span, end);
      if (this.reached === end || index % SPANS_PER_MEASURING === 0) this.#measure();
      watch.changed();
    }
    this.isDone = true;
    watch.changed();
  }

  /** An answer may be from a cache, and know of fewer losses. @param {import("./api.js").Damage} damage */
  noteDamage(damage) {
    if (damage.count >= this.damage.count) this.damage = damage;
  }

  /** Whether a time is in a span whose frames are lost. @param {number} time */
  isLost(time) {
    return this.lostSpans().some(([from, to]) => from <= time && time <= to);
  }

  lostSpans() {
    const { start, end } = this.replay;
    const timed = this.damage.losses.filter(({ from, to }) => (from ?? to) !== null);
    const ofGaps = this.gaps.filter(([, , lost]) => lost).map(([from, to]) => [from, to]);
    return timed.map(({ from, to }) => [from ?? start, to ?? end]).concat(ofGaps);
  }

  /**
   * @param {Pick<Survey, "events" | "cuts" | "gaps" | "damage"> & {
   *   paths: import("./api.js").Path[], healths: [number, number[]][], has_frames: boolean}} part
   */
  #add(part) {
    const leastMove = LEAST_MOVE_IN_TOLERANCES * (this.replay.tolerance ?? 0);
    for (const { track, id, points } of part.paths) {
      const life = this.#lives.get(id) ?? { track, places: [], lifetime: 0 };
      this.#lives.set(id, life);
      life.lifetime += points[points.length - 1][0] - points[0][0];
      for (const [, ...place] of points) {
        const last = life.places.at(-1);
        if (!last || distance(place, last) > leastMove) life.places.push(place);
      }
    }
    for (const [track, some] of part.healths) this.#healths.set(track, some.concat(this.#healths.get(track) ?? []));
    this.events = this.events.concat(part.events);
    this.cuts = this.cuts.concat(part.cuts);
    this.gaps = this.gaps.concat(part.gaps);
    this.hasFrames ||= part.has_frames;
    this.noteDamage(part.damage);
  }

  #measure() {
    for (const [track, healths] of this.#healths) {
      this.fullHealth.set(track, Float64Array.from(healths).sort()[Math.floor(FULL_HEALTH * healths.length)]);
    }
    this.minor = this.#findMinor();
    const main = [...this.#lives].filter(([id]) => !this.minor.has(id));
    const places = main.flatMap(([, life]) => life.places);
    // One that stands still has a single place, which must not be trimmed away as a stray.
    const still = main.filter(([, life]) => life.places.length === 1).map(([, life]) => life.places[0]);
    const copies = still.length <= FEW_STILL ? Math.floor(SHARE_OF_STILL * places.length) : 0;
    this.#frame(places.concat(still.flatMap((place) => Array(copies).fill(place))));
  }

  #findMinor() {
    const inEvents = new Set(this.events.flatMap(([, , ids]) => ids));
    const knowsPlayers = this.cast.hasOneTrack && this.events.length >= MANY_EVENTS && inEvents.size <= FEW_PLAYERS;
    const lives = [...this.#lives];
    const shortest = Math.min(BRIEF_LIFE, BRIEF_SHARE * (this.reached - this.replay.start));
    // Where most entities are not in events, those that are stand out. Otherwise the rest are only quiet players.
    const isMostlyThings = knowsPlayers && inEvents.size > 0 && lives.length > Math.max(FEW_PLAYERS, 2 * inEvents.size);
    const stillCount = lives.filter(([, { places }]) => places.length === 1).length;
    const isMain = (/** @type {[string, Life]} */ [id, { track, places, lifetime }]) => {
      if (this.cast.labels.has(id) || this.replay.tracks[track].bones) return true;
      if (isMostlyThings) return inEvents.has(id);
      const isShot = SHOTS.test(shortTrackName(this.replay.tracks[track].name));
      return !isShot && lifetime >= shortest && (places.length > 1 || stillCount <= FEW_STILL);
    };
    const minor = lives.filter((life) => !isMain(life));
    return new Set(minor.length < lives.length ? minor.map(([id]) => id) : []);
  }

  /** @param {Vector[]} points */
  #frame(points) {
    if (!points.length) return;
    const { flat, tolerance, tracks } = this.replay;
    ({ low: this.low, high: this.high } = boundsOf(points, flat));
    const stride = Math.ceil(points.length / MOST_IN_SAMPLE);
    const inside = points.filter((point) => isWithin(point, this.low, this.high));
    this.sample = inside.filter((_, index) => index % stride === 0).concat(inside.length ? [] : [this.low, this.high]);
    this.points = points.filter((point) => isWithin(point, this.low, this.high, this.extent));

    const person = PERSON_IN_TOLERANCES * (tolerance ?? 0);
    const guess = this.extent ? clamp(person, SMALLEST_GHOST * this.extent, LARGEST_GHOST * this.extent) : person || 1;
    this.size = look.ghost_size ?? tracks.find(({ height }) => height > 0)?.height ?? guess;
    this.revision++;
  }
}
