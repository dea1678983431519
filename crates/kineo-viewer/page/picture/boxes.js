// Putting boxes in order from back to front, for drawing without a depth buffer.

import { add, clamp, dot, each } from "../vector.js";

/**
 * @typedef {import("../vector.js").Vector} Vector
 * @typedef {import("./level.js").Block & {corners: Vector[]}} Box
 * @typedef {{box: Box, x: number[], y: number[], area: number, isDone: boolean}} Shown
 */

/** The boxes that are drawn, and of those the ones that are put in exact order. Each is the largest on the screen. */
const [MOST_DRAWN, MOST_ORDERED] = [2000, 300];

/** Where a point is in a box, whose faces are at ±1. @type {(box: Box, point: Vector) => Vector} */
export const within = ({ centre, axes }, point) =>
  each((axis) => dot(add(point, centre, -1), axes[axis]) / dot(axes[axis], axes[axis]));

/**
 * Whether `other` is nearer the eye than `box`, if a face of `box` has them on different sides.
 * @param {Box} box @param {Box} other @param {Vector} eye
 */
function isNearer(box, other, eye) {
  const [corners, from] = [other.corners.map((corner) => within(box, corner)), within(box, eye)];
  for (const axis of [0, 1, 2]) {
    const side = [-1, 1].find((side) => corners.every((corner) => corner[axis] * side > 0.999));
    if (side) return from[axis] * side > 1;
  }
  return undefined;
}

/** @param {import("./level.js").Block} block @returns {Box} */
export function withCorners({ centre, axes }) {
  const corner = (/** @type {number} */ bits) =>
    axes.reduce((sum, axis, at) => add(sum, axis, (bits >> at) & 1 ? 1 : -1), centre);
  return { centre, axes, corners: [0, 1, 2, 3, 4, 5, 6, 7].map(corner) };
}

/** @param {Box} box @param {import("./view.js").View} view @returns {Shown[]} */
function show(box, view) {
  const { width, height, near } = view.lens;
  const ahead = box.corners.filter((corner) => view.depth(corner) > near).map((corner) => view.project(corner));
  const range = (/** @type {number} */ axis, /** @type {number} */ most) => {
    const isPartlyBehind = ahead.length < box.corners.length;
    const places = isPartlyBehind ? [0, most] : ahead.map((point) => clamp(point[axis], 0, most));
    return [Math.min(...places), Math.max(...places)];
  };
  const [x, y] = [range(0, width), range(1, height)];
  const area = (x[1] - x[0]) * (y[1] - y[0]);
  return ahead.length && area > 1 ? [{ box, x, y, area, isDone: false }] : [];
}

/** @param {Shown} one @param {Shown} other */
function overlap(one, other) {
  return one.x[0] < other.x[1] && other.x[0] < one.x[1] && one.y[0] < other.y[1] && other.y[0] < one.y[1];
}

/** Returns the boxes on the screen. The small ones come last, whatever is in front of them. @param {Box[]} boxes @param {import("./view.js").View} view */
export function backToFront(boxes, view) {
  const shown = boxes.flatMap((box) => show(box, view)).sort((one, other) => other.area - one.area);
  const large = shown.slice(0, MOST_ORDERED);
  /** @type {Box[]} */
  const order = [];
  const visit = (/** @type {Shown} */ front) => {
    front.isDone = true;
    for (const back of large) {
      if (back.isDone || !overlap(back, front)) continue;
      const nearer = isNearer(back.box, front.box, view.eye);
      if (nearer ?? isNearer(front.box, back.box, view.eye) === false) visit(back);
    }
    order.push(front.box);
  };
  large.forEach((entry) => entry.isDone || visit(entry));

  const small = shown.slice(MOST_ORDERED, MOST_DRAWN).map(({ box }) => box);
  return order.concat(small.sort((one, other) => view.depth(other.centre) - view.depth(one.centre)));
}
