// An object's events, as they are recorded. The first entity dispatched it, and the others are among its members.

import { isResource } from "./model.js";

/** @typedef {import("three").Object3D} Object3D */

/** `objects` names the members that held the entities after the first, and `members` has the rest. */
export const EVENT_FIELDS = { objects: { kind: "any", personal: false }, members: { kind: "any" } };

/**
 * Returns a copy as plain data. A mesh, as in a raycast's hit, and an object that has been met before become `null`.
 * @param {any} value @param {Set<object>} met @returns {unknown}
 */
function plainCopy(value, met) {
  if (typeof value === "function" || typeof value === "symbol" || value === undefined) return null;
  if (typeof value !== "object" || value === null) return value;
  if (met.has(value) || isResource(value)) return null;
  met.add(value);
  if (value.isQuaternion) return { x: value.x, y: value.y, z: value.z, w: value.w };
  if (Array.isArray(value)) return value.map((item) => plainCopy(item, met));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plainCopy(item, met)]));
}

/** Copies an event at once, since the game may use it again. @param {Object3D} source @param {Record<string, any>} event */
export function encodeEvent(source, event) {
  const entries = Object.entries(event).filter(([key]) => key !== "type" && key !== "target");
  const objects = entries.filter(([, value]) => value?.isObject3D);
  const members = Object.fromEntries(entries.filter(([, value]) => !value?.isObject3D));
  return {
    entities: [source.id, ...objects.map(([, object]) => object.id)],
    fields: { objects: objects.map(([key]) => key), members: plainCopy(members, new Set()) },
  };
}

/** @param {import("../types.js").Event} event @param {(Object3D | undefined)[]} ghosts Those of its entities. */
export function decodeEvent({ kind, value }, ghosts) {
  const { objects, members } = /** @type {Record<string, unknown>} */ (value);
  const keys = Array.isArray(objects) ? objects.filter((key) => typeof key === "string") : [];
  const named = Object.fromEntries(keys.map((key, index) => [key, ghosts[index + 1]]));
  return { ...(typeof members === "object" ? members : {}), ...named, type: kind };
}
