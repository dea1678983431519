// What each entity looks like in one picture, whichever way that is drawn.

import { NORTH, UP, add } from "../vector.js";
import { look } from "../look.js";

/**
 * @typedef {import("../vector.js").Vector} Vector
 * @typedef {import("../api.js").Traits} Traits
 * @typedef {{track: number, id: string, position: Vector, facing?: Vector[], traits: Traits}} Placed
 * @typedef {object} Looks
 * @property {"dot" | "ball" | "figure" | "dart" | "vehicle" | "rig"} shape
 * @property {string} colour
 * @property {Vector} eye
 * @property {Vector} centre The middle of its body.
 * @property {number} size Its height, as it is drawn.
 * @property {boolean} isMinor
 * @property {boolean} isFaint It is dead, or hidden from the selected entity.
 * @property {number} x @property {number} y @property {number} radius On the screen.
 * @property {number} depth
 * @typedef {Placed & Looks} Ghost
 */

/** Smaller ghosts are drawn larger than life, so that they can be seen and picked. A crowd shares the screen. */
const [LEAST_PIXELS, LEAST_PIXELS_IN_CROWD] = [24, 6];
const SHARE_OF_SPACING = 0.3;
const MINOR_SIZE = 0.55;
/** Limbs need more room than a capsule does. */
const LARGER_RIG = 1.5;
const VEHICLES = /vehicle|\bcars?\b|kart|truck|jeep|tank\b/i;
/** In a row. */
const [FIRST_NUMBER, NUMBERS_PER_VECTOR] = [2, 3];
/** @type {Traits} */
const NO_TRAITS = {};

/** @param {import("../api.js").Row} row @param {number} index */
function vectorIn(row, index) {
  const first = FIRST_NUMBER + NUMBERS_PER_VECTOR * index;
  return /** @type {Vector} */ ([row[first], row[first + 1], row[first + 2]]);
}

/** Returns the entities whose places are known. @param {import("../api.js").Frame} frame @returns {Placed[]} */
export function placedIn(frame) {
  const placed = [];
  for (const row of frame.rows) {
    if (row.length <= FIRST_NUMBER) continue;
    const last = row[row.length - 1];
    const facing =
      row.length > FIRST_NUMBER + 2 * NUMBERS_PER_VECTOR ? [vectorIn(row, 1), vectorIn(row, 2)] : undefined;
    const traits = typeof last === "object" ? last : NO_TRAITS;
    placed.push({ track: row[0], id: row[1], position: vectorIn(row, 0), facing, traits });
  }
  return placed;
}

/** @param {import("../watch.js").Watch} watch @param {Placed} placed @param {Set<string | undefined>} parents @returns {Ghost["shape"]} */
function shapeOf({ replay, cast }, { track, id, facing, traits }, parents) {
  const { shape, name } = replay.tracks[track];
  if (traits.joints) return "rig";
  if (shape === "figure" && facing && !VEHICLES.test(name)) return "figure";
  if (/^balls?$/i.test(cast.label(id, replay.end)?.name ?? cast.sort(id) ?? "")) return "ball";
  if (!facing) return "dot";
  const isVehicle = VEHICLES.test(name) || (shape === "dart" && parents.has(id) && !replay.flat);
  return isVehicle ? "vehicle" : shape === "dart" ? "dart" : "figure";
}

/** @param {Vector[]} joints */
function middleHeight(joints) {
  const heights = joints.map((joint) => joint[1]);
  return (Math.min(...heights) + Math.max(...heights)) / 2;
}

/** @param {import("../watch.js").Watch} watch @param {Placed[]} placed @returns {Ghost[]} */
export function dress(watch, placed) {
  const { survey, cast, replay, selected } = watch;
  const above = replay.flat ? NORTH : UP;
  // A parent of something that has a label carries a passenger, and not a gun or a hat.
  const parents = new Set(
    placed.filter(({ id, traits }) => traits.parent && cast.labels.has(id)).map(({ traits }) => traits.parent),
  );
  return placed.map((one) => {
    const { track, id, position, facing, traits } = one;
    const isMinor = survey.minor.has(id) && id !== selected;
    const shape = isMinor && cast.hasOneTrack ? "dot" : shapeOf(watch, one, parents);
    const eyeHeight = replay.tracks[track].eye_height;
    const lift = traits.joints ? middleHeight(traits.joints) : shape === "figure" ? eyeHeight / 2 : 0;
    const isDead = traits.health !== undefined && traits.health <= 0;
    return {
      track,
      id,
      position,
      facing,
      traits,
      shape,
      colour: isDead || (isMinor && cast.hasOneTrack) ? look.colours.muted : cast.colour(id),
      eye: add(position, above, eyeHeight),
      centre: add(position, above, lift),
      size: survey.size,
      isMinor,
      isFaint: isDead || !!traits.unseen,
      x: 0,
      y: 0,
      radius: 0,
      depth: 0,
    };
  });
}

/** Gives each ghost its place and size on the screen, and returns those that are on it. @param {Ghost[]} ghosts @param {import("./view.js").View} view */
export function onScreen(ghosts, view) {
  const { width, height, near } = view.lens;
  const spacing = Math.sqrt((width * height) / Math.max(ghosts.length, 1));
  const leastPixels = Math.max(Math.min(LEAST_PIXELS, SHARE_OF_SPACING * spacing), LEAST_PIXELS_IN_CROWD);
  return ghosts.filter((ghost) => {
    ghost.depth = view.depth(ghost.centre);
    if (ghost.depth <= Math.max(near, ghost.size / 3)) return false;
    const [x, y, pixels] = view.project(ghost.centre);
    const least = (ghost.shape === "rig" ? LARGER_RIG : 1) * leastPixels;
    ghost.size = Math.max(ghost.size, least / pixels) * (ghost.isMinor ? MINOR_SIZE : 1);
    ghost.x = x;
    ghost.y = y;
    ghost.radius = 0.5 * ghost.size * pixels;
    const reach = 3 * ghost.radius;
    return x > -reach && y > -reach && x < width + reach && y < height + reach;
  });
}

/** Returns a rig's joints in the scene, enlarged as the ghost is. @param {Ghost} ghost @param {number} trueSize */
export function jointsOf({ position, traits, size }, trueSize) {
  return (traits.joints ?? []).map((joint) => add(position, joint, size / trueSize));
}
