// What each kind of field takes from a game.

import { ENTITY, JSON_TEXT, VEC4, VECTOR } from "./tape.js";
import { bytes, describe, isId } from "./module.js";
import { Mismatch } from "./errors.js";
import { toJson } from "./json.js";

/** @typedef {import("./tape.js").Writer} Writer */

/** @type {Record<string, number | undefined>} */
const WIDTHS = { vec2: 2, vec3: 3, vec4: 4, rotation: 4, colour: 4 };
/** A colour may leave out its alpha. */
export const OPAQUE_WIDTH = 3;
/** A channel in an array of bytes has this value where any other would have 1. */
export const FULL_CHANNEL = 255;

/** The components of the vector that is being written. */
const components = new Float64Array(4);

/** Returns how many numbers a value of this kind takes in a flat array. @param {string} kind */
export const widthOf = (kind) => WIDTHS[kind] ?? 1;

/** @param {unknown} value @returns {value is Record<string, any>} */
export const isObject = (value) => typeof value === "object" && value !== null;

/** The `length` of a three.js vector is a method. @param {any} value @returns {value is ArrayLike<any>} */
export const isList = (value) => isObject(value) && typeof value.length === "number";

/** @param {unknown} value @returns {value is Uint8Array | Uint8ClampedArray} */
export const isByteArray = (value) => value instanceof Uint8Array || value instanceof Uint8ClampedArray;

/** Writes a value that is neither `null` nor `undefined`. @param {Writer} writer @param {string} kind @param {any} value */
export function writeValue(writer, kind, value) {
  switch (kind) {
    case "float":
    case "angle":
      if (typeof value === "number") return writer.number(value);
      break;
    case "text":
      if (typeof value === "string") return writer.text(value);
      break;
    case "bool":
      if (typeof value === "boolean") return writer.flag(value);
      break;
    case "int":
      if (writeInt(writer, value)) return;
      break;
    case "bytes":
      if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return writer.bytes(bytes("it", value));
      break;
    case "entity":
      return writeEntity(writer, value);
    case "any":
      return writer.text(toJson(value), JSON_TEXT);
    case "colour":
      return writeColour(writer, value);
    default:
      return writeVector(writer, kind, value);
  }
  throw new Mismatch(`its kind is \`${kind}\`, but it was given ${describe(value)}`);
}

/**
 * Writes one value from an array in which vectors lie one after another, and bools may be 0 and 1.
 * @param {Writer} writer @param {string} kind @param {ArrayLike<any>} source @param {number} from
 * @param {number} width How many items the value takes.
 * @param {number} stepsPresent What to record for `null`.
 */
export function writeFlat(writer, kind, source, from, width, stepsPresent) {
  if (width > 1) {
    if (!writeComponents(writer, kind, source, from, width)) throw new Mismatch("its array must hold only numbers");
    return;
  }
  const value = source[from];
  if (value === null) writer.absent(stepsPresent);
  else if (value === undefined) throw missing();
  else writeValue(writer, kind, kind === "bool" && (value === 0 || value === 1) ? value === 1 : value);
}

export function missing() {
  return new Mismatch("it is missing; give `null` for a value that is unknown");
}

/**
 * Returns whether it was an int at all. One that is out of range is counted, and recorded as unknown.
 * @param {Writer} writer @param {any} value
 */
export function writeInt(writer, value) {
  const isWide = typeof value === "bigint";
  if (isWide ? BigInt.asIntN(64, value) === value : Number.isSafeInteger(value)) writer.whole(value);
  else if (isWide || (typeof value === "number" && !(Math.abs(value) < 2 ** 53))) writer.number(NaN);
  else return false;
  return true;
}

/** @param {Writer} writer @param {any} value */
function writeEntity(writer, value) {
  const id = isObject(value) ? value.id : value;
  if (isId(id)) return writer.whole(id, ENTITY);
  const wanted = "an id, an object with an `id`, or `null`";
  throw new Mismatch(`its kind is \`entity\`, which takes ${wanted}, but it was given ${describe(value)}`);
}

/** @param {Writer} writer @param {string} kind @param {any} given */
function writeVector(writer, kind, given) {
  // The bones of a three.js skeleton are such objects.
  const value = kind === "rotation" && given.isObject3D ? given.quaternion : given;
  const width = widthOf(kind);
  const isWritten = isList(value)
    ? value.length === width && writeComponents(writer, kind, value, 0, width)
    : gather(value.x, value.y, width > 2 ? value.z : 0, width > 3 ? value.w : 0) &&
      writeComponents(writer, kind, components, 0, width);
  if (isWritten) return;
  throw new Mismatch(`it needs ${width} numbers, in an array or as ${[..."xyzw"].slice(0, width).join(", ")}`);
}

/** @param {Writer} writer @param {any} value */
function writeColour(writer, value) {
  const isWritten = isList(value)
    ? (value.length === OPAQUE_WIDTH || value.length === components.length) &&
      writeComponents(writer, "colour", value, 0, value.length)
    : gather(value.r, value.g, value.b, value.a ?? 1) &&
      writeComponents(writer, "colour", components, 0, components.length);
  if (!isWritten) throw new Mismatch("it needs 3 or 4 numbers, in an array or as r, g, b and perhaps a");
}

/** Fills `components`, if these are all numbers. @param {unknown} x @param {unknown} y @param {unknown} z @param {unknown} w */
function gather(x, y, z, w) {
  if (typeof x !== "number" || typeof y !== "number" || typeof z !== "number" || typeof w !== "number") return false;
  components[0] = x;
  components[1] = y;
  components[2] = z;
  components[3] = w;
  return true;
}

/**
 * Returns whether they were all numbers.
 * @param {Writer} writer @param {string} kind @param {ArrayLike<unknown>} source @param {number} from @param {number} width
 */
function writeComponents(writer, kind, source, from, width) {
  const tag = width === components.length && kind !== "rotation" ? VEC4 : VECTOR;
  if (kind !== "colour" || !isByteArray(source)) return writer.vector(source, from, width, tag);
  for (let channel = 0; channel < width; channel++) components[channel] = source[from + channel] / FULL_CHANNEL;
  return writer.vector(components, 0, width, tag);
}
