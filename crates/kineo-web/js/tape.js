// Values cross to and from WebAssembly as one array of numbers and one of bytes. `src/tape.rs` is the other half.

import { wrongType } from "./errors.js";
import { bytes, describe } from "./module.js";

const [NULL, FALSE, TRUE, NUMBER, WHOLE, TEXT, BYTES, VECTOR, LIST, END] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const HALF = 2 ** 32;
/** @type {Record<string, number | undefined>} */
const LENGTHS = { vec2: 2, vec3: 3, rotation: 4 };
const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];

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
    if (this.#count + 6 > this.#numbers.length) {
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

  /** An int or an id. @param {number | bigint} value */
  whole(value) {
    this.#start(WHOLE);
    const isWide = typeof value === "bigint";
    this.#numbers[this.#count++] = isWide ? Number(BigInt.asIntN(32, value >> 32n)) : Math.floor(value / HALF);
    this.#numbers[this.#count++] = isWide ? Number(BigInt.asUintN(32, value)) : value >>> 0;
  }

  /** @param {string} value */
  text(value) {
    this.#reserve(3 * value.length);
    // For the short names that games record, a loop is far quicker than the encoder.
    let at = 0;
    for (let code; at < value.length && (code = value.charCodeAt(at)) < 128; at++) this.#bytes[this.#size + at] = code;
    this.#blob(TEXT, at === value.length ? at : encoder.encodeInto(value, this.#bytes.subarray(this.#size)).written);
  }

  /** @param {number} value */
  #number(value) {
    this.#start(NUMBER);
    this.#numbers[this.#count++] = value;
  }

  /** Gives whether they were all numbers. @param {ArrayLike<any>} source @param {number} length @param {number} from */
  vector(source, length, from) {
    this.#start(VECTOR);
    this.#numbers[this.#count++] = length;
    for (let at = from; at < from + length; at++) {
      if (typeof source[at] !== "number") return false;
      this.#numbers[this.#count++] = source[at];
    }
    return true;
  }

  /** @param {any} value @param {number} length */
  #wholeVector(value, length) {
    const parts = value.length === undefined ? [value.x, value.y, value.z, value.w] : value.length === length && value;
    if (parts && this.vector(parts, length, 0)) return;
    throw wrongType(`it needs ${length} numbers, in an array or as ${[..."xyzw"].slice(0, length).join(", ")}`);
  }

  /** One that is out of range is counted, and recorded as unknown. Gives whether it was an int at all. @param {any} value */
  #int(value) {
    const isWide = typeof value === "bigint";
    if (isWide ? BigInt.asIntN(64, value) === value : Number.isSafeInteger(value)) this.whole(value);
    else if (isWide || (typeof value === "number" && !(Math.abs(value) < 2 ** 53))) this.#number(NaN);
    else return false;
    return true;
  }

  /** @param {Uint8Array} value */
  #raw(value) {
    this.#reserve(value.length);
    this.#bytes.set(value, this.#size);
    this.#blob(BYTES, value.length);
  }

  /** A value of a field of this kind. @param {string} kind @param {any} value */
  value(kind, value) {
    if (value === null) return this.#start(NULL);
    if (value === undefined) throw wrongType("it is missing; give `null` for a value that is unknown");
    if (kind === "vec3") return this.#wholeVector(value, 3);
    if ((kind === "angle" || kind === "float") && typeof value === "number") return this.#number(value);
    if (kind === "text" && typeof value === "string") return this.text(value);
    if (kind === "int" && this.#int(value)) return;
    if (kind === "bool" && typeof value === "boolean") return this.#start(value ? TRUE : FALSE);
    if (kind === "vec2" || kind === "rotation") return this.#wholeVector(value, widthOf(kind));
    if (kind === "bytes") return this.#raw(bytes("it", value));
    throw wrongType(`its kind is \`${kind}\`, but it was given ${describe(value)}`);
  }
}

/** How many numbers a value of this kind takes in a column. @param {string} kind */
export const widthOf = (kind) => LENGTHS[kind] ?? 1;

/**
 * The value on a tape from WebAssembly, which this frees.
 * @param {{numbers(): Float64Array, bytes(): Uint8Array}} tape
 * @returns {any}
 */
export function read(tape) {
  const [numbers, bytes] = [tape.numbers(), tape.bytes()];
  let [at, offset] = [0, 0];
  const blob = () => bytes.subarray(offset, (offset += numbers[at++]));
  /** @returns {unknown} */
  const next = () => {
    const tag = numbers[at++];
    if (tag === NUMBER) return numbers[at++];
    if (tag === TEXT) return decoder.decode(blob());
    if (tag === BYTES) return blob().slice();
    if (tag === WHOLE) {
      const [high, low] = [numbers[at++], numbers[at++]];
      return Number.isSafeInteger(high * HALF + low) ? high * HALF + low : (BigInt(high) << 32n) + BigInt(low);
    }
    if (tag !== VECTOR && tag !== LIST) return tag === NULL ? null : tag === TRUE;
    const items = [];
    if (tag === VECTOR) for (let count = numbers[at++]; count > 0; count--) items.push(numbers[at++]);
    else while (numbers[at] !== END) items.push(next());
    at += tag === LIST ? 1 : 0;
    return items;
  };
  return next();
}
