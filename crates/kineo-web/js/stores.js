// Puts numbers into the game's objects. A number that is not whole costs an allocation whenever it is passed to a
// function or returned from one, so these all take the array that holds it.

import { FULL_CHANNEL, OPAQUE_WIDTH, isByteArray, isList, widthOf } from "./kinds.js";
import { Mismatch } from "./errors.js";

/** @typedef {(holder: any, key: string, numbers: Float64Array, at: number) => void} Store */

/**
 * V8 also allocates when a line that has stored under one key stores a number under another, at 16 bytes a time. So each
 * key gets a line of its own while these last. Closures would share theirs, and a page may forbid `new Function`.
 * @type {Store[]}
 */
const UNUSED_STORES = [
  (holder, key, numbers, at) => void (holder[key] = numbers[at]),
  (holder, key, numbers, at) => void (holder[key] = numbers[at]),
  (holder, key, numbers, at) => void (holder[key] = numbers[at]),
  (holder, key, numbers, at) => void (holder[key] = numbers[at]),
  (holder, key, numbers, at) => void (holder[key] = numbers[at]),
  (holder, key, numbers, at) => void (holder[key] = numbers[at]),
  (holder, key, numbers, at) => void (holder[key] = numbers[at]),
  (holder, key, numbers, at) => void (holder[key] = numbers[at]),
  (holder, key, numbers, at) => void (holder[key] = numbers[at]),
  (holder, key, numbers, at) => void (holder[key] = numbers[at]),
  (holder, key, numbers, at) => void (holder[key] = numbers[at]),
  (holder, key, numbers, at) => void (holder[key] = numbers[at]),
  (holder, key, numbers, at) => void (holder[key] = numbers[at]),
  (holder, key, numbers, at) => void (holder[key] = numbers[at]),
  (holder, key, numbers, at) => void (holder[key] = numbers[at]),
  (holder, key, numbers, at) => void (holder[key] = numbers[at]),
];
/** @type {Store} */
const sharedStore = (holder, key, numbers, at) => void (holder[key] = numbers[at]);
/** @type {Map<string, Store>} */
const stores = new Map();

/** @param {any} holder @param {string} key @param {Float64Array} numbers @param {number} at */
export function storeNumber(holder, key, numbers, at) {
  let store = stores.get(key);
  if (!store) {
    store = UNUSED_STORES.pop();
    if (store) stores.set(key, store);
  }
  (store ?? sharedStore)(holder, key, numbers, at);
}

/**
 * Overwrites a vector, rotation or colour, in whichever form the game keeps it.
 * @param {any} target @param {string} kind @param {Float64Array} numbers @param {number} at
 */
export function storeVector(target, kind, numbers, at) {
  if (isList(target)) {
    const width = kind === "colour" && target.length === OPAQUE_WIDTH ? OPAQUE_WIDTH : widthOf(kind);
    if (target.length < width && !Array.isArray(target)) throw tooShort(target.length, width);
    storeFlat(target, 0, kind, numbers, at, width);
  } else if (kind === "vec3" && "z" in target) {
    target.x = numbers[at];
    target.y = numbers[at + 1];
    target.z = numbers[at + 2];
  } else if (kind === "rotation" && (target.isQuaternion || target.isObject3D)) {
    // This calls the change callback once. The setters would call it for three rotations that never were.
    (target.isObject3D ? target.quaternion : target).fromArray(numbers, at);
  } else if ((kind === "rotation" || kind === "vec4") && "w" in target) {
    target.x = numbers[at];
    target.y = numbers[at + 1];
    target.z = numbers[at + 2];
    target.w = numbers[at + 3];
  } else if (kind === "vec2" && "y" in target) {
    target.x = numbers[at];
    target.y = numbers[at + 1];
  } else if (kind === "colour" && "b" in target) {
    target.r = numbers[at];
    target.g = numbers[at + 1];
    target.b = numbers[at + 2];
    if ("a" in target) target.a = numbers[at + 3];
  } else {
    const wanted = kind === "colour" ? "r, g, b" : [..."xyzw"].slice(0, widthOf(kind)).join(", ");
    throw new Mismatch(`its kind is \`${kind}\`, so the object there must be an array, or have ${wanted}`);
  }
}

/**
 * Copies `width` numbers into an array or a typed array.
 * @param {any} target @param {number} to @param {string} kind @param {Float64Array} numbers @param {number} at
 * @param {number} width
 */
export function storeFlat(target, to, kind, numbers, at, width) {
  // Arrays and typed arrays have a loop each, because V8 allocates in one that meets more than four types.
  if (Array.isArray(target)) {
    for (let index = 0; index < width; index++) target[to + index] = numbers[at + index];
  } else if (kind === "colour" && isByteArray(target)) {
    for (let index = 0; index < width; index++) target[to + index] = Math.round(numbers[at + index] * FULL_CHANNEL);
  } else {
    for (let index = 0; index < width; index++) target[to + index] = numbers[at + index];
  }
}

/** @param {number} length @param {number} needed */
export function tooShort(length, needed) {
  return new Mismatch(`it needs room for ${needed} numbers, but the typed array there has ${length}`);
}
