// Loading the WebAssembly, and keeping from it whatever is not of the type that it expects.

import { coded, misuse, wrongType } from "./errors.js";
import load, * as raw from "../wasm/kineo.js";

/** @type {Promise<void> | undefined} */
let loading;
let isLoaded = false;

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
    await load({ module_or_path: files ? files.readFileSync(place) : place });
    isLoaded = true;
  };
  return (loading ??= start().catch((cause) => {
    loading = undefined;
    throw coded("io", new Error(`Kineo's WebAssembly did not load: ${cause?.message ?? cause}`, { cause }));
  }));
}

/** @returns {any} */
export function wasm() {
  if (!isLoaded) throw misuse("Kineo is not loaded yet; `await init()` first");
  return raw;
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

/** @param {unknown} value @returns {number | bigint} */
export function id(value) {
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= 0) return value;
  if (typeof value === "bigint" && BigInt.asUintN(64, value) === value) return value;
  throw wrongType(`an id must be a whole number from 0, or a bigint below 2^64, not ${describe(value)}`);
}

/** Refuses a misspelt option, which would otherwise be ignored. @param {object} rest What is left of the options. */
export function noMore(rest) {
  for (const name in rest) throw wrongType(`there is no option \`${name}\``);
}
