import { misuse, notGlobal, wrongType } from "./errors.js";
import * as check from "./module.js";
import * as shapes from "./shapes.js";
import { handle } from "./replay.js";
import { Applier } from "./apply.js";
import { Reader } from "./tape.js";
import { Row } from "./layout.js";
import { isObject } from "./kinds.js";

/**
 * @typedef {import("./types.js").Event} Event
 * @typedef {import("./types.js").Id} Id
 * @typedef {import("./types.js").Values} Values
 * @typedef {"local" | "world"} Space
 * @typedef {{get(id: Id): object | undefined} | ((id: Id) => object | undefined)} Objects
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
  #tracks;
  /** Reads what WebAssembly returns. `apply` takes it while the game's code runs, which may call this player. @type {Row | undefined} */
  #row;
  /** @type {Space} */ #space = "local";
  /** @type {Interpolation} */ #interpolation = "cubic";

  /** @param {import("./replay.js").Replay} replay */
  constructor(replay) {
    this.#raw = new (check.wasm().Player)(handle(replay));
    this.#schema = replay.schema;
    this.#tracks = new Map(
      replay.schema.tracks.map((track, index) => [
        track.name,
        { index, global: track.global, applier: new Applier(track) },
      ]),
    );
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

  /**
   * What the pose of an entity that has a parent is measured from. `"local"` gives it as it was recorded. `"world"` composes
   * it with its parents' poses, and it is unknown while one of those is.
   * @returns {Space}
   */
  get space() {
    return this.#space;
  }

  /** @param {Space} space */
  set space(space) {
    check.text("a space", space);
    if (space !== "local" && space !== "world")
      throw misuse(`there is no space \`${space}\`; use \`local\` or \`world\``);
    this.#live.set_world(space === "world");
    this.#space = space;
  }

  /** Moves the playhead. Events on the way are not delivered. @param {number} time */
  seek(time) {
    this.#live.seek(check.number("a time", time));
  }

  /**
   * Plays for some real time. Call it once for each frame.
   * @param {number} seconds
   * @param {import("./types.js").Step} [reuse] An earlier step to overwrite and return, so that none is allocated.
   * @returns {import("./types.js").Step}
   */
  advance(seconds, reuse) {
    const step = Array.isArray(reuse?.events) ? reuse : newStep();
    check.number("a length of time", seconds);
    check.number("speed", this.speed);
    const { reader } = this.#load(this.#live.advance(seconds, this.speed, !!this.paused, !!this.looping));
    shapes.fillStep(this.#schema, reader, step);
    return step;
  }

  /** @param {number} address Where WebAssembly left its tape, or 0 if it failed. @returns {Row} */
  #load(address) {
    if (address === 0) throw this.#live.take_failure();
    this.#row ??= new Row(new Reader());
    this.#row.reader.load(check.memoryViews(), address);
    return this.#row;
  }

  /** @param {string} name @returns {{index: number, global?: boolean, applier: Applier}} */
  #track(name) {
    return this.#tracks.get(name) ?? this.#live.check_track(check.text("a track's name", name));
  }

  /**
   * A track at the playhead.
   * @template [Fields=Values]
   * @param {string} track
   * @returns {import("./types.js").Frame<Fields>}
   */
  frame(track) {
    const { reader } = this.#load(this.#live.show(this.#track(track).index));
    return shapes.frame(this.#schema, track, reader);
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

  /**
   * Where a track's entities are in the world, whichever axes and fields the replay has. Here y is up, and the axes are
   * right-handed, as in WebGL. Use it to show a replay that another engine or a table made.
   * @param {string} track
   * @param {"z" | "-z"} [forward] The axis along which your unrotated model faces.
   * @returns {{id: Id, position: number[], rotation: number[] | null, scale: number[] | null}[]}
   */
  poses(track, forward = "z") {
    if (forward !== "z" && forward !== "-z") throw misuse("`forward` must be `z` or `-z`");
    const reader = Reader.of(this.#live.poses(check.text("a track's name", track), forward === "z"));
    const poses = [];
    reader.enter();
    while (reader.hasMore()) {
      poses.push({ id: reader.next(), position: reader.next(), rotation: reader.next(), scale: reader.next() });
    }
    return poses;
  }

  /**
   * The value of a global track at the playhead. There is none before its first sample.
   * @template [Fields=Values]
   * @param {string} track
   * @returns {Fields | undefined}
   */
  global(track) {
    if (!this.#track(track).global) throw notGlobal(track);
    return /** @type {Fields | undefined} */ (this.entities(track)[0]?.value);
  }

  /**
   * Writes a track's live entities at the playhead into the game's own objects, without allocating. Vectors, quaternions,
   * colours, arrays and nested objects are overwritten in place. A member that an object lacks is added.
   * @param {string} track
   * @param {Objects} objects A Map from ids to objects, or a function. An entity that has no object is passed over.
   * @param {readonly string[]} [fields] The only fields to write. Without this the file chooses, so give it for a
   *   stranger's replay. Pass the same array each time, unchanged.
   */
  apply(track, objects, fields) {
    if (this.#track(track).global) throw misuse(`track \`${track}\` is global; write it with \`applyGlobal\``);
    if (typeof objects !== "function" && typeof objects?.get !== "function") {
      throw wrongType(`the objects must be in a Map, or come from a function, not ${check.describe(objects)}`);
    }
    this.#apply(track, objects, fields);
  }

  /**
   * Like `apply`, for the value of a global track. Before its first sample, this writes nothing.
   * @param {string} track @param {object} object @param {readonly string[]} [fields]
   */
  applyGlobal(track, object, fields) {
    if (!this.#track(track).global) throw notGlobal(track);
    if (!isObject(object)) throw wrongType(`an object is needed to write into, not ${check.describe(object)}`);
    this.#apply(track, object, fields);
  }

  /** @param {string} track @param {any} objects For a global track, the one object. @param {readonly string[]} [fields] */
  #apply(track, objects, fields) {
    if (fields !== undefined && !Array.isArray(fields)) throw wrongType("the fields must be an array of names");
    const { index, global, applier } = this.#track(track);
    const layout = applier.layoutOf(fields);
    const row = this.#load(this.#live.show(index));
    const { reader } = row;

    this.#row = undefined;
    shapes.skipToEntities(reader);
    while (reader.hasMore()) {
      const id = shapes.nextEntity(row);
      const target = global ? objects : objectFor(objects, id);
      if (target) applier.write(row, layout, target, id);
    }
    this.#row = row;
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
    return tape && shapes.event(this.#schema, Reader.of(tape));
  }

  /** Frees its memory now, rather than when it is collected. */
  free() {
    this.#raw?.free();
    this.#raw = undefined;
  }
}

/** @returns {import("./types.js").Step} */
function newStep() {
  return { events: [], despawns: [], spawns: [], seeked: false, looped: false, ended: false };
}

/** @param {Objects} objects @param {Id} id @returns {object | undefined} */
function objectFor(objects, id) {
  const object = typeof objects === "function" ? objects(id) : objects.get(id);
  if (isObject(object) || object === undefined || object === null) return object;
  throw wrongType(`entity ${id} needs an object to write into, not ${check.describe(object)}`);
}
