// The ghosts' bodies on a plain canvas. Sizes are shares of a ghost's height.

import { NORTH, UP, add, cross } from "../vector.js";
import { ROUND } from "./level.js";
import { jointsOf } from "./ghosts.js";

/**
 * @typedef {import("./ghosts.js").Ghost} Ghost
 * @typedef {import("./view.js").View} View
 * @typedef {CanvasRenderingContext2D} Pen
 */

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius */
function traceCircle(pen, x, y, radius) {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @param {Pen} pen @param {View} view @param {Ghost} ghost @param {import("../vector.js").Vector[]} facing */
function traceDart(pen, view, { position, size }, [forward, up]) {
  const right = cross(forward, up);
  const [nose, tail, back] = [0.6, -0.2, -0.4].map((share) => add(position, forward, share * size));
  const tips = [add(back, right, 0.38 * size), add(back, right, -0.38 * size), add(back, up, 0.3 * size)];
  for (const tip of tips) view.trace(pen, [nose, tip, tail]);
}

/** @param {Pen} pen @param {View} view @param {Ghost} ghost @param {import("../vector.js").Vector[]} facing */
function traceVehicle(pen, view, { position, size }, [forward, up]) {
  const right = cross(forward, up);
  const corners = ROUND.map(([across, along]) =>
    add(add(position, right, 0.5 * across * size), forward, 0.8 * along * size),
  );
  view.trace(pen, corners.toSpliced(3, 0, add(position, forward, 1.2 * size)));
}

/** A capsule with a nose. @param {Pen} pen @param {View} view @param {Ghost} ghost @param {import("../vector.js").Vector[]} facing @param {boolean} standsOnScreen */
function traceFigure(pen, view, { centre, size, radius }, [forward, up], standsOnScreen) {
  const above = standsOnScreen ? NORTH : UP;
  const head = add(centre, above, 0.3 * size);
  const [top, bottom] = [view.project(head), view.project(add(centre, above, -0.3 * size))];
  const lean = Math.atan2(top[1] - bottom[1], top[0] - bottom[0]);
  pen.arc(top[0], top[1], 0.4 * radius, lean - Math.PI / 2, lean + Math.PI / 2);
  pen.arc(bottom[0], bottom[1], 0.4 * radius, lean + Math.PI / 2, lean - Math.PI / 2);
  pen.closePath();

  const right = cross(forward, up);
  const base = add(head, forward, 0.24 * size);
  view.trace(pen, [add(head, forward, 0.55 * size), add(base, right, 0.12 * size), add(base, right, -0.12 * size)]);
}

/** @param {Pen} pen @param {View} view @param {Ghost} ghost @param {import("../api.js").Track} track @param {number} trueSize */
function traceRig(pen, view, ghost, { bones, head }, trueSize) {
  const joints = jointsOf(ghost, trueSize);
  bones?.forEach((parent, bone) => parent !== null && view.trace(pen, [joints[parent], joints[bone]], false));
  if (head !== null) {
    const [x, y] = view.project(joints[head]);
    traceCircle(pen, x, y, 0.1 * ghost.radius);
  }
  pen.lineWidth = Math.max(2, 0.1 * ghost.radius);
}

/** @param {Pen} pen @param {View} view @param {import("../watch.js").Watch} watch @param {Ghost[]} ghosts */
export function sketchBodies(pen, view, { replay, survey }, ghosts) {
  for (const ghost of ghosts.toSorted((one, other) => other.depth - one.depth)) {
    const { shape, facing, colour, isFaint } = ghost;
    const track = replay.tracks[ghost.track];
    pen.fillStyle = pen.strokeStyle = colour;
    pen.lineWidth = 1.4;
    pen.beginPath();
    if (shape === "rig") traceRig(pen, view, ghost, track, survey.size);
    else if (shape === "ball") traceCircle(pen, ghost.x, ghost.y, 0.9 * ghost.radius);
    else if (shape === "dot" || !facing) traceCircle(pen, ghost.x, ghost.y, 0.45 * ghost.radius);
    else if (shape === "dart") traceDart(pen, view, ghost, facing);
    else if (shape === "vehicle") traceVehicle(pen, view, ghost, facing);
    else traceFigure(pen, view, ghost, facing, replay.flat && !hasYaw(track));

    pen.globalAlpha = isFaint ? 0.15 : 0.7;
    pen.fill();
    pen.globalAlpha = isFaint ? 0.6 : 1;
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

/** A flat game whose figures turn is seen from above, and any other from the side. @param {import("../api.js").Track} track */
function hasYaw({ roles }) {
  return roles.some(({ role, field }) => role === "yaw" && field !== null);
}
