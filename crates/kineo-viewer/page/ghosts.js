// Drawing entities, their trails and their names.

import { UP, add, cross, each, length } from "./vector.js";
import { look, say } from "./look.js";

/**
 * @typedef {import("./vector.js").Vector} Vector
 * @typedef {import("./camera.js").View} View
 * @typedef {{track: number, id: string, position: Vector, facing?: Vector[]}} Ghost
 * @typedef {Ghost & {x: number, y: number, radius: number, hidden: boolean}} Drawn
 */

const MOST_NAMES = 40;
/** Smaller ghosts are drawn larger than life, so that they can be seen and picked. */
const LEAST_PIXELS = 17;

/** @param {import("./api.js").Frame} frame @returns {Ghost[]} */
export function ghostsIn(frame) {
  return frame.rows.flatMap(([track, id, ...pose]) => {
    const vector = (/** @type {number} */ start) => each((axis) => pose[start + axis]);
    return pose.length
      ? [{ track, id, position: vector(0), facing: pose.length > 3 ? [vector(3), vector(6)] : undefined }]
      : [];
  });
}

/**
 * Each trail fades with age, and reaches its ghost only if nothing has broken it.
 * @param {CanvasRenderingContext2D} pen @param {View} view @param {import("./watch.js").Watch} watch
 * @param {import("./api.js").Path[]} paths @param {Ghost[]} ghosts @param {number} now
 */
export function drawTrails(pen, view, watch, paths, ghosts, now) {
  const here = new Map(ghosts.map((ghost) => [`${ghost.track} ${ghost.id}`, ghost.position]));
  const span = 1e6 * look.trail_seconds;
  for (const { track, id, points } of paths) {
    const isFaint = id !== watch.selected && ghosts.length > 16 && !watch.labels.has(id);
    Object.assign(pen, { strokeStyle: watch.colour(track, id), lineWidth: isFaint ? 1 : 2, lineCap: "butt" });
    for (let index = 1; index < points.length && points[index - 1][0] < now; index++) {
      const [[, ...from], [time, ...to]] = [points[index - 1], points[index]];
      const end = time <= now ? to : here.get(`${track} ${id}`);
      if (!end || time < now - span) continue;
      pen.globalAlpha = (isFaint ? 0.4 : 0.85) * Math.min(1, 1 - (now - time) / span);
      pen.beginPath();
      view.trace(pen, [from, end], false);
      pen.stroke();
    }
  }
  Object.assign(pen, { globalAlpha: 1, lineCap: "round" });
}

/** @param {CanvasRenderingContext2D} pen @param {View} view @param {Ghost} ghost @param {string} shape @param {number} size */
function traceBody(pen, view, { position, facing }, shape, size) {
  const [x, y, pixels] = view.project(position);
  if (!facing) return pen.arc(x, y, 0.22 * size * pixels, 0, 2 * Math.PI);
  const [forward, up] = facing;
  const right = cross(forward, up);
  if (shape === "dart") {
    const [nose, tail] = [add(position, forward, 0.6 * size), add(position, forward, -0.2 * size)];
    const back = add(position, forward, -0.4 * size);
    const tips = [add(back, right, 0.38 * size), add(back, right, -0.38 * size), add(back, up, 0.3 * size)];
    return tips.forEach((tip) => view.trace(pen, [nose, tip, tail]));
  }
  const head = add(position, UP, 0.3 * size + look.eye_height / 2);
  const [top, bottom] = [view.project(head), view.project(add(head, UP, -0.6 * size))];
  const [radius, lean] = [0.2 * size * pixels, Math.atan2(top[1] - bottom[1], top[0] - bottom[0])];
  pen.arc(top[0], top[1], radius, lean - Math.PI / 2, lean + Math.PI / 2);
  pen.arc(bottom[0], bottom[1], radius, lean + Math.PI / 2, lean - Math.PI / 2);
  pen.closePath();
  const base = add(head, forward, 0.28 * size);
  view.trace(pen, [add(head, forward, 0.75 * size), add(base, right, 0.16 * size), add(base, right, -0.16 * size)]);
}

