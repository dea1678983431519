import { misuse, notGlobal, wrongType } from "./errors.js";
import * as check from "./module.js";
import * as shapes from "./shapes.js";
import { Writer, read } from "./tape.js";
import { Binding } from "./binding.js";
import { adviseDeclaring } from "./advice.js";
import { tagOf } from "./events.js";
import { adopt } from "./replay.js";
import { configTape } from "./config.js";

/**
 * @typedef {import("./types.js").Id} Id
 * @typedef {import("./replay.js").Replay} Replay
 */

/** The id of the one row of a global track. */
const GLOBAL_ID = 0;

/**
 * Records a game in memory, tick by tick, and keeps a rolling window of its last seconds. Times are seconds.
 *
 * A call that throws changes nothing, and the recording stays usable.
 */
export class Recorder {
  /** @type {any} */ #raw;
  #tracks;
  #events;
  #writer = new Writer();
  #isWriting = false;
  /** @type {number | undefined} */ #now;
  /** Each hands over a clip if that is ready. @type {(() => boolean)[]} */ #waiting = [];

  /**
   * @param {import("./types.js").Config} config
   * @param {{windowOnly?: boolean}} [options] With `windowOnly`, nothing but the rolling window is kept.
   */
  constructor(config, { windowOnly = false, ...rest } = {}) {
    check.noMore(rest);
    this.#raw = new (check.wasm().Recorder)(!!windowOnly, ...configTape(config));
    const { tracks, events } = shapes.schema(read(this.#raw.schema()));
    this.#tracks = new Map(
      tracks.map(({ name, global, fields }, index) => {
        return [name, { index, global, binding: new Binding(`track \`${name}\``, fields) }];
      }),
    );
    this.#events = new Map(events.map(({ name, fields }) => [name, new Binding(`event \`${name}\``, fields)]));
  }

  get #live() {
    if (!this.#raw) throw misuse("the recorder is finished");
    return this.#raw;
  }

  /** Commits the last tick, and starts one at this time on the game's clock. @param {number} time */
  tick(time) {
    this.#live.tick(check.number("a time", time));
    this.#now = time;
    if (this.#waiting.length) this.#waiting = this.#waiting.filter((deliver) => !deliver());
  }

  /**
   * Whether this tick takes a sample of a track. One with `sample_on`, `sample_on_change` or a parent must see every tick,
   * so it is always due.
   * @param {string} track @returns {boolean}
   */
  isDue(track) {
    return this.#live.is_due(this.#track(track).index);
  }

  /** @param {string} name @returns {{index: number, global?: boolean, binding: Binding}} */
  #track(name) {
    return this.#tracks.get(name) ?? this.#live.check_track(check.text("a track's name", name));
  }

  /** Writes a track's rows. @param {string} track @param {(writer: Writer, binding: Binding) => void} fill */
  #offer(track, fill) {
    const { index, binding } = this.#track(track);
    const [numbers, bytes] = this.#write(track, binding, fill);
    this.#live.record(index, numbers, bytes);
  }

  /**
   * Returns the tape that `fill` writes, once the recording has any paths that it found.
   * @param {string} name That of the track or the kind of event.
   * @param {Binding} binding @param {(writer: Writer, binding: Binding) => void} fill
   */
  #write(name, binding, fill) {
    // A getter or a generator that calls this recorder gets a tape of its own.
    const wasWriting = this.#isWriting;
    const writer = wasWriting ? new Writer() : this.#writer.clear();
    this.#isWriting = true;
    try {
      fill(writer, binding);
      binding.storeNewSteps(name, this.#live);
      return writer.parts();
    } catch (error) {
      binding.forgetNewSteps();
      throw error;
    } finally {
      this.#isWriting = wasWriting;
    }
  }

  /**
   * Records a track's live entities in this tick: objects with an `id`, or pairs of an id and an object, as in a Map.
   * They are looked at only when a sample is due. Leaving one out despawns it.
   *
   * Fields match by name, or by a path such as `health.current`. A vector is an array, a typed array, or has `x`, `y`, `z`
   * (and `w`), and a colour may have `r`, `g`, `b` (and `a`). So three.js objects will do as they are. `null`, and a
   * number that is not finite or is out of range, are recorded as unknown.
   * @template {{readonly id: Id}} Identified
   * @param {string} track
   * @param {Iterable<Identified | readonly [Id, object]>} entities
   */
  record(track, entities) {
    const { index, global } = this.#track(track);
    if (global) throw misuse(`track \`${track}\` is global; record it with \`recordGlobal\``);
    if (this.#live.is_due(index)) this.#offer(track, (writer, binding) => binding.writeEntities(writer, entities));
  }

  /** Records the one value of a global track, such as the score. @param {string} track @param {unknown} value */
  recordGlobal(track, value) {
    if (!this.#track(track).global) throw notGlobal(track);
    if (!this.isDue(track)) return;
    this.#offer(track, (writer, binding) => {
      writer.whole(GLOBAL_ID);
      binding.writeRow(writer, value);
    });
  }

  /**
   * Like `record`, from an array or a typed array for each field. Vectors lie one after another: x, y, z, x, y, z. So do
   * the elements of a list, of which each entity has its full `count`. In a column of bools, 0 and 1 will do.
   * @param {string} track @param {ArrayLike<Id>} ids @param {Record<string, ArrayLike<unknown>>} columns
   */
  recordColumns(track, ids, columns) {
    if (this.isDue(track)) this.#offer(track, (writer, binding) => binding.writeColumns(writer, ids, columns));
  }

