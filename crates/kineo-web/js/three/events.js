// An object's events, as they are recorded. The first entity dispatched it, and the others are among its members.

/** @typedef {import("three").Object3D} Object3D */

/** `objects` names the members that held the entities after the first, and `members` has the rest. */
export const EVENT_FIELDS = { objects: { kind: "any", personal: false }, members: { kind: "any" } };

/** Copies an event at once, since the game may use it again. @param {Object3D} source @param {Record<string, any>} event */
export function encodeEvent(source, event) {
  const entries = Object.entries(event).filter(([key]) => key !== "type" && key !== "target");
  const objects = entries.filter(([, value]) => value?.isObject3D);
  const members = Object.fromEntries(entries.filter(([, value]) => !value?.isObject3D));
  return {
    entities: [source.id, ...objects.map(([, object]) => object.id)],
    fields: { objects: objects.map(([key]) => key), members: JSON.parse(JSON.stringify(members)) },
  };
}

/** @param {import("../types.js").Event} event @param {(Object3D | undefined)[]} ghosts Those of its entities. */
export function decodeEvent({ kind, value }, ghosts) {
  const { objects, members } = /** @type {Record<string, unknown>} */ (value);
  const keys = Array.isArray(objects) ? objects.filter((key) => typeof key === "string") : [];
  const named = Object.fromEntries(keys.map((key, index) => [key, ghosts[index + 1]]));
  return { ...(typeof members === "object" ? members : {}), ...named, type: kind };
}
