// Objects, from the lists that `src/shapes.rs` writes.

import { Row, interned, layOut } from "./layout.js";

/**
 * @typedef {import("./types.js").Schema} Schema
 * @typedef {import("./types.js").Field} Field
 * @typedef {import("./types.js").Step} Step
 * @typedef {import("./layout.js").Part} Part
 * @typedef {import("./tape.js").Reader} Reader
 */

/** @type {import("./types.js").Entity["origin"][]} */
const ORIGINS = ["recorded", "interpolated", "held"];
/** A list arrives under the name of its first element. */
const FIRST_ELEMENT = /_0$/;

/** @type {WeakMap<Field[], Part>} */
const layouts = new WeakMap();

/** @param {Field[]} fields @returns {Part} */
export function layoutOf(fields) {
  if (!layouts.has(fields)) layouts.set(fields, layOut(fields));
  return /** @type {Part} */ (layouts.get(fields));
}

/** @param {any[]} list @returns {Field} */
function field([storedName, kind, tolerance, path, count, rigName, bones]) {
  const name = interned(count === null ? storedName : storedName.replace(FIRST_ELEMENT, ""));
  /** @type {Field} */
  const field = { name, kind: interned(kind), tolerance };
  if (path.length !== 1) field.path = path.map(interned);
  if (count !== null) field.count = count;
  if (bones) field.rig = { name: rigName, bones: bones.map(bone) };
  return field;
}

/** @param {any[]} list */
const bone = ([name, parent, offset]) => ({ name, parent, offset });

/** @param {any[][][]} lists @returns {Schema} */
export function schema([tracks, events]) {
  return {
    tracks: tracks.map(([name, rate, sparse, global, rows]) => ({
      name,
      rate,
      sparse,
      global,
      fields: rows.map(field),
    })),
    events: events.map(([name, rows]) => ({ name, fields: rows.map(field) })),
  };
}

/** Steps into a frame, past its time and whether it is in a gap, and into its entities. @param {Reader} reader */
export function skipToEntities(reader) {
  reader.enter();
  reader.skip();
  reader.skip();
  reader.enter();
}

/** Loads the values of a frame's next entity, and returns its id. @param {Row} row @returns {import("./types.js").Id} */
export function nextEntity(row) {
  const { reader } = row;
  reader.enter();
  const id = reader.next();
  // Its origin, and whether it is cut.
  reader.skip();
  reader.skip();
  row.load();
  reader.leave();
  return id;
}

/** @param {Schema} schema @param {string} track @param {Reader} reader @returns {import("./types.js").Frame<any>} */
export function frame(schema, track, reader) {
  const layout = layoutOf(schema.tracks.find(({ name }) => name === track)?.fields ?? []);
  const row = new Row(reader);
  reader.enter();
  const time = reader.next();
  const inGap = reader.next();

  const entities = [];
  reader.enter();
  while (reader.hasMore()) {
    reader.enter();
    const id = reader.next();
    const origin = ORIGINS[reader.next()];
    const cut = reader.next();
    row.load();
    reader.leave();
    entities.push({ id, value: row.build(layout), origin, cut });
  }
  return { time, inGap, entities };
}

/** @param {Schema} schema @param {Reader} reader @returns {import("./types.js").Event} */
export function event(schema, reader) {
  reader.enter();
  const time = reader.next();
  const kind = reader.next();
  const entities = reader.next();
  const row = new Row(reader);
  row.load();
  reader.leave();

  const declared = schema.events.find(({ name }) => name === kind);
  return { time, kind, entities, value: declared ? row.build(layoutOf(declared.fields)) : {} };
}

/** Overwrites `step`. If nothing happened, this allocates nothing. @param {Schema} schema @param {Reader} reader @param {Step} step */
export function fillStep(schema, reader, step) {
  reader.enter();
  step.seeked = reader.next();
  step.looped = reader.next();
  step.ended = reader.next();

  step.events.length = 0;
  reader.enter();
  while (reader.hasMore()) step.events.push(event(schema, reader));
  fillLifetimes(reader, step.despawns);
  fillLifetimes(reader, step.spawns);
}

/** @param {Reader} reader @param {Step["spawns"]} lifetimes */
function fillLifetimes(reader, lifetimes) {
  lifetimes.length = 0;
  reader.enter();
  while (reader.hasMore()) {
    const [track, id] = reader.next();
    lifetimes.push({ track, id });
  }
}

/** @param {any[][]} rows @returns {import("./types.js").Damage[]} */
export function damage(rows) {
  return rows.map(([from, to, track, message]) => ({ from, to, track, message }));
}
