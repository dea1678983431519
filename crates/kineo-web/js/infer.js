// A config that is worked out from samples of the game's objects.

import { declareRoot, tomlKey, tomlLine } from "./declare.js";
import { describe, isId, noMore } from "./module.js";
import { isObject, widthOf } from "./kinds.js";
import { tagOf } from "./events.js";
import { wrongType } from "./errors.js";

/** @typedef {import("./declare.js").Declaration} Declaration */

/**
 * Samples of what a game records. Give several of each if they vary: one where a member is `null`, and one where not.
 * @typedef {object} Samples
 * @property {Record<string, Iterable<object>>} [tracks] For each track, entities as `record` takes them.
 * @property {Record<string, unknown>} [globals] For each global track, a value as `recordGlobal` takes it.
 * @property {Iterable<object>} [events] Events as `log` takes them.
 */

const TRACK_SETTINGS = `# rate = 20                        # samples a second, in place of every tick
# sample_on = ["spawn", "despawn"] # with a rate, so that short lives are not missed`;

/** For each role, the names that suggest it and the kinds that can play it. */
const ROLES = [
  { role: "position", names: /(^|\.)(position|translation|pos|location|origin)$/i, kinds: ["vec2", "vec3"] },
  { role: "rotation", names: /(^|\.)(rotation|rot|orientation|quat|quaternion)$/i, kinds: ["rotation"] },
  { role: "scale", names: /(^|\.)scale$/i, kinds: ["float", "vec2", "vec3"] },
  { role: "parent", names: /(^|\.)parent$/i, kinds: ["entity"] },
  { role: "health", names: /(^|\.)(health|hp)(\.current)?$/i, kinds: ["float"] },
  { role: "team", names: /(^|\.)team$/i, kinds: ["text", "bool"] },
];

const GOES_WITH_POSITION = ["rotation", "scale"];

/**
 * Returns the text of a `kineo.toml` that records objects like these. Give it to `new Recorder`, or print it to keep and
 * tune. Every tick is recorded, with tolerances that suit metres and degrees.
 * @param {Samples} samples
 * @returns {string}
 */
export function inferConfig({ tracks = {}, globals = {}, events = [], ...rest } = {}) {
  noMore(rest);
  const sampled = Object.entries(tracks).map(([name, entities]) => ({ name, ...valuesOf(name, entities) }));
  const entities = new Set(sampled.flatMap(({ values }) => values).filter((value) => isId(value?.id)));

  const tables = [];
  for (const { name, values, haveOwnIds } of sampled) {
    const fields = declareRoot(values, entities).filter((field) => !(haveOwnIds && field.name === "id"));
    giveRoles(fields);
    tables.push(table(`tracks.${tomlKey(name)}`, TRACK_SETTINGS, fields));
  }
  for (const [name, value] of Object.entries(globals)) {
    tables.push(table(`tracks.${tomlKey(name)}`, "global = true", declareRoot([value], entities)));
  }
  for (const [kind, alike] of byKind(events)) {
    const fields = declareRoot(alike, entities).map((field) => (field.name === tagOf(alike[0]) ? tag(field) : field));
    tables.push(table(`events.${tomlKey(kind)}`, "", fields));
  }
  if (tables.length === 0) throw wrongType("there are no samples; give `tracks`, `globals` or `events`");
  return `${tables.join("\n\n")}\n`;
}

/** @param {string} track @param {Iterable<object>} entities */
function valuesOf(track, entities) {
  if (!isObject(entities) || !(Symbol.iterator in entities) || "isVector3" in entities) {
    throw wrongType(`the samples of track \`${track}\` must be in an array or a Map, not ${describe(entities)}`);
  }
  const all = [...entities];
  if (all.length === 0) throw wrongType(`track \`${track}\` has no samples; give at least one entity`);
  /** @type {any[]} */
  const values = all.map((entity) => (Array.isArray(entity) ? entity[1] : entity));
  return { values, haveOwnIds: !all.some(Array.isArray) };
}

/** @param {Iterable<any>} events @returns {Map<string, object[]>} */
function byKind(events) {
  const groups = new Map();
  for (const event of events) {
    const kind = event[tagOf(event)];
    if (!groups.has(kind)) groups.set(kind, []);
    groups.get(kind).push(event);
  }
  return groups;
}

/** @param {Declaration} field @returns {Declaration} */
function tag({ name }) {
  return { name, settings: { kind: "text", personal: false }, hint: "so that the event comes back as it was logged" };
}

/** @param {string} name */
const holderOf = (name) => name.slice(0, name.lastIndexOf(".") + 1);

/** @param {Declaration[]} fields */
function giveRoles(fields) {
  // The entity's own position lies less deep than that of its camera or its weapon.
  const byDepth = fields.toSorted((a, b) => a.name.split(".").length - b.name.split(".").length);
  for (const { role, names, kinds } of ROLES) {
    // The rotation of a turret, say, is not that of the entity.
    const position = GOES_WITH_POSITION.includes(role) && fields.find(({ settings }) => settings?.role === "position");
    const isOwn = (/** @type {string} */ name) => !position || ["", holderOf(position.name)].includes(holderOf(name));
    const field = byDepth.find(
      ({ name, settings }) =>
        settings && !settings.count && kinds.includes(settings.kind) && names.test(name) && isOwn(name),
    );
    if (!field?.settings) continue;
    field.settings = { ...field.settings, role };
    if (role === "parent") field.hint = "remove the role if the pose is not local to the parent";
  }
}

/** Returns whether a field would be stored under another's name, as `slot` would be beside `slot_0`. @param {Declaration} field @param {Declaration[]} fields */
function clashes({ name, settings }, fields) {
  const hasSeveralParts =
    settings && (settings.count || (settings.kind !== "rotation" && widthOf(settings.kind) === 4));
  const isPart = (/** @type {Declaration} */ other) =>
    other.name.startsWith(name) && /^(_\d+)?(_[wa])?$/.test(other.name.slice(name.length)) && other.name !== name;
  return hasSeveralParts && fields.some(isPart);
}

/** @param {string} name @param {string} settings @param {Declaration[]} fields */
function table(name, settings, fields) {
  const lines = fields.map((field) => {
    if (!field.settings) return `# ${tomlKey(field.name)} is left out: ${field.hint?.replace(/\s+/g, " ")}`;
    const line = tomlLine(field.name, clashes(field, fields) ? { kind: "any" } : field.settings);
    return field.hint ? `${line} # ${field.hint}` : line;
  });
  const head = settings ? [`[${name}]`, settings, ""] : [];
  return [...head, `[${name}.fields]`, ...lines].join("\n");
}
