// The ghosts' bodies in WebGL. Each shape is one draw call, however many ghosts have it.

import * as three from "../vendor/three.js";
import { UP, add, cross, distance, length, midpoint, scale } from "../vector.js";
import { jointsOf } from "./ghosts.js";
import { look } from "../look.js";

/**
 * @typedef {import("../vector.js").Vector} Vector
 * @typedef {import("./ghosts.js").Ghost} Ghost
 */

const FIRST_CAPACITY = 64;
const NUMBERS_PER_MATRIX = 16;
/** The level is drawn first, then the outlines of what it hides, and then the bodies. */
const [OUTLINE_ORDER, BODY_ORDER] = [1, 2];
const MOST_COLOURS = 1000;
/** @type {Vector[]} */
const UNTURNED = [[0, 0, -1], UP];

/** Each is sized for a ghost of height 1, and faces along -z. */
function shapes() {
  const pointing = (/** @type {number} */ radius, /** @type {number} */ height, /** @type {number} */ sides) =>
    new three.ConeGeometry(radius, height, sides).rotateX(-Math.PI / 2);
  return {
    sphere: new three.SphereGeometry(0.5, 12, 8),
    capsule: new three.CapsuleGeometry(0.19, 0.62, 3, 10),
    nose: pointing(0.11, 0.42, 6).translate(0, 0, -0.3),
    dart: pointing(0.42, 1, 3).scale(1, 0.55, 1).translate(0, 0, -0.1),
    hull: new three.BoxGeometry(1.1, 0.45, 1.9).translate(0, 0.25, 0.1),
    bonnet: pointing(0.55, 0.5, 4).scale(1, 0.4, 1).translate(0, 0.25, -1.1),
    bone: new three.CylinderGeometry(0.5, 0.5, 1, 6),
  };
}

/** All the copies of one shape. */
class Batch {
  #count = 0;
  /** @type {three.InstancedMesh[]} */ #meshes = [];
  #matrices = new three.InstancedBufferAttribute(new Float32Array(), NUMBERS_PER_MATRIX);
  #colours = new three.InstancedBufferAttribute(new Float32Array(), 3);

  /** @param {three.Group} group @param {three.BufferGeometry} geometry @param {three.Material[]} materials The outline's, then the body's. */
  constructor(group, geometry, materials) {
    this.group = group;
    this.geometry = geometry;
    this.materials = materials;
  }

