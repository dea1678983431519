// The bounds of the play, leaving out a body that fell off the world or was parked far from it.

import { distance, each } from "./vector.js";

/** @typedef {import("./vector.js").Vector} Vector */

/** A point is an outlier if it is this many times the spread of the middle half beyond that half. */
const FENCE = 3;
/** The share of the rest that may lie beyond each bound. In a side view, players spend more time off the stage. */
const TAIL = 0.004;
const TAIL_IF_FLAT = 0.02;
/** A tail is kept if it reaches no further than this share of the whole. */
const SLACK = 0.25;
const SLACK_IF_FLAT = 0.08;

/** Returns a function from a share to that quantile on each axis. @param {Vector[]} points */
function quantiles(points) {
  const sorted = [0, 1, 2].map((axis) => Float64Array.from(points, (point) => point[axis]).sort());
  return (/** @type {number} */ share) => each((axis) => sorted[axis][Math.round(share * (points.length - 1))]);
}

/** @param {Vector} point @param {Vector} low @param {Vector} high */
export function isWithin(point, low, high, margin = 0) {
  return point.every((part, axis) => low[axis] - margin <= part && part <= high[axis] + margin);
}

/** @param {Vector[]} points At least one. @param {boolean} isFlat */
export function boundsOf(points, isFlat) {
  const ofAll = quantiles(points);
  const [lower, upper] = [ofAll(0.25), ofAll(0.75)];
  const spread = distance(lower, upper);
  const kept = spread ? points.filter((point) => isWithin(point, lower, upper, FENCE * spread)) : points;

  const at = quantiles(kept.length ? kept : points);
  const tail = isFlat ? TAIL_IF_FLAT : TAIL;
  const [least, low, high, most] = [at(0), at(tail), at(1 - tail), at(1)];
  const slack = distance(low, high) * (isFlat ? SLACK_IF_FLAT : SLACK);
  return {
    low: each((axis) => (least[axis] < low[axis] - slack ? low[axis] : least[axis])),
    high: each((axis) => (most[axis] > high[axis] + slack ? high[axis] : most[axis])),
  };
}
