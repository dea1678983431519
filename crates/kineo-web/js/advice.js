// Says what a game's object has in place of a field that did not fit, and which config would record that.

import { declareMember, declareRoot, membersOf, tomlKey, tomlLine } from "./declare.js";
import { isList, isObject, widthOf, writeFlat } from "./kinds.js";
import { Writer } from "./tape.js";
import { describe } from "./module.js";
import { follow } from "./paths.js";

/**
 * @typedef {import("./binding.js").BoundField} BoundField
 * @typedef {import("./declare.js").Declaration} Declaration
 */

/** A message quotes no more lines of config, and lists no more members, than this. */
const MOST_QUOTED = 8;

/** @param {BoundField} field @param {unknown} root @returns {string | undefined} */
export function advise(field, root) {
  const { steps, value, rest } = follow(root, field.pieces);
  if (rest.length > 0 && isObject(value)) return adviseOnMissing(steps, value, rest[0]);
  if (value === undefined) return undefined;
  if (steps.length === 0) return accepting("the value", value, declareRoot([value]));

  const path = steps.join(".");
  const asList = rest.length === 0 ? declareAsList(field, value) : undefined;
  return accepting(`\`${path}\``, value, asList ?? declareMember(path, [value]));
}

/** Says which table would record an event. @param {string} kind @param {object} members */
export function adviseDeclaring(kind, members) {
  const lines = quote(declareRoot([members]));
  return lines && `\`[events.${tomlKey(kind)}.fields]\` would accept it with ${lines}`;
}

/** @param {string[]} steps Those that lead to `holder`. @param {Record<string, any>} holder @param {string} step */
function adviseOnMissing(steps, holder, step) {
  const owner = steps.length > 0 ? `\`${steps.join(".")}\`` : "the object";
  if (isList(holder)) return `${owner} is ${describeShape(holder)}, with no element \`${step}\``;
  const members = membersOf(holder);
  const found = `${owner} has no \`${step}\``;
  if (members.length === 0) return found;

  const nearest = members.reduce((best, member) => (likeness(member, step) > likeness(best, step) ? member : best));
  const path = [...steps, nearest].join(".");
  const advice = accepting(`\`${path}\``, holder[nearest], declareMember(path, [holder[nearest]]));
  return `${found}, but has ${listed(members)}${advice ? ` (${advice})` : ""}`;
}

/** Returns the share of their pairs of letters that two names have in common. @param {string} a @param {string} b */
function likeness(a, b) {
  const pairsOf = (/** @type {string} */ name) =>
    [...`${name}$`.toLowerCase()].map((letter, index, all) => (all[index - 1] ?? "^") + letter);
  const left = pairsOf(a);
  const right = pairsOf(b);
  return left.filter((pair) => right.includes(pair)).length / Math.max(left.length, right.length);
}

/** A list whose elements suit the field needs only the right `count`. @param {BoundField} field @param {unknown} list */
function declareAsList({ name, kind, tolerance, count: oldCount }, list) {
  if (!isList(list) || ["text", "bytes", "any"].includes(kind)) return undefined;
  const width = typeof list[0] === "number" ? widthOf(kind) : 1;
  const count = list.length / width;
  if (
    !Number.isInteger(count) ||
    count === 0 ||
    (oldCount === undefined && typeof list[0] === "number" && count <= 4)
  ) {
    return undefined;
  }
  try {
    const writer = new Writer();
    for (let index = 0; index < count; index++) writeFlat(writer, kind, list, index * width, width, 0);
  } catch {
    return undefined;
  }
  return [{ name, settings: tolerance > 0 ? { kind, count, tolerance } : { kind, count } }];
}

/** @param {string} place @param {unknown} value @param {Declaration[]} fields */
function accepting(place, value, fields) {
  const lines = quote(fields);
  return lines && `${place} is ${describeShape(value)}, which the config would accept with ${lines}`;
}

/** @param {Declaration[]} fields */
function quote(fields) {
  const lines = fields.flatMap(({ name, settings }) => (settings ? [`\`${tomlLine(name, settings)}\``] : []));
  if (lines.length > MOST_QUOTED) lines.splice(MOST_QUOTED, Infinity, "more that `inferConfig` prints");
  return lines.join(" and ");
}

/** @param {string[]} names */
function listed(names) {
  const quoted = names.slice(0, MOST_QUOTED).map((name) => `\`${name}\``);
  return quoted.join(", ") + (names.length > MOST_QUOTED ? " and more" : "");
}

/** @param {unknown} value */
function describeShape(value) {
  if (typeof value === "number" || typeof value === "bigint") return `the number ${value}`;
  if (isList(value)) return `a list of ${value.length}`;
  if (!isObject(value)) return describe(value);
  const className = Object.getPrototypeOf(value)?.constructor?.name;
  if (className && className !== "Object") return `an instance of ${className}`;
  const members = membersOf(value);
  return members.length > 0 ? `an object with ${listed(members)}` : "an empty object";
}