/**
 * A ghost that the level hides from the camera is a dashed outline.
 * @param {CanvasRenderingContext2D} pen @param {View} view @param {import("./watch.js").Watch} watch
 * @param {Ghost[]} ghosts @param {import("./level.js").Level} level
 * @returns {Drawn[]}
 */
export function drawGhosts(pen, view, watch, ghosts, level) {
  const { survey, replay, selected } = watch;
  const { width, height, near, zoom } = view.lens;
  const ahead = ghosts.filter((ghost) => view.depth(ghost.position) > Math.max(near, survey.size / 3));
  ahead.sort((one, other) => view.depth(other.position) - view.depth(one.position));
  const drawn = ahead.flatMap((ghost) => {
    const [x, y, pixels] = view.project(ghost.position);
    const isScenery = survey.scenery.has(ghost.id) && !watch.labels.has(ghost.id) && ghost.id !== selected;
    const size = Math.max(survey.size, LEAST_PIXELS / pixels) * (isScenery ? 0.6 : 1);
    const radius = 0.6 * size * pixels;
    if (x < -radius || y < -radius || x > width + radius || y > height + radius) return [];
    const seen = (/** @type {number} */ lift) => !level.blocks(view.eye, add(ghost.position, UP, lift));
    const hidden = !zoom && !seen(0) && !seen(look.eye_height || 0.3 * survey.size);
    const colour = isScenery ? look.colours.muted : watch.colour(ghost.track, ghost.id);
    Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: 1.4 });
    pen.setLineDash(hidden ? [3, 4] : []);
    pen.beginPath();
    traceBody(pen, view, isScenery ? { ...ghost, facing: undefined } : ghost, replay.tracks[ghost.track].shape, size);
    if (!hidden) Object.assign(pen, { globalAlpha: 0.5 }).fill();
    Object.assign(pen, { globalAlpha: hidden || isScenery ? 0.6 : 1 }).stroke();
    pen.setLineDash([]);
    if (ghost.id === selected) drawSelection(pen, view, ghost, radius, length(add(survey.high, survey.low, -1)) / 5);
    return [{ ...ghost, x, y, radius, hidden, isScenery }];
  });
  const isFew = drawn.filter((ghost) => !ghost.isScenery).length <= 16 && watch.hasOneTrack;
  drawNames(
    pen,
    watch,
    drawn.filter(({ id, isScenery }) => id === selected || watch.labels.has(id) || (isFew && !isScenery)),
  );
  return drawn;
}

/** A ring, and the line of sight. @param {CanvasRenderingContext2D} pen @param {View} view @param {Ghost} ghost @param {number} radius @param {number} reach */
function drawSelection(pen, view, { position, facing }, radius, reach) {
  const [x, y] = view.project(position);
  const eye = add(position, UP, look.eye_height);
  pen.beginPath();
  pen.arc(x, y, 1.25 * radius + 2, 0, 2 * Math.PI);
  if (facing) view.trace(pen, [eye, add(eye, facing[0], reach)], false);
  Object.assign(pen, { strokeStyle: look.colours.text, globalAlpha: 0.45, lineWidth: 1 }).stroke();
}

/** The selected and the nearest come first, and no name covers another. @param {CanvasRenderingContext2D} pen @param {import("./watch.js").Watch} watch @param {Drawn[]} ghosts */
function drawNames(pen, watch, ghosts) {
  /** @type {number[][]} */
  const taken = [];
  Object.assign(pen, { globalAlpha: 1, textAlign: "center", lineWidth: 3, strokeStyle: look.colours.background });
  ghosts.reverse().sort((one, other) => Number(other.id === watch.selected) - Number(one.id === watch.selected));
  for (const { id, x, y, radius, hidden } of ghosts.slice(0, MOST_NAMES)) {
    const name = watch.name(id).slice(0, 32);
    const text = hidden ? say("hidden", { name }) : name;
    const [half, top] = [pen.measureText(text).width / 2 + 2, y - 1.25 * radius - 7];
    if (taken.some((other) => Math.abs(other[0] - x) < other[2] + half && Math.abs(other[1] - top) < 14)) continue;
    taken.push([x, top, half]);
    pen.strokeText(text, x, top);
    Object.assign(pen, { fillStyle: hidden ? look.colours.muted : look.colours.text }).fillText(text, x, top);
  }
}
