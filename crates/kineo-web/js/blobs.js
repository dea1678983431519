// Remembers the text that playback has decoded, so that a value that does not change costs no allocation.

import { decoder } from "./tape.js";
import { fromJson } from "./json.js";
import { isObject } from "./kinds.js";

/** Everything is forgotten beyond about this many bytes. */
const MOST_BYTES = 4 << 20;
/** What an entry is taken to cost, besides its text. */
const ENTRY_BYTES = 256;
/** The parameters of FNV-1a. */
const HASH_START = 0x811c9dc5 | 0;
const HASH_PRIME = 0x01000193;
/** Engines keep a number this small without allocating. */
const SMALL_INTEGER = 2 ** 30 - 1;

/** @typedef {{bytes: Uint8Array, text: string, primitive: unknown}} Entry */

export class Blobs {
  /** By a hash of the bytes. @type {Map<number, Entry>} */
  #entries = new Map();
  #size = 0;
  /** The JSON that each object was parsed from. @type {WeakMap<object, string>} */
  #sources = new WeakMap();

  /** @param {Uint8Array} bytes @param {number} from @param {number} size @returns {string} */
  text(bytes, from, size) {
    return this.#find(bytes, from, size).text;
  }

  /**
   * Returns the value of an `any` field. That is `old` if it came from the same JSON. No two callers get the same object.
   * A Set stays a Set.
   * @param {Uint8Array} bytes @param {number} from @param {number} size @param {unknown} old @returns {unknown}
   */
  json(bytes, from, size, old) {
    const entry = this.#find(bytes, from, size);
    if (entry.primitive !== undefined) return entry.primitive;
    if (isObject(old) && this.#sources.get(old) === entry.text) return old;

    const parsed = fromJson(entry.text);
    const value = old instanceof Set && Array.isArray(parsed) ? new Set(parsed) : parsed;
    if (isObject(value)) this.#sources.set(value, entry.text);
    else entry.primitive = value;
    return value;
  }

  /** @param {Uint8Array} bytes @param {number} from @param {number} size @returns {Entry} */
  #find(bytes, from, size) {
    let hash = HASH_START;
    for (let at = from; at < from + size; at++) hash = Math.imul(hash ^ bytes[at], HASH_PRIME);
    hash &= SMALL_INTEGER;
    const known = this.#entries.get(hash);
    if (known && isSame(known.bytes, bytes, from, size)) return known;

    if (this.#size > MOST_BYTES) {
      this.#entries.clear();
      this.#size = 0;
    }
    const own = bytes.slice(from, from + size);
    const entry = { bytes: own, text: decoder.decode(own), primitive: undefined };
    this.#entries.set(hash, entry);
    this.#size += ENTRY_BYTES + size;
    return entry;
  }
}

/** @param {Uint8Array} known @param {Uint8Array} bytes @param {number} from @param {number} size */
export function isSame(known, bytes, from, size) {
  if (known.length !== size) return false;
  for (let at = 0; at < size; at++) if (known[at] !== bytes[from + at]) return false;
  return true;
}
