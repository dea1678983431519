// Loading the WebAssembly, and keeping from it whatever is not of the type that it expects.

import { coded, misuse, wrongType } from "./errors.js";
import load, * as raw from "../wasm/kineo.js";

/** @type {Promise<void> | undefined} */
let loading;
/** @type {WebAssembly.Memory | undefined} */
let memory;

/** Views of all the module's memory. @typedef {{words: Uint32Array, numbers: Float64Array, bytes: Uint8Array}} Memory */

/** @type {Memory} */
let views = viewsOf(new ArrayBuffer(0));

/**
 * Loads the WebAssembly. Await it once before anything else; further calls cost nothing.
 * @param {string | URL | BufferSource | WebAssembly.Module} [source] By default, the file beside this package.
 * @returns {Promise<void>}
 */
export function init(source) {
  const start = async () => {
    const place = source ?? new URL("../wasm/kineo_bg.wasm", import.meta.url);
    // Node cannot fetch a file, and a plain import of its `fs` would upset bundlers.
    const files =
      place instanceof URL &&
      place.protocol === "file:" &&
      Reflect.get(globalThis, "process")?.getBuiltinModule?.("fs");
    // Node takes longer to set up its `Request` and `Response`, which `load` looks for, than to compile the module.
    ({ memory } = files ? raw.initSync({ module: files.readFileSync(place) }) : await load({ module_or_path: place }));
  };
  return (loading ??= start().catch((cause) => {
    loading = undefined;
    throw coded("io", new Error(`Kineo's WebAssembly did not load: ${cause?.message ?? cause}`, { cause }));
  }));
}

/** @returns {any} */
export function wasm() {
  if (!memory) throw misuse("Kineo is not loaded yet; `await init()` first");
  return raw;
}

/** @param {ArrayBuffer} buffer @returns {Memory} */
function viewsOf(buffer) {
  return { words: new Uint32Array(buffer), numbers: new Float64Array(buffer), bytes: new Uint8Array(buffer) };
}

/** The views last until the next call into the module, since they go empty when its memory grows. @returns {Memory} */
export function memoryViews() {
  if (memory && views.bytes.length === 0) views = viewsOf(memory.buffer);
  return views;
}

/** @param {unknown} value */
export function describe(value) {
  if (typeof value === "string") return "text";
  if (typeof value === "function" || typeof value === "symbol") return `a ${typeof value}`;
  return typeof value === "object" && value ? "an object" : String(value);
}

/** @param {string} what @param {unknown} value @returns {string} */
export function text(what, value) {
  if (typeof value !== "string") throw wrongType(`${what} must be text, not ${describe(value)}`);
  return value;
}

/** @param {string} what @param {unknown} value @returns {number} */
export function number(what, value) {
  if (typeof value !== "number" || Number.isNaN(value))
    throw wrongType(`${what} must be a number, not ${describe(value)}`);
  return value;
}

/** @param {string} what @param {unknown} value @returns {Uint8Array} */
export function bytes(what, value) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  throw wrongType(`${what} must be a Uint8Array or an ArrayBuffer, not ${describe(value)}`);
}

/** @param {unknown} value @returns {value is number | bigint} */
export function isId(value) {
  if (typeof value === "number") return Number.isSafeInteger(value) && value >= 0;
  return typeof value === "bigint" && BigInt.asUintN(64, value) === value;
}

/** @param {unknown} value @returns {number | bigint} */
export function id(value) {
  if (isId(value)) return value;
  throw wrongType(`an id must be a whole number from 0, or a bigint below 2^64, not ${describe(value)}`);
}

/** Refuses a misspelt option, which would otherwise be ignored. @param {object} rest What is left of the options. */
export function noMore(rest) {
  for (const name in rest) throw wrongType(`there is no option \`${name}\``);
}
