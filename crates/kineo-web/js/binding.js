// Finds the fields of a track or a kind of event in the game's objects, and writes them on a tape.

import { Mismatch, placed } from "./errors.js";
import { OPAQUE_WIDTH, isList, isObject, missing, widthOf, writeFlat, writeValue } from "./kinds.js";
import { describe, id as checkId } from "./module.js";
import { follow, piecesOf } from "./paths.js";
import { Writer } from "./tape.js";
import { advise } from "./advice.js";

/** @typedef {import("./types.js").Id} Id */

/**
 * @typedef {object} BoundField
 * @property {string} name
 * @property {string} kind
 * @property {number} tolerance
 * @property {number | undefined} count
 * @property {string[]} pieces Its name, divided wherever it could be. A `whole` field has none.
 * @property {readonly string[]} steps The members that led to it in the last object.
 * @property {readonly string[]} storedSteps Those that the recording has.
 * @property {boolean} isSettled Its name has no dot, or an object has shown what the dots mean.
 */

export class Binding {
  /** @type {BoundField[]} */ #fields;
  #place;
  #hasNewSteps = false;

  /** @param {string} place Names the track or the kind in a message. @param {import("./types.js").Field[]} fields */
  constructor(place, fields) {
    const names = new Set(fields.map(({ name }) => name));
    this.#place = place;
    this.#fields = fields.map(({ name, kind, tolerance, count, path = [name] }) => {
      const pieces = path.length > 0 ? piecesOf(name, names) : [];
      return { name, kind, tolerance, count, pieces, steps: path, storedSteps: path, isSettled: pieces.length < 2 };
    });
  }

  /** Writes the fields of one object. @param {Writer} writer @param {unknown} root @param {Id} [id] */
  writeRow(writer, root, id) {
    for (const field of this.#fields) {
      try {
        if (field.isSettled && writeField(writer, field, root)) continue;
        this.#learnSteps(field, root);
        if (!writeField(writer, field, root)) throw missing();
      } catch (cause) {
        throw placed(this.#placeOf(id), field.name, cause, cause instanceof Mismatch ? advise(field, root) : undefined);
      }
    }
  }

  /** Writes each id, and then its fields. @param {Writer} writer @param {Iterable<any>} entities Objects, or pairs. */
  writeEntities(writer, entities) {
    for (const entity of entities) {
      const isPair = Array.isArray(entity);
      const id = checkId(isPair ? entity[0] : entity?.id);
      writer.whole(id);
      this.writeRow(writer, isPair ? entity[1] : entity, id);
    }
  }

  /**
   * Writes each id, and then its fields.
   * @param {Writer} writer @param {ArrayLike<Id>} ids @param {Record<string, ArrayLike<unknown>>} columns
   */
  writeColumns(writer, ids, columns) {
    const sources = this.#fields.map((field) => {
      const column = columns[field.name];
      return { field, column, width: this.#widthInColumn(field, column, ids.length) };
    });
    for (let row = 0; row < ids.length; row++) {
      writer.whole(checkId(ids[row]));
      for (const { field, column, width } of sources) {
        const { name, kind, count = 1 } = field;
        try {
          for (let item = row * count; item < (row + 1) * count; item++) {
            writeFlat(writer, kind, column, item * width, width, stepsPresentForNull(field));
          }
        } catch (cause) {
          throw placed(this.#placeOf(ids[row]), name, cause);
        }
      }
    }
  }

  /**
   * Gives the recording each path that it does not have yet.
   * @param {string} name That of the track or the kind of event.
   * @param {any} recorder The one in WebAssembly.
   */
  storeNewSteps(name, recorder) {
    if (!this.#hasNewSteps) return;
    for (const field of this.#fields) {
      const { steps, storedSteps } = field;
      if (steps.length === storedSteps.length && steps.every((step, index) => step === storedSteps[index])) continue;
      const writer = new Writer();
      for (const step of steps) writer.text(step);
      recorder.set_path(name, ...writer.parts());
      field.storedSteps = steps;
    }
    this.#hasNewSteps = false;
  }

  /** Forgets what the objects of a refused call have shown. */
  forgetNewSteps() {
    for (const field of this.#fields) {
      field.steps = field.storedSteps;
      field.isSettled = field.pieces.length < 2;
    }
  }

  /** @param {BoundField} field @param {unknown} root */
  #learnSteps(field, root) {
    const { steps, value, rest } = follow(root, field.pieces);
    const isUnderNull = value === null && steps.length > 0;
    if (rest.length > 0 && !isUnderNull) return;
    field.steps = [...steps, ...rest];
    field.isSettled = true;
    this.#hasNewSteps = true;
  }

  /** @param {BoundField} field @param {ArrayLike<unknown> | undefined} column @param {number} rows */
  #widthInColumn({ name, kind, count = 1 }, column, rows) {
    const needed = rows * count * widthOf(kind);
    if (column?.length === needed) return widthOf(kind);
    if (kind === "colour" && column?.length === rows * count * OPAQUE_WIDTH) return OPAQUE_WIDTH;
    throw placed(this.#place, name, `${rows} ids need a column of ${needed}, not ${column?.length ?? "none"}`);
  }

  /** @param {Id | undefined} id */
  #placeOf(id) {
    return id === undefined ? this.#place : `${this.#place}, entity ${id}`;
  }
}

