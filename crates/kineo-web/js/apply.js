// Writes playback into the game's own objects. Nothing here may allocate while a value keeps its shape.

import { Blobs, isSame } from "./blobs.js";
import { BYTES, JSON_TEXT, NUMBER, TEXT, VECTOR } from "./tape.js";
import { Mismatch, misuse, placed } from "./errors.js";
import { isObject, widthOf } from "./kinds.js";
import { storeFlat, storeNumber, storeVector, tooShort } from "./stores.js";
import { layOut } from "./layout.js";

/**
 * @typedef {import("./layout.js").Part} Part
 * @typedef {import("./layout.js").Row} Row
 * @typedef {import("./types.js").Field} Field
 * @typedef {import("./types.js").Id} Id
 * @typedef {import("./types.js").Schema["tracks"][number]} Track
 */

/** These lead from an object to what all objects share, which a stranger's file must not change. */
const FORBIDDEN_STEPS = ["__proto__", "constructor", "prototype"];
/** On a tape, the components of a vector follow its tag and their count. */
const VECTOR_HEAD = 2;
const UNKNOWN_COMPONENTS = new Float64Array(4).fill(NaN);

/** The objects that `null` has replaced, by holder and key. They go back when the value does. @type {WeakMap<object, Map<string | number, object>>} */
const displaced = new WeakMap();

/** Writes the entities of one track. */
export class Applier {
  #track;
  #blobs = new Blobs();
  /** By the list of fields that was asked for, or by the track for all of them. @type {WeakMap<object, Part>} */
  #layouts = new WeakMap();
  /** The part that is being written, for an error to name. */
  #name = "";

  /** @param {Track} track */
  constructor(track) {
    this.#track = track;
  }

  /** @param {readonly string[] | undefined} names @returns {Part} */
  layoutOf(names) {
    let layout = this.#layouts.get(names ?? this.#track);
    if (!layout) {
      layout = layOutChosen(this.#track, names);
      this.#layouts.set(names ?? this.#track, layout);
    }
    return layout;
  }

  /** @param {Row} row @param {Part} layout @param {object} target @param {Id} id */
  write(row, layout, target, id) {
    try {
      if (layout.field) this.#whole(row, layout, layout.field, target);
      else this.#members(row, layout, target);
    } catch (cause) {
      const { name, global } = this.#track;
      throw placed(global ? `track \`${name}\`` : `track \`${name}\`, entity ${id}`, this.#name, cause);
    }
  }

  /** @param {Row} row @param {Part} part @param {Field} field @param {object} target */
  #whole(row, part, { name, kind, count }, target) {
    this.#name = name;
    if (count === undefined && widthOf(kind) === 1) {
      throw new Mismatch(`it is a whole \`${kind}\`, which cannot be written into an object`);
    }
    if (!row.has(part)) return;
    if (count === undefined) storeVector(target, kind, row.reader.numbers, row.starts[part.slots[0]] + VECTOR_HEAD);
    else this.#list(row, part, kind, target);
  }

  /** @param {Row} row @param {Part} object @param {any} holder */
  #members(row, { members }, holder) {
    for (let index = 0; index < members.length; index++) {
      const part = members[index];
      const { key, field } = part;
      this.#name = part.name;
      // To three.js this is an object, and the scene graph is the game's to arrange.
      if (key === "parent" && holder.isObject3D) continue;
      // An id must not replace the game's reference to another of its objects.
      if (field?.kind === "entity" && field.count === undefined && isObject(holder[key])) continue;

      if (!row.has(part)) {
        if (!row.isUntold(part)) displace(holder, key);
      } else if (!field) {
        this.#members(row, part, objectIn(holder, key) ?? (holder[key] = part.isArray ? [] : {}));
      } else if (field.count === undefined) {
        this.#value(row, part.slots[0], field.kind, holder, key);
      } else {
        this.#list(row, part, field.kind, objectIn(holder, key) ?? (holder[key] = []));
      }
    }
  }

