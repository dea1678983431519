// Whether a dot in a field's name is a step of a path, which only the game's objects can show.

import { isObject } from "./kinds.js";

/** Any further dots belong to the last step. */
const MOST_STEPS = 32;

/**
 * How far a name leads into an object.
 * @typedef {object} Reached
 * @property {string[]} steps Those that were taken.
 * @property {any} value What they lead to.
 * @property {string[]} rest The pieces of the name that are left.
 */

/**
 * Divides a name at each dot that could end a step. One cannot if what precedes it is another field.
 * @param {string} name @param {ReadonlySet<string>} fieldNames @returns {string[]}
 */
export function piecesOf(name, fieldNames) {
  const pieces = [];
  let start = 0;
  for (const { index: dot } of name.matchAll(/\./g)) {
    if (pieces.length === MOST_STEPS - 1 || fieldNames.has(name.slice(0, dot))) continue;
    pieces.push(name.slice(start, dot));
    start = dot + 1;
  }
  return [...pieces, name.slice(start)];
}

/**
 * Follows a name as far as it goes. At each step, the member with the longest name wins.
 * @param {unknown} root @param {string[]} pieces @returns {Reached}
 */
export function follow(root, pieces) {
  /** @type {Reached} */
  const reached = { steps: [], value: root, rest: [...pieces] };
  while (reached.rest.length > 0 && isObject(reached.value)) {
    const { value, rest } = reached;
    const length = 1 + rest.findLastIndex((_, last) => value[rest.slice(0, last + 1).join(".")] !== undefined);
    if (length === 0) break;
    const step = rest.splice(0, length).join(".");
    reached.steps.push(step);
    reached.value = value[step];
  }
  return reached;
}
