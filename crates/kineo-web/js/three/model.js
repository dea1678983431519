// What is recorded of a model. A recorder and a player each work that out from the game's own object, so a replay has no
// say in it.

import { misuse, wrongType } from "../errors.js";
import { noMore } from "../module.js";

/** @typedef {import("three").Object3D} Object3D */

/**
 * A kind of thing to record. Its position, rotation, scale, visibility, parent and bones are always recorded.
 * @typedef {object} Model
 * @property {Object3D} object What ghosts are cloned from. Recorded objects must have its bones and named parts.
 * @property {readonly (string | {path: string, [key: string]: unknown})[]} [properties] What else to record, such as
 *   `"userData.health"`, `"material.color"` or `"Turret.rotation"`. A path starts with a member of the object, or with the
 *   name of an object within it. In the longer form, the other keys are those of a field in a config, such as `tolerance`.
 * @property {readonly string[]} [events] The types of event that the object dispatches, and that its ghost is to.
 * @property {"z" | "-z"} [forward] The axis along which it faces. It is `z` by default, and `-z` for a camera or a light.
 */

/** @typedef {Record<string, Object3D | Model>} Models */

/**
 * @typedef {object} Property
 * @property {string} name
 * @property {string[]} steps
 * @property {{kind: string, [key: string]: unknown}} field As a config has it.
 */

/**
 * @typedef {object} Blueprint
 * @property {string} name
 * @property {Object3D} object
 * @property {"z" | "-z"} forward
 * @property {import("three").Bone[]} bones
 * @property {Property[]} properties
 * @property {readonly string[]} events
 */

const ROTATION = { kind: "rotation", tolerance: 0.5 };
const COARSE_TOLERANCE = 0.01;
/** For a scale, a colour, and a bone, whose error adds up along a limb. */
const FINE_TOLERANCE = 0.001;

const POSE_FIELDS = {
  position: { kind: "vec3", tolerance: COARSE_TOLERANCE },
  quaternion: { ...ROTATION, role: "rotation" },
  scale: { kind: "vec3", tolerance: FINE_TOLERANCE },
  visible: { kind: "bool" },
  parent: { kind: "entity", role: "parent" },
};
const RESERVED_MEMBERS = [...Object.keys(POSE_FIELDS), "rotation", "bones"];

/** Returns whether a value is one of three.js's large, shared objects. @param {any} value @returns {boolean} */
export function isResource(value) {
  return !!(value?.isObject3D || value?.isMaterial || value?.isTexture || value?.isBufferGeometry);
}

/** Returns the object that holds the last step of a path, if there is one. @param {any} root @param {readonly string[]} steps */
export function holderOf(root, steps) {
  let holder = root;
  for (let index = 0; index < steps.length - 1; index++) {
    const step = steps[index];
    holder = index === 0 && !(step in root) ? root.getObjectByName(step) : holder?.[step];
  }
  return holder;
}

/** @param {any} value @param {any} holder @param {string} key @returns {Property["field"]} */
function fieldFor(value, holder, key) {
  if (typeof value === "number" && holder.isEuler) {
    return { kind: "angle", unit: "radians", tolerance: (ROTATION.tolerance * Math.PI) / 180 };
  }
  if (typeof value === "number")
    return { kind: "float", tolerance: holder.isMaterial ? FINE_TOLERANCE : COARSE_TOLERANCE };
  if (typeof value === "boolean") return { kind: "bool" };
  if (typeof value === "string") return { kind: "text" };
  if (value?.isEuler || value?.isQuaternion) return ROTATION;
  if (value?.isColor) return { kind: "colour", tolerance: FINE_TOLERANCE };

  const tolerance = key === "scale" ? FINE_TOLERANCE : COARSE_TOLERANCE;
  if (value?.isVector2 || value?.isVector3)
    return { kind: value.isVector2 ? "vec2" : "vec3", tolerance, role: "other" };
  if (value?.isVector4) return { kind: "vec4", tolerance };
  if (key === "morphTargetInfluences") return { kind: "float", tolerance, count: value.length };
  return { kind: "any" };
}

