// Values cross to and from WebAssembly as one array of numbers and one of bytes. `src/tape.rs` is the other half, and
// says what follows each tag.

import { fromJson } from "./json.js";

export const NULL = 0;
export const FALSE = 1;
export const TRUE = 2;
export const NUMBER = 3;
export const WHOLE = 4;
export const TEXT = 5;
export const BYTES = 6;
export const VECTOR = 7;
export const LIST = 8;
export const END = 9;
export const JSON_TEXT = 10;
export const ABSENT = 11;
export const WITHHELD = 12;
export const ENTITY = 13;
export const VEC4 = 14;

const HALF = 2 ** 32;
/** No value takes more numbers: a tag, a count and four components. */
const LONGEST_VALUE = 6;
const encoder = new TextEncoder();
export const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Writer {
  #numbers = new Float64Array(256);
  #bytes = new Uint8Array(256);
  #count = 0;
  #size = 0;

  clear() {
    this.#count = this.#size = 0;
    return this;
  }

  /** The two arguments that WebAssembly takes. */
  parts() {
    return [this.#numbers.subarray(0, this.#count), this.#bytes.subarray(0, this.#size)];
  }

  /** Starts a value, with room for its numbers. @param {number} tag */
  #start(tag) {
    if (this.#count + LONGEST_VALUE > this.#numbers.length) {
      const old = this.#numbers;
      (this.#numbers = new Float64Array(2 * old.length)).set(old);
    }
    this.#numbers[this.#count++] = tag;
  }

  /** @param {number} tag @param {number} size */
  #blob(tag, size) {
    this.#start(tag);
    this.#numbers[this.#count++] = size;
    this.#size += size;
  }

  /** @param {number} size */
  #reserve(size) {
    if (this.#size + size <= this.#bytes.length) return;
    const old = this.#bytes;
    (this.#bytes = new Uint8Array(2 * old.length + size)).set(old);
  }

  unknown() {
    this.#start(NULL);
  }

  /** An unknown value. @param {number} stepsPresent How many steps on the way to its field exist. */
  absent(stepsPresent) {
    this.#start(ABSENT);
    this.#numbers[this.#count++] = stepsPresent;
  }

  /** @param {boolean} value */
  flag(value) {
    this.#start(value ? TRUE : FALSE);
  }

  /** @param {number} value */
  number(value) {
    this.#start(NUMBER);
    this.#numbers[this.#count++] = value;
  }

  /** An int or an id. @param {number | bigint} value @param {typeof WHOLE | typeof ENTITY} [tag] */
  whole(value, tag = WHOLE) {
    this.#start(tag);
    const isWide = typeof value === "bigint";
    this.#numbers[this.#count++] = isWide ? Number(BigInt.asIntN(32, value >> 32n)) : Math.floor(value / HALF);
    this.#numbers[this.#count++] = isWide ? Number(BigInt.asUintN(32, value)) : value >>> 0;
  }

  /** @param {string} value @param {typeof TEXT | typeof JSON_TEXT} [tag] */
  text(value, tag = TEXT) {
    this.#reserve(3 * value.length);
    // For the short names that games record, a loop is far quicker than the encoder.
    let at = 0;
    for (let code; at < value.length && (code = value.charCodeAt(at)) < 128; at++) this.#bytes[this.#size + at] = code;
    this.#blob(tag, at === value.length ? at : encoder.encodeInto(value, this.#bytes.subarray(this.#size)).written);
  }

  /** @param {Uint8Array} value */
  bytes(value) {
    this.#reserve(value.length);
    this.#bytes.set(value, this.#size);
    this.#blob(BYTES, value.length);
  }

  /**
   * Returns whether they were all numbers.
   * @param {ArrayLike<unknown>} source @param {number} from @param {number} length
   * @param {typeof VECTOR | typeof VEC4} tag
   */
  vector(source, from, length, tag) {
    this.#start(tag);
    this.#numbers[this.#count++] = length;
    for (let at = from; at < from + length; at++) {
      const part = source[at];
      if (typeof part !== "number") return false;
      this.#numbers[this.#count++] = part;
    }
    return true;
  }
}

/** Takes the values from a tape, one after another. */
export class Reader {
  /** Where the next value starts among the numbers. */
  at = 0;
  /** Where the next blob starts among the bytes. */
  offset = 0;

  /** @param {Float64Array} numbers @param {Uint8Array} bytes */
  constructor(numbers = new Float64Array(), bytes = new Uint8Array()) {
    this.numbers = numbers;
    this.bytes = bytes;
  }

  /** Starts on a tape from WebAssembly, which this frees. @param {RawTape} tape */
  static of(tape) {
    return new Reader(tape.numbers(), tape.bytes());
  }

  /**
   * Starts on a copy of a tape that stays in the module. Even a view of just that tape would be an allocation.
   * @param {import("./module.js").Memory} memory
   * @param {number} address That of the four words of `Tape::location`.
   */
  load({ words, numbers, bytes }, address) {
    const location = address / words.BYTES_PER_ELEMENT;
    const firstNumber = words[location] / numbers.BYTES_PER_ELEMENT;
    const count = words[location + 1];
    const firstByte = words[location + 2];
    const size = words[location + 3];

    if (count > this.numbers.length) this.numbers = new Float64Array(2 * count);
    if (size > this.bytes.length) this.bytes = new Uint8Array(2 * size);
    for (let at = 0; at < count; at++) this.numbers[at] = numbers[firstNumber + at];
    for (let at = 0; at < size; at++) this.bytes[at] = bytes[firstByte + at];
    this.at = this.offset = 0;
  }

  /** Steps into the list that comes next. */
  enter() {
    this.at++;
  }

  /** Steps out of a list that has been read to its end. */
  leave() {
    this.at++;
  }

  /** Returns whether the current list has another item. If not, this steps out of it. */
  hasMore() {
    if (this.numbers[this.at] !== END) return true;
    this.at++;
    return false;
  }

  /** Passes over a value that is no list. */
  skip() {
    const tag = this.numbers[this.at++];
    if (tag === VECTOR) this.at += 1 + (this.numbers[this.at] | 0);
    else if (tag === WHOLE) this.at += 2;
    else if (tag === NUMBER || tag === ABSENT) this.at += 1;
    else if (tag === TEXT || tag === BYTES || tag === JSON_TEXT) this.offset += this.numbers[this.at++] | 0;
  }

  /** @returns {any} */
  next() {
    const { at, offset } = this;
    if (this.numbers[at] !== LIST) {
      this.skip();
      return this.valueAt(at, offset);
    }
    const items = [];
    this.enter();
    while (this.hasMore()) items.push(this.next());
    return items;
  }

  /** Returns a value that is no list. @param {number} at @param {number} offset @returns {any} */
  valueAt(at, offset) {
    const { numbers, bytes } = this;
    switch (numbers[at]) {
      case FALSE:
        return false;
      case TRUE:
        return true;
      case NUMBER:
        return numbers[at + 1];
      case WHOLE:
        return wholeAt(numbers, at + 1);
      case VECTOR:
        return copyOf(numbers, at + 2, numbers[at + 1]);
      case TEXT:
        return decoder.decode(bytes.subarray(offset, offset + numbers[at + 1]));
      case JSON_TEXT:
        return fromJson(decoder.decode(bytes.subarray(offset, offset + numbers[at + 1])));
      case BYTES:
        return bytes.slice(offset, offset + numbers[at + 1]);
      default:
        return null;
    }
  }
}

/** @param {Float64Array} numbers @param {number} at */
function wholeAt(numbers, at) {
  const high = numbers[at];
  const low = numbers[at + 1];
  const whole = high * HALF + low;
  return Number.isSafeInteger(whole) ? whole : (BigInt(high) << 32n) + BigInt(low);
}

/** @param {Float64Array} numbers @param {number} from @param {number} length */
function copyOf(numbers, from, length) {
  const copy = [];
  for (let at = from; at < from + length; at++) copy.push(numbers[at]);
  return copy;
}

/** @typedef {{numbers(): Float64Array, bytes(): Uint8Array}} RawTape */

/** Returns the value on a tape from WebAssembly, which this frees. @param {RawTape} tape @returns {any} */
export function read(tape) {
  return Reader.of(tape).next();
}
