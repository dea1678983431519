import { coded, misuse, wrongType } from "./errors.js";
import * as check from "./module.js";
import * as shapes from "./shapes.js";
import { Writer, read, widthOf } from "./tape.js";
import { adopt } from "./replay.js";
import { configTape } from "./config.js";

/**
 * @typedef {import("./types.js").Id} Id
 * @typedef {import("./replay.js").Replay} Replay
 */

/** Says where a value was refused. @param {string} place @param {string} field @param {unknown} cause */
function placed(place, field, cause) {
  return coded(
    "value",
    new TypeError(`${place}: field \`${field}\`: ${/** @type {Error} */ (cause)?.message ?? cause}`, { cause }),
  );
}

/**
 * Records a game in memory, tick by tick, and keeps a rolling window of its last seconds. Times are seconds.
 *
 * A call that throws changes nothing, and the recording stays usable.
 */
export class Recorder {
  /** @type {any} */ #raw;
  #schema;
  #tracks;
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
    this.#schema = shapes.schema(read(this.#raw.schema()));
    this.#tracks = new Map(this.#schema.tracks.map(({ name }, index) => [name, index]));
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

  /** Whether this tick takes a sample of a track. @param {string} track @returns {boolean} */
  isDue(track) {
    const index = this.#tracks.get(track) ?? this.#live.check_track(check.text("a track's name", track));
    return this.#live.is_due(index);
  }

  /**
   * Writes a track's rows, if they are due.
   * @param {string} track @param {(writer: Writer, fields: import("./types.js").Field[]) => void} fill
   */
  #offer(track, fill) {
    if (!this.isDue(track)) return;
    const index = Number(this.#tracks.get(track));
    this.#withWriter((writer) => {
      fill(writer, this.#schema.tracks[index].fields);
      this.#live.record(index, ...writer.parts());
    });
  }

  /** A getter or a generator that calls this recorder gets a tape of its own. @param {(writer: Writer) => void} work */
  #withWriter(work) {
    if (this.#isWriting) return work(new Writer());
    this.#isWriting = true;
    try {
      work(this.#writer.clear());
    } finally {
      this.#isWriting = false;
    }
  }

  /**
   * Records a track's live entities in this tick: objects with an `id`, or pairs of an id and an object, as in a Map.
   * They are looked at only when a sample is due. Leaving one out despawns it.
   *
   * Fields match by name. A vector is an array, a typed array, or has `x`, `y`, `z` (and `w`). `null`, and a number that is
   * not finite or is out of range, are recorded as unknown.
   * @template {{readonly id: Id}} Identified
   * @param {string} track
   * @param {Iterable<Identified | readonly [Id, object]>} entities
   */
  record(track, entities) {
    this.#offer(track, (writer, fields) => {
      for (const entity of /** @type {Iterable<any>} */ (entities)) {
        const isPair = Array.isArray(entity);
        const id = check.id(isPair ? entity[0] : entity?.id);
        const values = isPair ? entity[1] : entity;
        writer.whole(id);
        for (const { name, kind } of fields) {
          try {
            writer.value(kind, values?.[name]);
          } catch (cause) {
            throw placed(`track \`${track}\`, entity ${id}`, name, cause);
          }
        }
      }
    });
  }

  /**
   * Like `record`, from an array or a typed array for each field. Vectors lie one after another: x, y, z, x, y, z. In a
   * column of bools, 0 and 1 will do.
   * @param {string} track @param {ArrayLike<Id>} ids @param {Record<string, ArrayLike<unknown>>} columns
   */
  recordColumns(track, ids, columns) {
    this.#offer(track, (writer, fields) => {
      const sources = fields.map(({ name, kind }) => {
        const [column, width] = [columns[name], widthOf(kind)];
        if (column?.length === width * ids.length) return { name, kind, column, width };
        throw placed(
          `track \`${track}\``,
          name,
          `${ids.length} ids need a column of ${width * ids.length}, not ${column?.length ?? "none"}`,
        );
      });
      for (let row = 0; row < ids.length; row++) {
        writer.whole(check.id(ids[row]));
        for (const { name, kind, column, width } of sources) {
          try {
            const value = column[row];
            if (width === 1) writer.value(kind, kind === "bool" && (value === 0 || value === 1) ? value === 1 : value);
            else if (!writer.vector(column, width, row * width)) throw wrongType("its column must hold numbers");
          } catch (cause) {
            throw placed(`track \`${track}\`, entity ${ids[row]}`, name, cause);
          }
        }
      }
    });
  }

  /**
   * Logs an event. Only a kind with fields needs declaring.
   * @param {string} kind @param {readonly Id[]} [entities] @param {object} [fields]
   * @param {number} [time] By default that of the current tick. At most 60 s after that tick or the last event.
   */
  event(kind, entities = [], fields = {}, time = this.#now) {
    if (time === undefined) throw misuse("there is no tick yet; call `tick` first");
    const declared = this.#schema.events.find(({ name }) => name === check.text("a kind of event", kind));
    if (!declared && Object.keys(fields).length)
      throw misuse(`an event with fields must be declared, and \`${kind}\` is not`);
    this.#withWriter((writer) => {
      const ids = Array.from(entities, check.id);
      if (ids.length !== entities.length) throw wrongType("an event's entities must be an array of ids");
      ids.forEach((id) => writer.whole(id));
      for (const field of declared?.fields ?? []) {
        try {
          writer.value(field.kind, Reflect.get(fields, field.name));
        } catch (cause) {
          throw placed(`event \`${kind}\``, field.name, cause);
        }
      }
      this.#live.event(
        check.number("a time", time),
        check.text("a kind of event", kind),
        ids.length,
        ...writer.parts(),
      );
    });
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
