// Chooses the fields that record some sample values. A wrong guess must never lose a value, so whatever is in doubt is
// exact.

import { OPAQUE_WIDTH, isList, isObject } from "./kinds.js";
import { isId } from "./module.js";
import { toJson } from "./json.js";

/** A centimetre, if the game counts in metres. */
const LINEAR_TOLERANCE = 0.01;
/** Fine enough for a channel of a colour, for radians, and for a scale that multiplies distances. */
const FINE_TOLERANCE = 0.001;
const ROTATION_DEGREES = 0.5;
/** A number this large may soon be beyond the grid of `LINEAR_TOLERANCE`. */
const LARGE = 1e6;
/** An object that lies deeper is one `any`. */
const DEEPEST = 4;

// An `entity` field is renumbered when replays are merged, so only clear names count.
const ENTITY_NAME = /^(attacker|entity|killer|owner|parent|shooter|target|victim)(_?id)?$/;
const COUNTER_NAME = /^(ammo|deaths|flags|kills|level|lives|round|score|state|team|tier|wave|id)$|(count|index|_id)$/;
const ROTATION_NAME = /^(rotation|rot|orientation|quat|quaternion)$/;
const COLOUR_NAME = /colou?r|rgb|tint/;

/** Of the dozens of members that a three.js object has, these are the game's state. */
const OBJECT3D_MEMBERS = ["position", "quaternion", "scale", "visible"];

/**
 * One line of a config.
 * @typedef {object} Declaration
 * @property {string} name
 * @property {Settings} [settings] There are none if the member cannot be recorded.
 * @property {string} [hint] How it might be recorded better, or why it cannot be.
 */

/**
 * @typedef {{kind: string, count?: number, tolerance?: number, interpolation?: string, role?: string,
 *   personal?: boolean, whole?: boolean}} Settings
 */

/**
 * @typedef {object} Context
 * @property {ReadonlySet<unknown>} entities The objects that are entities in their own right.
 * @property {unknown[][]} ancestors The samples at each step on the way here.
 */

/** Returns a name as TOML spells it. @param {string} name */
export function tomlKey(name) {
  // TOML has the escapes of JSON, and needs one more.
  return /^[\w-]+$/.test(name) ? name : JSON.stringify(name).replaceAll("\x7f", "\\u007f");
}

/** @param {string} name @param {Settings} settings */
export function tomlLine(name, settings) {
  const pairs = Object.entries(settings).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  return `${tomlKey(name)} = { ${pairs.join(", ")} }`;
}

/** @param {string} name */
const lastStep = (name) => name.slice(name.lastIndexOf(".") + 1).toLowerCase();

/**
 * Returns the fields that record whole entities or events.
 * @param {any[]} samples @param {ReadonlySet<unknown>} [entities] @returns {Declaration[]}
 */
export function declareRoot(samples, entities = new Set()) {
  const context = { entities, ancestors: [] };
  if (samples.every(isStruct) && !samples.every(isOneValue)) return declareParts("", samples, context);
  const { settings, hint } = single("value", samples) ?? anyOf("value", samples);
  return [{ name: "value", settings: settings && { ...settings, whole: true }, hint }];
}

/**
 * Returns the fields that record one member.
 * @param {string} name @param {any[]} samples @param {Context} [context] @returns {Declaration[]}
 */
export function declareMember(name, samples, context = { entities: new Set(), ancestors: [] }) {
  const known = samples.filter((sample) => sample !== null);
  const areEntities = known.length > 0 && known.every((sample) => context.entities.has(sample));
  if (areEntities) return [{ name, settings: { kind: "entity" } }];
  if (context.ancestors.some((earlier) => earlier.includes(known[0]))) return [{ name, hint: "it contains itself" }];

  const field = single(name, known);
  if (field) return [field];
  const isNested = known.length > 0 && known.every(isStruct) && context.ancestors.length < DEEPEST;
  return isNested && haveSameMembers(known) ? declareParts(`${name}.`, known, context) : [anyOf(name, known)];
}

/** @param {string} prefix @param {any[]} samples @param {Context} context @returns {Declaration[]} */
function declareParts(prefix, samples, { entities, ancestors }) {
  const context = { entities, ancestors: [...ancestors, samples] };
  const fields = [...new Set(samples.flatMap(membersOf))].flatMap((key) => {
    const members = samples.map((sample) => sample[key]);
    if (members.includes(undefined)) return [{ name: prefix + key, hint: "some samples lack it; give those `null`" }];
    return declareMember(prefix + key, members, context);
  });

  const hasEntityAsParent = samples.some((sample) => sample.isObject3D && entities.has(sample.parent));
  if (hasEntityAsParent) fields.push({ name: `${prefix}parent`, settings: { kind: "entity" } });
  return fields;
}

/** Returns the names of an object's data. @param {Record<string, any>} object @returns {string[]} */
export function membersOf(object) {
  if (object.isObject3D) return [...OBJECT3D_MEMBERS, ...(Object.keys(object.userData).length ? ["userData"] : [])];
  if (object.isMaterial) return ["color", "opacity"].filter((key) => key in object);
  return Object.keys(object).filter((key) => !["function", "symbol", "undefined"].includes(typeof object[key]));
}

/** @param {unknown} value */
function isStruct(value) {
  const isCollection = isList(value) || value instanceof Map || value instanceof Set;
  return isObject(value) && !isCollection && !(value instanceof Date) && !(value instanceof ArrayBuffer);
}