/** A `null` keeps its place in a list. Elsewhere it is the last step that is lacking. @param {BoundField} field */
function stepsPresentForNull({ steps, count }) {
  return count === undefined ? Math.max(steps.length - 1, 0) : steps.length + 1;
}

/**
 * Returns false, and writes nothing, if the field's steps lead nowhere.
 * @param {Writer} writer @param {BoundField} field @param {any} root
 */
function writeField(writer, field, root) {
  const { kind, steps, count } = field;
  let holder;
  let value = root;
  let taken = 0;
  while (taken < steps.length && isObject(value)) {
    holder = value;
    value = holder[steps[taken++]];
  }

  const isComplete = taken === steps.length;
  if (value === undefined || (!isComplete && (value !== null || taken === 0))) return false;
  if (kind === "rotation" && holder?.isObject3D && value?.isEuler) value = holder.quaternion;
  // Whatever stands directly in a three.js scene has no parent.
  if (kind === "entity" && value?.isScene) value = null;

  if (value === null && !(isComplete && kind === "any")) writeAbsent(writer, count ?? 1, Math.max(taken - 1, 0));
  else if (count === undefined) writeValue(writer, kind, value);
  else writeList(writer, field, count, value);
  return true;
}

/** @param {Writer} writer @param {number} count @param {number} stepsPresent */
function writeAbsent(writer, count, stepsPresent) {
  for (let index = 0; index < count; index++) writer.absent(stepsPresent);
}

/** @param {Writer} writer @param {BoundField} field @param {number} count @param {unknown} list */
function writeList(writer, field, count, list) {
  if (!isList(list)) throw new Mismatch(`its \`count\` is ${count}, but it was given ${describe(list)}`);
  const { kind, steps } = field;
  const width = typeof list[0] === "number" ? widthOf(kind) : 1;
  const length = list.length / width;
  if (!Number.isInteger(length)) {
    throw new Mismatch(`each \`${kind}\` in a flat array takes ${width} numbers, but it was given ${list.length}`);
  }
  if (length > count) throw new Mismatch(`its \`count\` is ${count}, but it was given ${length} elements`);

  for (let index = 0; index < length; index++) {
    try {
      writeFlat(writer, kind, list, index * width, width, stepsPresentForNull(field));
    } catch (cause) {
      throw cause instanceof Mismatch ? new Mismatch(`element ${index}: ${cause.message}`) : cause;
    }
  }
  writeAbsent(writer, count - length, steps.length);
}
