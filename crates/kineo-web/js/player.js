import { misuse } from "./errors.js";
import * as check from "./module.js";
import * as shapes from "./shapes.js";
import { handle } from "./replay.js";
import { read } from "./tape.js";

/**
 * @typedef {import("./types.js").Event} Event
 * @typedef {import("./types.js").Values} Values
 * @typedef {"hold" | "linear" | "smoothstep" | "cubic"} Interpolation
 */

/**
 * Plays a replay at any speed, in either direction. Times are seconds. What it shows depends on the time alone, and no
 * motion is invented across a cut, a despawn or a gap.
 */
export class Player {
  /** Seconds of replay for each second. Negative is reverse. */
  speed = 1;
  paused = false;
  /** Whether to go round at the ends, rather than stop. */
  looping = false;
  /** @type {any} */ #raw;
  #schema;
  /** @type {Interpolation} */ #interpolation = "cubic";

  /** @param {import("./replay.js").Replay} replay */
  constructor(replay) {
    this.#raw = new (check.wasm().Player)(handle(replay));
    this.#schema = replay.schema;
  }

  get #live() {
    if (!this.#raw) throw misuse("the player has been freed");
    return this.#raw;
  }

  /** @returns {number} */
  get time() {
    return this.#live.time();
  }

  /** How to fill in between samples. @returns {Interpolation} */
  get interpolation() {
    return this.#interpolation;
  }

  /** @param {Interpolation} mode */
  set interpolation(mode) {
    this.#live.set_interpolation(check.text("an interpolation", mode));
    this.#interpolation = mode;
  }

  /** Moves the playhead. Events on the way are not delivered. @param {number} time */
  seek(time) {
    this.#live.seek(check.number("a time", time));
  }

  /** Plays for some real time. Call it once for each frame. @param {number} seconds @returns {import("./types.js").Step} */
  advance(seconds) {
    const tape = this.#live.advance(
      check.number("a length of time", seconds),
      check.number("speed", this.speed),
      !!this.paused,
      !!this.looping,
    );
    const [events, despawns, spawns, seeked, looped, ended] = read(tape);
    const lifetimes = (/** @type {any[][]} */ rows) => rows.map(([track, id]) => ({ track, id }));
    const passed = events.map((/** @type {any[]} */ list) => shapes.event(this.#schema, list));
    return { events: passed, despawns: lifetimes(despawns), spawns: lifetimes(spawns), seeked, looped, ended };
  }

  /**
   * A track at the playhead.
   * @template [Fields=Values]
   * @param {string} track
   * @returns {import("./types.js").Frame<Fields>}
   */
  frame(track) {
    return shapes.frame(this.#schema, track, read(this.#live.frame(check.text("a track's name", track))));
  }

  /**
   * A track's live entities at the playhead.
   * @template [Fields=Values]
   * @param {string} track
   * @returns {import("./types.js").Entity<Fields>[]}
   */
  entities(track) {
    return /** @type {import("./types.js").Frame<Fields>} */ (this.frame(track)).entities;
  }

  /** Seeks to a track's next recorded frame, if any, and gives its time. @param {string} track @returns {number | undefined} */
  nextFrame(track) {
    return this.#live.step_frame(check.text("a track's name", track), true);
  }

  /** @param {string} track @returns {number | undefined} */
  previousFrame(track) {
    return this.#live.step_frame(check.text("a track's name", track), false);
  }

  /** Seeks to the next event, of any kind or of one, and gives it. @param {string} [kind] @returns {Event | undefined} */
  nextEvent(kind) {
    return this.#stepEvent(kind, true);
  }

  /** @param {string} [kind] @returns {Event | undefined} */
  previousEvent(kind) {
    return this.#stepEvent(kind, false);
  }

  /** @param {string | undefined} kind @param {boolean} forwards */
  #stepEvent(kind, forwards) {
    const tape = this.#live.step_event(kind === undefined ? kind : check.text("a kind of event", kind), forwards);
    return tape && shapes.event(this.#schema, read(tape));
  }

  /** Frees its memory now, rather than when it is collected. */
  free() {
    this.#raw?.free();
    this.#raw = undefined;
  }
}