/** An entity that is only `{ x, y }` has two members, but a three.js vector is one value. @param {any} value */
function isOneValue(value) {
  return Object.getPrototypeOf(value) !== Object.prototype && "fromArray" in value && !!vectorOf("", value);
}

/** Objects that differ in their members are the variants of a union, or a map. @param {any[]} objects */
function haveSameMembers(objects) {
  if (objects.every((object) => object.isObject3D)) return true;
  const [first, ...others] = objects.map((object) => membersOf(object).sort());
  const isClear = first.length > 0 && first.every((key) => key !== "" && !key.includes("."));
  return isClear && others.every((keys) => keys.join(".") === first.join("."));
}

/** @param {string} name @param {any[]} samples @returns {Declaration} */
function anyOf(name, samples) {
  try {
    for (const sample of samples) toJson(sample);
  } catch (cause) {
    return { name, hint: /** @type {Error} */ (cause).message };
  }
  if (samples.length === 0) return { name, settings: { kind: "any" }, hint: "it is `null` in every sample" };
  const areNumbers = samples.some(isList) && samples.flat().every((item) => typeof item === "number");
  const hint = areNumbers ? "to blend a list of numbers, give its elements' kind and a `count`" : undefined;
  return { name, settings: { kind: "any" }, hint };
}

/** Returns the one field that suits every sample, if any. @param {string} name @param {any[]} samples @returns {Declaration | undefined} */
function single(name, samples) {
  const are = (/** @type {string} */ type) => samples.every((sample) => typeof sample === type);
  if (ENTITY_NAME.test(lastStep(name)) && samples.length > 0 && samples.every(isId)) {
    return { name, settings: { kind: "entity" } };
  }
  if (samples.length === 0) return undefined;
  if (are("number")) return numberField(name, samples);
  if (are("boolean")) return { name, settings: { kind: "bool" } };
  if (are("string")) return { name, settings: { kind: "text" } };

  const settings = common(samples.map((sample) => vectorOf(name, sample) ?? listOf(name, sample)));
  return settings && { name, settings };
}

/** @param {(Settings | undefined)[]} guesses */
function common(guesses) {
  return new Set(guesses.map((guess) => JSON.stringify(guess))).size === 1 ? guesses[0] : undefined;
}

/** A number that is whole in every sample need not stay so, and an `int` would then refuse it. @param {string} name @param {number[]} samples @returns {Declaration} */
function numberField(name, samples) {
  const areWhole = samples.every(Number.isInteger);
  const hint = areWhole ? "or `int`, if it is always whole" : undefined;
  const isCounter = areWhole && (COUNTER_NAME.test(lastStep(name)) || /[a-z]Id$/.test(name));
  if (isCounter) return { name, settings: { kind: "float", interpolation: "hold" }, hint };

  const isLarge = samples.some((sample) => Number.isFinite(sample) && Math.abs(sample) >= LARGE);
  if (isLarge || lastStep(name).includes("time")) return { name, settings: { kind: "float" }, hint };
  return { name, settings: { kind: "float", tolerance: LINEAR_TOLERANCE }, hint };
}

/** Returns the vector, rotation or colour that a value is, if any. @param {string} name @param {any} value @returns {Settings | undefined} */
function vectorOf(name, value) {
  if (!isObject(value) || value.isObject3D) return undefined;
  if (value.isQuaternion) return { kind: "rotation", tolerance: ROTATION_DEGREES };
  if (value.isEuler) return { kind: "vec3", tolerance: FINE_TOLERANCE };
  if (value.isColor) return { kind: "colour", tolerance: FINE_TOLERANCE };

  const step = lastStep(name);
  const keys = isList(value) ? [] : membersOf(value);
  const length = isList(value) ? value.length : keys.length;
  if (length < 2 || length > 4) return undefined;
  const parts = isList(value) ? Array.from(value) : keys.map((key) => value[key]);
  if (!parts.every((part) => typeof part === "number")) return undefined;

  const hasKeys = (/** @type {string} */ letters) => [...letters.slice(0, length)].every((key) => keys.includes(key));
  const isColour = length >= OPAQUE_WIDTH && (isList(value) ? COLOUR_NAME.test(step) : hasKeys("rgba"));
  if (isColour) return { kind: "colour", tolerance: FINE_TOLERANCE };
  const mayBeVector = Array.isArray(value) || isFloatArray(value) || hasKeys("xyzw");
  if (!mayBeVector || parts.some((part) => Math.abs(part) >= LARGE) || COUNTER_NAME.test(step)) return undefined;
  if (length === 4 && ROTATION_NAME.test(step)) return { kind: "rotation", tolerance: ROTATION_DEGREES };
  return { kind: `vec${length}`, tolerance: step === "scale" ? FINE_TOLERANCE : LINEAR_TOLERANCE };
}

/** @param {unknown} value */
const isFloatArray = (value) => value instanceof Float32Array || value instanceof Float64Array;

/** Returns the field for a typed array, or for an array of vectors. @param {string} name @param {any} value @returns {Settings | undefined} */
function listOf(name, value) {
  if (value instanceof Uint8Array || value instanceof ArrayBuffer) return { kind: "bytes" };
  if (!isList(value) || value.length === 0) return undefined;
  const count = value.length;
  if (isFloatArray(value)) return { kind: "float", count, tolerance: LINEAR_TOLERANCE };
  if (ArrayBuffer.isView(value)) return value instanceof BigUint64Array ? undefined : { kind: "int", count };

  const element = common(Array.from(value, (item) => vectorOf(name, item?.isBone ? item.quaternion : item)));
  return element && { kind: element.kind, count, tolerance: element.tolerance };
}
