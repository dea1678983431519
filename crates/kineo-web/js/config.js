// A config, for `src/config.rs` to judge.

import { coded, wrongType } from "./errors.js";
import { Writer } from "./tape.js";
import { describe } from "./module.js";
import { parse } from "../toml/parse.js";

/** A page's clock jitters, and a recording in memory has no crash to survive. */
const DEFAULTS = { time_tolerance: 0.0005, block_seconds: 30 };
const DEEPEST = 16;

/** @param {unknown} value @returns {value is object} */
function isTable(value) {
  return typeof value === "object" && !!value && !Array.isArray(value) && !(value instanceof Date);
}

/** @type {(table: object) => [string, unknown][]} */
const entriesOf = (table) => Object.entries(table).filter(([, value]) => value !== undefined);

/** @param {Writer} writer @param {string[]} path @param {object} table */
function writeEntries(writer, path, table) {
  for (const [key, value] of entriesOf(table)) {
    writer.text(key);
    writeValue(writer, [...path, key], value);
  }
}

/** @param {Writer} writer @param {string[]} path @param {unknown} value */
function writeValue(writer, path, value) {
  if (path.length > DEEPEST) {
    throw coded("config", new TypeError(`config, at ${path.join(".")}: it is nested too deeply`));
  }
  if (Array.isArray(value)) {
    writer.whole(~value.length);
    for (const item of value) writeValue(writer, Array.isArray(item) ? [...path, ""] : path, item);
  } else if (isTable(value)) {
    writer.whole(entriesOf(value).length);
    writeEntries(writer, path, value);
  } else if (typeof value === "number" || typeof value === "bigint") {
    writer.number(Number(value));
  } else if (typeof value === "boolean") {
    writer.flag(value);
  } else if (typeof value === "string") {
    writer.text(value);
  } else {
    // No key takes NaN, so Rust refuses it with what the key does take.
    writer.number(NaN);
  }
}

/** @param {string} text */
function fromToml(text) {
  try {
    return parse(text.replace(/^\ufeff/, ""), { integersAsBigInt: true });
  } catch (cause) {
    const { line, column, message } = /** @type {import("../toml/error.js").TomlError} */ (cause);
    throw coded("config", new Error(`config, line ${line}, column ${column}: ${message.split("\n")[0]}`, { cause }));
  }
}

/** @param {import("./types.js").Config} config */
export function configTape(config) {
  const given = typeof config === "string" ? fromToml(config) : config;
  if (!isTable(given)) throw wrongType(`a config must be TOML text or an object, not ${describe(given)}`);
  const [writer, { recording = {} }] = [new Writer(), given];
  const whole = isTable(recording)
    ? { ...given, recording: { ...DEFAULTS, ...Object.fromEntries(entriesOf(recording)) } }
    : given;
  writeEntries(writer, [], whole);
  return writer.parts();
}