  /** Writes a value that is known. @param {Row} row @param {number} slot @param {string} kind @param {any} holder @param {string | number} key */
  #value(row, slot, kind, holder, key) {
    const { numbers, bytes } = row.reader;
    const at = row.starts[slot];
    const offset = row.offsets[slot];
    switch (numbers[at]) {
      case NUMBER:
        if (typeof key === "string") storeNumber(holder, key, numbers, at + 1);
        else storeFlat(holder, key, kind, numbers, at + 1, 1);
        break;
      case VECTOR: {
        const target = objectIn(holder, key) ?? (holder[key] = []);
        const isObject3dRotation = kind === "rotation" && target.isEuler && holder.isObject3D;
        storeVector(isObject3dRotation ? holder : target, kind, numbers, at + VECTOR_HEAD);
        break;
      }
      case TEXT:
        holder[key] = this.#blobs.text(bytes, offset, numbers[at + 1] | 0);
        break;
      case JSON_TEXT:
        holder[key] = this.#blobs.json(bytes, offset, numbers[at + 1] | 0, holder[key]);
        break;
      case BYTES:
        if (holder[key] instanceof Uint8Array && isSame(holder[key], bytes, offset, numbers[at + 1] | 0)) break;
        holder[key] = row.valueIn(slot);
        break;
      default:
        holder[key] = row.valueIn(slot);
    }
  }

  /** @param {Row} row @param {Part} list @param {string} kind @param {any} target */
  #list(row, list, kind, target) {
    if (!Array.isArray(target) && !ArrayBuffer.isView(target)) throw new Mismatch("the object there must be an array");
    if (!Array.isArray(target) || (widthOf(kind) > 1 && typeof target[0] === "number")) {
      return fillFlat(row, list, kind, target);
    }
    const length = row.lengthOf(list);
    for (let index = 0; index < length; index++) {
      const slot = list.slots[index];
      if (row.isKnown(slot)) this.#value(row, slot, kind, target, index);
      else displace(target, index);
    }
    for (let index = length; index < target.length; index++) displace(target, index);
    if (target.length > length) target.length = length;
  }
}

/** @param {Track} track @param {readonly string[] | undefined} names */
function layOutChosen({ name: track, fields }, names) {
  for (const name of names ?? []) {
    if (fields.some((field) => field.name === name)) continue;
    const known = fields.map((field) => `\`${field.name}\``).join(", ");
    throw misuse(`track \`${track}\` has no field \`${name}\`; it has ${known || "none"}`);
  }

  const isWanted = (/** @type {Field} */ { name }) => !names || names.includes(name);
  for (const { name, path = [name] } of fields.filter(isWanted)) {
    if (!path.some((step) => FORBIDDEN_STEPS.includes(step))) continue;
    throw placed(`track \`${track}\``, name, "writing it could change other objects; list the fields that you want");
  }
  return layOut(fields, isWanted);
}

/** Returns the object in a member, and puts back one that `null` replaced. @param {any} holder @param {string | number} key @returns {any} */
function objectIn(holder, key) {
  const current = holder[key];
  if (isObject(current)) return current;
  const earlier = displaced.get(holder)?.get(key);
  if (earlier) holder[key] = earlier;
  return earlier;
}

/** Sets a member to `null`, unless it is read-only, as the `position` of an Object3D is. @param {any} holder @param {string | number} key */
function displace(holder, key) {
  const current = holder[key];
  if (current === null || !Reflect.set(holder, key, null) || !isObject(current)) return;
  if (!displaced.has(holder)) displaced.set(holder, new Map());
  displaced.get(holder)?.set(key, current);
}

/**
 * Fills an array in which vectors lie one after another. An element that has no value becomes NaN, which an array of
 * integers holds as 0.
 * @param {Row} row @param {Part} list @param {string} kind @param {any} target
 */
function fillFlat(row, list, kind, target) {
  const { numbers } = row.reader;
  const width = widthOf(kind);
  const needed = row.lengthOf(list) * width;
  if (Array.isArray(target)) target.length = needed;
  else if (target.length < needed) throw tooShort(target.length, needed);

  const isWide = target instanceof BigInt64Array || target instanceof BigUint64Array;
  const count = Math.min(list.slots.length, Math.floor(target.length / width));
  for (let index = 0; index < count; index++) {
    const slot = list.slots[index];
    const at = row.starts[slot];
    if (isWide) target[index] = BigInt(row.valueIn(slot) ?? 0);
    else if (!row.isKnown(slot)) storeFlat(target, index * width, kind, UNKNOWN_COMPONENTS, 0, width);
    else if (numbers[at] === VECTOR) storeFlat(target, index * width, kind, numbers, at + VECTOR_HEAD, width);
    else if (numbers[at] === NUMBER) storeFlat(target, index, kind, numbers, at + 1, 1);
    else target[index] = Number(row.valueIn(slot));
  }
}
