// Fields' values as text.

import { clamp } from "./vector.js";
import { say } from "./look.js";

/**
 * @typedef {import("./api.js").Declaration} Declaration
 * @typedef {import("./api.js").Value} Value
 * @typedef {object} Member One of the game's own fields. The server gives each element of a list by itself.
 * @property {string} name
 * @property {Declaration[]} elements It has only one, unless it is a list.
 * @property {number} first The index of its first element among all the fields.
 */

/** A line of text shows no more of a list than this. */
export const LONGEST_LINE_LIST = 8;
const ROTATION_DECIMALS = 3;
const MOST_DECIMALS = 12;

/** @param {Declaration[]} fields @returns {Member[]} */
export function membersOf(fields) {
  return fields.flatMap(({ name, list }, first) => {
    if (list && list.index > 0) return [];
    return [{ name: list?.name ?? name, elements: fields.slice(first, first + (list?.count ?? 1)), first }];
  });
}

/** Returns a member's share of all the fields' values. @template Item @param {Member} member @param {Item[]} items */
export function itemsOf({ first, elements }, items) {
  return items.slice(first, first + elements.length);
}

/** With no more digits than the tolerance makes worth reading. @param {number[]} numbers @param {Declaration} field */
function formatNumbers(numbers, { kind, tolerance }) {
  if (!tolerance) return numbers.join(", ");
  const decimals = kind === "rotation" ? ROTATION_DECIMALS : clamp(Math.ceil(-Math.log10(tolerance)), 1, MOST_DECIMALS);
  return numbers.map((number) => number.toFixed(decimals).replace(/^-([0.]+)$/, "$1")).join(", ");
}

export class Formatter {
  #labelOf;

  /** @param {(id: string) => string | undefined} labelOf */
  constructor(labelOf) {
    this.#labelOf = labelOf;
  }

  /** @param {string} id */
  entity(id) {
    const label = this.#labelOf(id);
    return label ? `${label} (#${id})` : `#${id}`;
  }

  /** @param {Value} value @param {Declaration} field */
  value(value, field) {
    if (value === null) return say(field.kind === "entity" ? "no_entity" : "unknown");
    if (field.kind === "entity") return this.entity(String(value));
    return Array.isArray(value) ? formatNumbers(value, field) : String(value);
  }

  /** A list ends at its last known element. @param {Value[]} values @param {Declaration} field */
  list(values, field) {
    const length = values.findLastIndex((value) => value !== null) + 1;
    const texts = values.slice(0, Math.min(length, LONGEST_LINE_LIST)).map((value) => {
      const text = this.value(value, field);
      return Array.isArray(value) && value.length > 1 ? `(${text})` : text;
    });
    if (length > LONGEST_LINE_LIST) texts.push("…");
    return `[${texts.join(", ")}]`;
  }

  /** @param {Value[]} values One for each of its elements. @param {Member} member */
  member(values, { elements: [field] }) {
    return field.list ? this.list(values, field) : this.value(values[0], field);
  }
}