  /**
   * Logs one of the game's own events. Its kind is its `type`, or else its `kind`. The entities that it involves are those
   * in its `entity` fields.
   * @template {{readonly type: string} | {readonly kind: string}} GameEvent
   * @param {GameEvent} event
   * @param {number} [time] As for `event`.
   */
  log(event, time) {
    const tag = tagOf(event, this.#events);
    const { [tag]: kind, ...members } = /** @type {any} */ (event);
    this.event(kind, [], this.#events.has(kind) ? event : members, time);
  }

  /**
   * Logs an event. Only a kind with fields needs declaring.
   * @param {string} kind
   * @param {readonly Id[]} [entities] If there are none, they are those in its `entity` fields.
   * @param {object} [fields]
   * @param {number} [time] By default that of the current tick. It may be `late_event_seconds` before that tick, and at
   *   most 60 s after that tick or the last event.
   */
  event(kind, entities = [], fields = {}, time = this.#now) {
    if (time === undefined) throw misuse("there is no tick yet; call `tick` first");
    check.number("a time", time);
    const declared = this.#events.get(check.text("a kind of event", kind));
    if (!declared && Object.keys(fields).length) {
      const advice = adviseDeclaring(kind, fields);
      throw misuse(`an event with fields must be declared, and \`${kind}\` is not${advice && ` (${advice})`}`);
    }
    const ids = Array.from(entities, check.id);
    if (ids.length !== entities.length) throw wrongType("an event's entities must be an array of ids");

    const tape = this.#write(kind, declared ?? new Binding(kind, []), (writer, binding) => {
      for (const id of ids) writer.whole(id);
      binding.writeRow(writer, fields);
    });
    this.#live.event(time, kind, ids.length, ...tape);
  }

  /** Starts a chapter, such as a round, with this tick. Any that is open ends just before it. @param {string} name */
  chapter(name) {
    this.#live.chapter(check.text("a chapter's name", name));
  }

  /** Makes this tick the last of the open chapter, if there is one. */
  endChapter() {
    this.#live.end_chapter();
  }

  /** Takes a sample of every track whatever its rate, as for the moment of a kill. */
  forceSample() {
    this.#live.force_sample();
  }

  /** Says that an entity has jumped, so playback must not glide. @param {Id} id */
  cut(id) {
    this.#live.cut(BigInt(check.id(id)));
  }

  /** Says that an id names a new lifetime. @param {Id} id */
  respawn(id) {
    this.#live.respawn(BigInt(check.id(id)));
  }

  /** How many values were not finite or out of range. @returns {number} */
  get unknownValues() {
    return this.#live.unknown_values();
  }

  /** Names an entity. Its account becomes a participant. @param {Id} id @param {string} name @param {string} [account] */
  label(id, name, account) {
    this.#live.label(
      BigInt(check.id(id)),
      check.text("a name", name),
      account === undefined ? account : check.text("an account", account),
    );
  }

  /** Sets keys of the metadata. Stores look for `map`, `date` and `score`. @param {Record<string, string | number | Date>} values */
  setMetadata(values) {
    const texts = Object.entries(values).map(([key, value]) => [
      key,
      value instanceof Date ? value.toISOString() : String(value),
    ]);
    texts.forEach(([key, value]) => this.#live.set_metadata(key, value));
  }

  /** @param {string} tag */
  addTag(tag) {
    this.#live.add_tag(check.text("a tag", tag));
  }

  /** @param {string} account */
  addParticipant(account) {
    this.#live.add_participant(check.text("an account", account));
  }

  /** Attaches a file, such as `level.json`. @param {string} name @param {string | Uint8Array | ArrayBuffer} content */
  attach(name, content) {
    const bytes =
      typeof content === "string" ? new TextEncoder().encode(content) : check.bytes("an attachment", content);
    this.#live.attach(check.text("an attachment's name", name), bytes);
  }

  /** The last seconds of the rolling window, as for a killcam. Recording goes on. @param {number} seconds @returns {Replay} */
  last(seconds) {
    return adopt(this.#live.last(check.number("a length of time", seconds)));
  }

  /**
   * From some seconds before this tick until some after it. It comes once the recording has passed that, or has finished.
   * @param {number} before @param {number} after @returns {Promise<Replay>}
   */
  clip(before, after) {
    const clip = this.#live.clip(check.number("a length of time", before), check.number("a length of time", after));
    return new Promise((resolve) => {
      this.#waiting.push(() => {
        const replay = clip.ready();
        if (!replay) return false;
        clip.free();
        resolve(adopt(replay));
        return true;
      });
    });
  }

  /** Gives every clip that is waiting now, as far as it has been recorded. Call it when the game pauses. */
  completeClips() {
    this.#live.complete_clips();
    this.#waiting = this.#waiting.filter((deliver) => !deliver());
  }

  /** Ends the recording, frees its memory, and gives the file; with `windowOnly`, no bytes. @returns {Uint8Array<ArrayBuffer>} */
  finish() {
    const raw = this.#live;
    this.#raw = undefined;
    try {
      return raw.finish();
    } finally {
      this.#waiting.splice(0).forEach((deliver) => deliver());
    }
  }
}
