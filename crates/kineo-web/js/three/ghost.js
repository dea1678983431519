// Making a ghost that shares nothing which it changes with the live game, and freeing it.

import { clone } from "three/addons/utils/SkeletonUtils.js";
import { coded } from "../errors.js";
import { holderOf, isResource } from "./model.js";
import { viewOf } from "./view.js";

/**
 * @typedef {import("three").Object3D} Object3D
 * @typedef {import("./model.js").Blueprint} Blueprint
 * @typedef {{object: Object3D, view: import("./view.js").View, owned: Set<{dispose(): void}>}} Ghost
 */

/** @param {Object3D} original @param {Object3D} copy @param {(original: Object3D, copy: Object3D) => void} visit */
function eachPair(original, copy, visit) {
  visit(original, copy);
  original.children.forEach((child, index) => eachPair(child, copy.children[index], visit));
}

/** three.js copies `userData` as JSON, which loses its classes and fails on a circle. So it is set aside. @param {Blueprint} blueprint */
function cloneModel({ name, object }) {
  /** @type {Map<Object3D, Object3D["userData"]>} */
  const userData = new Map();
  object.traverse((part) => {
    userData.set(part, part.userData);
    part.userData = {};
  });
  try {
    const copy = clone(object);
    eachPair(object, copy, (original, part) => (part.userData = { ...userData.get(original) }));
    return copy;
  } catch (cause) {
    const message = `model \`${name}\` cannot be cloned: ${/** @type {Error} */ (cause).message}`;
    throw coded("usage", new Error(message, { cause }));
  } finally {
    for (const [part, data] of userData) part.userData = data;
  }
}

/** Returns a copy that the ghost may change. Its parts that shared a material share the copy. @param {Ghost} ghost @param {any} value */
function ownCopy({ object, owned }, value) {
  if (!isResource(value)) return value.clone?.() ?? (Array.isArray(value) ? [...value] : { ...value });
  const copy = value.clone();
  owned.add(copy);
  if (value.isMaterial) {
    const { onBeforeCompile, customProgramCacheKey } = value;
    Object.assign(copy, { onBeforeCompile, customProgramCacheKey });
    object.traverse((/** @type {any} */ part) => part.material === value && (part.material = copy));
  }
  return copy;
}

/** Replaces whatever the model shares with the ghost along a path. @param {Ghost} ghost @param {Object3D} model @param {readonly string[]} steps */
function unshare(ghost, model, steps) {
  for (let length = 1; length <= steps.length; length++) {
    const key = steps[length - 1];
    const [holder, modelHolder] = [ghost.object, model].map((root) => holderOf(root, steps.slice(0, length)));
    const value = holder?.[key];
    if (typeof value === "object" && value && value === modelHolder?.[key]) holder[key] = ownCopy(ghost, value);
  }
}

/**
 * @param {Blueprint} blueprint @param {readonly {name: string}[]} recordedBones
 * @param {import("three").Material | undefined} material
 * @returns {Ghost}
 */
export function makeGhost(blueprint, recordedBones, material) {
  const object = cloneModel(blueprint);
  object.matrixAutoUpdate = true;
  /** @type {Ghost} */
  const ghost = { object, view: viewOf(blueprint, object, recordedBones), owned: new Set() };
  object.traverse((/** @type {any} */ part) => {
    // The live game's shots and clicks pass through.
    part.raycast = () => {};
    if (part.isSkinnedMesh) ghost.owned.add(part.skeleton);
    if (part.isMesh && material) part.material = material;
  });
  for (const { steps } of blueprint.properties) unshare(ghost, blueprint.object, steps);
  return ghost;
}

/** @param {Ghost} ghost */
export function freeGhost({ object, owned }) {
  object.removeFromParent();
  for (const resource of owned) resource.dispose();
}
