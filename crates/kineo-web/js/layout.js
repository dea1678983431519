// How the flat values of a row nest in the game's object. "Why a field is unknown" in `docs/format.md` has the rules.

import { ABSENT, WITHHELD } from "./tape.js";

/**
 * @typedef {import("./types.js").Field} Field
 * @typedef {import("./tape.js").Reader} Reader
 */

/**
 * A part of the game's object: one value, a list, or an object with members.
 * @typedef {object} Part
 * @property {string} key Its name in the object that holds it.
 * @property {string} name Its whole path.
 * @property {number} depth How many steps lead to it.
 * @property {number[]} slots The indices in a row of all the values beneath it.
 * @property {Field | undefined} field An object has none.
 * @property {Part[]} members
 * @property {boolean} isArray Its members' keys count up from 0.
 */

/** The `present` of a value that is known, which is more than any depth. */
const KNOWN = 127;
/** The `present` of a value that a filtered clip left out, or of a pose in the world that cannot be told. */
const UNTOLD = -1;

/** Engines compare and look up a property's name far faster than decoded text. @param {string} text */
export const interned = (text) => Object.keys({ [text]: 0 })[0];

/** @param {readonly string[]} steps @param {Field} [field] @returns {Part} */
function newPart(steps, field) {
  const key = interned(steps.at(-1) ?? "");
  const name = field?.name ?? steps.join(".");
  return { key, name, depth: steps.length, slots: [], field, members: [], isArray: false };
}

/**
 * Returns the part that stands for the whole object.
 * @param {readonly Field[]} fields @param {(field: Field) => boolean} [isWanted] @returns {Part}
 */
export function layOut(fields, isWanted = () => true) {
  const root = newPart([]);
  /** @type {Map<string, Part>} */
  const objects = new Map();
  let nextSlot = 0;
  for (const field of fields) {
    const { path = [field.name], count = 1 } = field;
    const leaf = newPart(path, field);
    for (let element = 0; element < count; element++) leaf.slots.push(nextSlot++);
    if (!isWanted(field)) continue;
    if (path.length === 0) return leaf;

    let holder = root;
    for (let depth = 1; depth < path.length; depth++) {
      holder = objectAt(path.slice(0, depth), holder, objects);
      for (const slot of leaf.slots) holder.slots.push(slot);
    }
    holder.members.push(leaf);
  }
  for (const object of objects.values()) object.isArray = object.members.every(({ key }, index) => key === `${index}`);
  return root;
}

/** @param {string[]} steps @param {Part} holder @param {Map<string, Part>} objects Those made so far. */
function objectAt(steps, holder, objects) {
  const path = JSON.stringify(steps);
  let object = objects.get(path);
  if (!object) {
    object = newPart(steps);
    objects.set(path, object);
    holder.members.push(object);
  }
  return object;
}

/** Where each value of one entity or event lies on a tape. It is reused from row to row. */
export class Row {
  /** For each slot, where its value starts among the numbers. @type {number[]} */
  starts = [];
  /** For each slot, where any blob starts among the bytes. @type {number[]} */
  offsets = [];
  /** For each slot, how many steps on the way to it exist. @type {number[]} */
  #present = [];

  /** @param {Reader} reader */
  constructor(reader) {
    this.reader = reader;
  }

  /** Takes the list of values that comes next on the tape. */
  load() {
    const { reader } = this;
    reader.enter();
    for (let slot = 0; reader.hasMore(); slot++) {
      const { numbers, at, offset } = reader;
      this.starts[slot] = at;
      this.offsets[slot] = offset;
      if (numbers[at] === ABSENT) this.#present[slot] = numbers[at + 1] | 0;
      else this.#present[slot] = numbers[at] === WITHHELD ? UNTOLD : KNOWN;
      reader.skip();
    }
  }

  /** @param {number} slot */
  isKnown(slot) {
    return this.#present[slot] === KNOWN;
  }

  /** Returns whether the game had this part, rather than `null`. @param {Part} part */
  has({ field, slots, depth }) {
    if (field && field.count === undefined) return this.isKnown(slots[0]);
    return (!field && depth === 0) || this.#mostPresent(slots) >= depth;
  }

  /** Returns whether the replay cannot say what the game had there. @param {Part} part */
  isUntold({ slots }) {
    return this.#mostPresent(slots) === UNTOLD;
  }

  /** Returns how many elements a list had. @param {Part} list */
  lengthOf({ slots, depth }) {
    let length = slots.length;
    while (length > 0 && this.#present[slots[length - 1]] <= depth) length--;
    return length;
  }

  /** @param {number} slot */
  valueIn(slot) {
    return this.reader.valueAt(this.starts[slot], this.offsets[slot]);
  }

  /** Returns a part as new objects. @param {Part} part @returns {any} */
  build(part) {
    const { field, slots, members, isArray } = part;
    if (!this.has(part)) return null;
    if (field?.count) return slots.slice(0, this.lengthOf(part)).map((slot) => this.valueIn(slot));
    if (field) return this.valueIn(slots[0]);
    if (isArray) return members.map((member) => this.build(member));
    // A stranger's field may be called `__proto__`, which assignment would obey.
    return Object.fromEntries(members.map((member) => [member.key, this.build(member)]));
  }

  /** @param {number[]} slots */
  #mostPresent(slots) {
    let most = UNTOLD;
    for (let index = 0; index < slots.length && most < KNOWN; index++)
      most = Math.max(most, this.#present[slots[index]]);
    return most;
  }
}
