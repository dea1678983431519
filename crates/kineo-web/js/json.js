// The JSON of an `any` field, as `docs/format.md` specifies it.

import { Mismatch, coded } from "./errors.js";

/** Rust reads no deeper. This also ends a value that contains itself. */
const DEEPEST = 64;
/** Text, which must be passed over, or a number. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
/** `JSON.parse` alone would round a long integer, and would not know the special keys. */
const NEEDS_CARE = /\d{16}|"\$/;

/** @param {unknown} value */
const isData = (value) => value !== undefined && typeof value !== "function" && typeof value !== "symbol";
/** @param {unknown} key */
const isSpecial = (key) => typeof key === "string" && key.startsWith("$");

/**
 * Like `JSON.stringify`, but it keeps Maps, bigints and numbers that are not finite, and lists the items of a Set or a
 * typed array.
 * @param {any} value @returns {string}
 */
export function toJson(value) {
  if (!isData(value)) throw new Mismatch(`its kind is \`any\`, which takes data, but it was given a ${typeof value}`);
  return write(value, 0);
}

/** @param {any} given @param {number} depth @returns {string} */
function write(given, depth) {
  if (depth > DEEPEST) throw new Mismatch(`it contains itself, or is nested more than ${DEEPEST} deep`);
  if (given?.isObject3D) throw new Mismatch("it holds a three.js object, which only an `entity` field can refer to");
  const value = typeof given?.toJSON === "function" ? given.toJSON() : given;
  if (!isData(value) || value === null) return "null";
  if (typeof value === "number") return writeNumber(value);
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "object") return JSON.stringify(value);

  if (Array.isArray(value) || value instanceof Set || ArrayBuffer.isView(value)) {
    const items = Array.from(/** @type {Iterable<unknown>} */ (value), (item) => write(item, depth + 1));
    return `[${items.join()}]`;
  }
  const entries = value instanceof Map ? [...value] : Object.entries(value).filter(([, member]) => isData(member));
  if (value instanceof Map || entries.some(([key]) => isSpecial(key))) {
    const pairs = entries.map(([key, member]) => `[${write(key, depth + 1)},${write(member, depth + 1)}]`);
    return `{"$map":[${pairs.join()}]}`;
  }
  const members = entries.map(([key, member]) => `${JSON.stringify(key)}:${write(member, depth + 1)}`);
  return `{${members.join()}}`;
}

/** @param {number} number */
function writeNumber(number) {
  if (!Number.isFinite(number)) return `{"$float":"${number}"}`;
  if (Object.is(number, -0)) return "-0.0";
  // As bare digits it would come back as a bigint.
  return Math.abs(number) > Number.MAX_SAFE_INTEGER ? number.toExponential() : String(number);
}

/** @param {string} json @returns {unknown} */
export function fromJson(json) {
  try {
    return NEEDS_CARE.test(json) ? JSON.parse(json.replace(TOKEN, markLongInteger), revive) : JSON.parse(json);
  } catch (cause) {
    throw coded("damaged", new Error("an `any` field holds text that is not its JSON", { cause }));
  }
}

/** @param {string} token */
function markLongInteger(token) {
  const isLong = /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
  return isLong ? `{"$bigint":"${token}"}` : token;
}

/** @param {string} _key @param {any} value */
function revive(_key, value) {
  const keys = typeof value === "object" && value !== null && !Array.isArray(value) ? Object.keys(value) : [];
  switch (keys.length === 1 && keys[0]) {
    case "$bigint":
      return BigInt(value.$bigint);
    case "$float":
      return Number(value.$float);
    case "$some":
      return value.$some;
    case "$map":
      return fromPairs(value.$map);
    default:
      return value;
  }
}

/** An object is stored as pairs only if one of its keys looks special. @param {[unknown, unknown][]} pairs */
function fromPairs(pairs) {
  const wasObject = pairs.every(([key]) => typeof key === "string") && pairs.some(([key]) => isSpecial(key));
  return wasObject ? Object.fromEntries(pairs) : new Map(pairs);
}
