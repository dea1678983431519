// The game's own events, which say their kind in a member.

import { describe } from "./module.js";
import { isObject } from "./kinds.js";
import { wrongType } from "./errors.js";

/** In order of preference. The name of a class would not do, because minifiers change it. */
const TAGS = ["type", "kind"];

/**
 * Returns the name of the member that holds an event's kind. If it has both, one that names a declared kind wins.
 * @param {unknown} event @param {ReadonlyMap<string, unknown>} [declared] @returns {string}
 */
export function tagOf(event, declared) {
  if (!isObject(event)) throw wrongType(`an event must be an object, not ${describe(event)}`);
  const tag = TAGS.find((tag) => declared?.has(event[tag])) ?? TAGS.find((tag) => typeof event[tag] === "string");
  if (!tag) throw wrongType("an event needs its kind as text in `type` or `kind`; or call `event`, which takes a kind");
  return tag;
}