/** @param {string} model @param {Object3D} object @param {NonNullable<Model["properties"]>[number]} listed @returns {Property} */
function describeProperty(model, object, listed) {
  const { path, ...overrides } = typeof listed === "string" ? { path: listed } : listed;
  const refuse = (/** @type {string} */ cause) => misuse(`model \`${model}\`, property \`${path}\`: ${cause}`);
  if (typeof path !== "string") throw refuse("it must be a path, or an object with a `path`");
  const steps = path.split(".");
  if (RESERVED_MEMBERS.includes(steps[0])) throw refuse("it is always recorded, so do not list it");

  const key = steps[steps.length - 1];
  const holder = holderOf(object, steps);
  const value = holder?.[key];
  if (/** @type {any} */ (object)[steps[0]]?.isObject3D)
    throw refuse("a clone lacks this member; use the part's `name`");
  if (value === undefined) {
    throw refuse(
      "the model's object has no such property; give it a value, or write a place in a list as in `material.1.color`",
    );
  }
  if ([value].flat().some(isResource) || ArrayBuffer.isView(value)) {
    throw refuse("a replay cannot hold this; list its properties, or a name for it in `userData`");
  }
  if (value?.isEuler && !holder.isObject3D)
    throw refuse("keep this rotation as a Quaternion, or list each of its angles");
  const field = "kind" in overrides ? overrides : { ...fieldFor(value, holder, key), ...overrides };
  return { name: path, steps, field: /** @type {Property["field"]} */ (field) };
}

/** @param {Object3D} object */
export function bonesIn(object) {
  return /** @type {import("three").Bone[]} */ (object.getObjectsByProperty("isBone", true));
}

/** @param {Models} models @returns {Map<string, Blueprint>} */
export function describeModels(models) {
  if (typeof models !== "object" || !models) throw wrongType("`models` must name an Object3D for each kind of thing");
  const blueprints = new Map();
  for (const [name, model] of Object.entries(models)) {
    const given = /** @type {Model} */ (/** @type {any} */ (model)?.isObject3D ? { object: model } : model);
    const { object, properties = [], events = [], forward, ...rest } = given ?? {};
    if (!object?.isObject3D) throw wrongType(`model \`${name}\` must be an Object3D, or have one as its \`object\``);
    noMore(rest);
    blueprints.set(name, {
      name,
      object,
      forward: forward ?? ("isCamera" in object || "isLight" in object ? "-z" : "z"),
      bones: bonesIn(object),
      properties: properties.map((listed) => describeProperty(name, object, listed)),
      events,
    });
  }
  return blueprints;
}

/** Returns the fields of a model's track, as a config has them. @param {Blueprint} blueprint */
export function fieldsOf({ name, bones, properties }) {
  /** @type {Record<string, Property["field"]>} */
  const fields = { ...POSE_FIELDS };
  if (bones.length > 0) {
    const list = { kind: "vec3", tolerance: FINE_TOLERANCE, count: bones.length };
    fields["bones.quaternions"] = { ...ROTATION, count: bones.length, rig: name };
    fields["bones.positions"] = list;
    fields["bones.scales"] = list;
  }
  for (const property of properties) fields[property.name] = property.field;
  return fields;
}

/** @param {Blueprint} blueprint */
export function rigOf({ bones }) {
  return {
    parents: bones.map((bone) => bones.findIndex((other) => other === bone.parent)),
    offsets: bones.map((bone) => bone.position.toArray()),
    names: bones.map((bone) => bone.name),
  };
}

/** Returns whether a track is one that a `SceneRecorder` made. @param {import("../types.js").Schema["tracks"][number]} track */
export function isOwnTrack({ fields }) {
  const has = (/** @type {[string, {kind: string}]} */ [name, { kind }]) =>
    fields.some((field) => field.name === name && field.kind === kind && field.count === undefined);
  return Object.entries(POSE_FIELDS).every(has);
}
