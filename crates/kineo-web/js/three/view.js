// The plain object that a recorder reads and a player writes, in place of an Object3D. It leads only to what the model lists.

import { bonesIn, holderOf } from "./model.js";
import { Bone } from "three";
import { misuse } from "../errors.js";

/**
 * @typedef {import("three").Object3D} Object3D
 * @typedef {import("./model.js").Blueprint} Blueprint
 */

/**
 * @typedef {object} View
 * @property {import("three").Vector3} position
 * @property {import("three").Quaternion} quaternion
 * @property {import("three").Vector3} scale
 * @property {boolean | null} visible
 * @property {import("../types.js").Id | null} parent
 */

/** The kinds that a player sets. It writes the others into the objects that are there. */
const SET_KINDS = ["float", "angle", "int", "bool", "text", "bytes", "any", "entity"];

/**
 * Finds bones by name, since an object may hold others too, and a model may have been exported again since a recording.
 * @param {Object3D} object @param {readonly {name: string}[]} wanted @param {(name: string) => Object3D} whenMissing
 */
function matchBones(object, wanted, whenMissing) {
  const unmatched = bonesIn(object);
  return wanted.map(({ name }) => {
    const index = unmatched.findIndex((bone) => bone.name === name);
    return index < 0 ? whenMissing(name) : unmatched.splice(index, 1)[0];
  });
}

/** @param {any} view @param {Object3D} object @param {import("./model.js").Property} property */
function addProperty(view, object, { steps, field }) {
  let branch = view;
  for (const step of steps.slice(0, -1)) branch = branch[step] ??= Object.create(null);

  const key = steps[steps.length - 1];
  const isSet = SET_KINDS.includes(field.kind) && field.count === undefined;
  Object.defineProperty(branch, key, {
    configurable: true,
    get() {
      const holder = holderOf(object, steps);
      const value = holder?.[key] ?? null;
      return value?.isEuler && holder.isObject3D ? holder.quaternion : value;
    },
    set(value) {
      // An unknown value leaves the ghost as it was.
      const holder = holderOf(object, steps);
      if (!isSet || !holder || (value === null && field.kind !== "any")) return;
      holder[key] = value;
      if (holder.isCamera) holder.updateProjectionMatrix?.();
    },
  });
}

/**
 * @param {Blueprint} blueprint @param {Object3D} object
 * @param {readonly {name: string}[]} [recordedBones] Those of a replay, for a ghost.
 * @returns {View}
 */
export function viewOf(blueprint, object, recordedBones) {
  const { position, quaternion, scale, visible } = object;
  const bones = matchBones(object, recordedBones ?? blueprint.bones, (name) => {
    if (recordedBones) return new Bone();
    throw misuse(`the object lacks the bone \`${name}\` of model \`${blueprint.name}\``);
  });
  const view = Object.assign(Object.create(null), { position, quaternion, scale, visible, parent: null });
  view.bones = {
    quaternions: bones.map((bone) => bone.quaternion),
    positions: bones.map((bone) => bone.position),
    scales: bones.map((bone) => bone.scale),
  };
  for (const property of blueprint.properties) addProperty(view, object, property);
  return view;
}
