// Making a ghost that shares nothing which it changes with the live game, and freeing it.

import { clone } from "three/addons/utils/SkeletonUtils.js";
import { holderOf } from "./model.js";
import { viewOf } from "./view.js";

/**
 * @typedef {import("three").Object3D} Object3D
 * @typedef {import("./model.js").Blueprint} Blueprint
 * @typedef {{object: Object3D, view: import("./view.js").View, owned: Set<{dispose(): void}>}} Ghost
 */

/** Replaces each material, texture or geometry on a path with a copy. @param {Ghost} ghost @param {readonly string[]} steps */
function unshare({ object, owned }, steps) {
  for (let length = 1; length < steps.length; length++) {
    const holder = holderOf(object, steps.slice(0, length));
    const key = steps[length - 1];
    const value = holder?.[key];
    if (owned.has(value) || !(value?.isMaterial || value?.isTexture || value?.isBufferGeometry)) continue;
    holder[key] = value.clone();
    owned.add(holder[key]);
  }
}

/** @param {Blueprint} blueprint @param {import("three").Material | undefined} material @returns {Ghost} */
export function makeGhost(blueprint, material) {
  const object = clone(blueprint.object);
  object.matrixAutoUpdate = true;
  /** @type {Ghost} */
  const ghost = { object, view: viewOf(blueprint, object), owned: new Set() };
  object.traverse((/** @type {any} */ part) => {
    if (part.isSkinnedMesh) ghost.owned.add(part.skeleton);
    if (part.isMesh && material) part.material = material;
  });
  for (const { steps } of blueprint.properties) {
    if (!material || !steps.includes("material")) unshare(ghost, steps);
  }
  return ghost;
}

/** @param {Ghost} ghost */
export function freeGhost({ object, owned }) {
  object.removeFromParent();
  for (const resource of owned) resource.dispose();
}