  /** @param {Vector} place @param {Vector} right @param {Vector} up @param {Vector} forward @param {number} size @param {three.Color} colour */
  add(place, right, up, forward, size, colour) {
    if (this.#count === this.#matrices.count) this.#grow();
    const { array } = this.#matrices;
    const { x, y, z } = this.group.position;
    const at = NUMBERS_PER_MATRIX * this.#count;
    for (let axis = 0; axis < 3; axis++) {
      array[at + axis] = size * right[axis];
      array[at + 4 + axis] = size * up[axis];
      array[at + 8 + axis] = -size * forward[axis];
    }
    array[at + 12] = place[0] - x;
    array[at + 13] = place[1] - y;
    array[at + 14] = place[2] - z;
    array[at + 15] = 1;
    this.#colours.setXYZ(this.#count++, colour.r, colour.g, colour.b);
  }

  /** @param {Vector} place @param {Vector[]} facing @param {number} size @param {three.Color} colour */
  addFacing(place, facing, size, colour) {
    this.add(place, cross(facing[0], facing[1]), facing[1], facing[0], size, colour);
  }

  #grow() {
    const capacity = Math.max(FIRST_CAPACITY, 2 * this.#count);
    const grown = (/** @type {three.InstancedBufferAttribute} */ { array, itemSize }) => {
      const numbers = new Float32Array(capacity * itemSize);
      numbers.set(array);
      return new three.InstancedBufferAttribute(numbers, itemSize).setUsage(three.DynamicDrawUsage);
    };
    this.#matrices = grown(this.#matrices);
    this.#colours = grown(this.#colours);
    for (const mesh of this.#meshes) mesh.removeFromParent().dispose();
    this.#meshes = [OUTLINE_ORDER, BODY_ORDER].map((renderOrder, index) => {
      const mesh = new three.InstancedMesh(this.geometry, this.materials[index], 0);
      const shared = { instanceMatrix: this.#matrices, instanceColor: this.#colours };
      return Object.assign(mesh, shared, { renderOrder, frustumCulled: false });
    });
    this.group.add(...this.#meshes);
  }

  /** Shows what has been added since the last time. */
  finish() {
    for (const mesh of this.#meshes) Object.assign(mesh, { count: this.#count, visible: this.#count > 0 });
    this.#matrices.needsUpdate = this.#colours.needsUpdate = true;
    this.#count = 0;
  }
}

export class SolidBodies {
  group = new three.Group();
  /** @type {Map<string, three.Color>} */ #colours = new Map();
  #batches;

  constructor() {
    const outline = new three.MeshBasicMaterial({
      depthFunc: three.GreaterDepth,
      depthWrite: false,
      // It blends without counting as transparent, since transparent things would be drawn after the bodies.
      blending: three.CustomBlending,
      opacity: 0.5,
    });
    const materials = [outline, new three.MeshLambertMaterial()];
    const entries = Object.entries(shapes()).map(([name, shape]) => [name, new Batch(this.group, shape, materials)]);
    this.#batches = /** @type {Record<keyof ReturnType<typeof shapes>, Batch>} */ (Object.fromEntries(entries));
  }

  /** @param {Ghost} ghost */
  #colourOf({ colour, isFaint }) {
    const key = isFaint ? `faint ${colour}` : colour;
    let known = this.#colours.get(key);
    if (!known) {
      if (this.#colours.size > MOST_COLOURS) this.#colours.clear();
      known = new three.Color(colour).lerp(new three.Color(look.colours.background), isFaint ? 0.6 : 0);
      this.#colours.set(key, known);
    }
    return known;
  }

  /** @param {import("../watch.js").Watch} watch @param {Ghost[]} ghosts */
  place({ replay, survey }, ghosts) {
    // Places are measured from one of the ghosts, so that they are precise far from the world's origin.
    this.group.position.fromArray(ghosts[0]?.position ?? UP);
    const { sphere, capsule, nose, dart, hull, bonnet } = this.#batches;
    for (const ghost of ghosts) {
      const { shape, position, centre, size, facing = UNTURNED } = ghost;
      const colour = this.#colourOf(ghost);
      if (shape === "rig") {
        this.#addRig(ghost, replay.tracks[ghost.track], survey.size, colour);
      } else if (shape === "figure") {
        capsule.addFacing(centre, UNTURNED, size, colour);
        nose.addFacing(add(centre, UP, 0.3 * size), facing, size, colour);
      } else if (shape === "vehicle") {
        hull.addFacing(position, facing, size, colour);
        bonnet.addFacing(position, facing, size, colour);
      } else if (shape === "dart") {
        dart.addFacing(position, facing, size, colour);
      } else {
        sphere.addFacing(position, UNTURNED, shape === "ball" ? size : 0.45 * size, colour);
      }
    }
    for (const batch of Object.values(this.#batches)) batch.finish();
  }

  /** @param {Ghost} ghost @param {import("../api.js").Track} track @param {number} trueSize @param {three.Color} colour */
  #addRig(ghost, { bones, head }, trueSize, colour) {
    const joints = jointsOf(ghost, trueSize);
    // A distant figure needs thicker limbs to be seen at all.
    const thickness = ghost.size * Math.max(0.045, 1.4 / ghost.radius);
    bones?.forEach((parent, bone) => {
      if (parent === null || !distance(joints[bone], joints[parent])) return;
      const along = add(joints[bone], joints[parent], -1);
      const sideways = cross(along, Math.abs(along[1]) > 0.9 * length(along) ? UNTURNED[0] : UP);
      const right = scale(sideways, thickness / length(sideways));
      const forward = scale(cross(along, right), 1 / length(along));
      this.#batches.bone.add(midpoint(joints[bone], joints[parent]), right, along, forward, 1, colour);
    });
    if (head === null) return;
    this.#batches.sphere.addFacing(joints[head], UNTURNED, Math.max(0.13 * ghost.size, 2 * thickness), colour);
    if (ghost.facing) this.#batches.nose.addFacing(joints[head], ghost.facing, 0.35 * ghost.size, colour);
  }
}
