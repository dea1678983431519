// From the scene to the screen.

import { add, cross } from "../vector.js";

/** @typedef {import("../vector.js").Vector} Vector */

/** One picture's projection. */
export class View {
  /**
   * @param {Vector} eye @param {Vector} forward @param {Vector} up
   * @param {{width: number, height: number, focal: number, near: number, zoom?: number}} lens `zoom` makes it flat.
   */
  constructor(eye, forward, up, lens) {
    this.eye = eye;
    this.forward = forward;
    this.up = up;
    this.right = cross(forward, up);
    this.lens = lens;
  }

  /** @param {Vector} point */
  depth(point) {
    return this.#along(this.forward, point);
  }

  /** How far a point is from the eye along an axis. It makes no list, since a crowd calls it often. @param {Vector} axis @param {Vector} point */
  #along(axis, point) {
    const { eye } = this;
    return (point[0] - eye[0]) * axis[0] + (point[1] - eye[1]) * axis[1] + (point[2] - eye[2]) * axis[2];
  }

  /** Its place on the screen, and the pixels in a unit there. @param {Vector} point @returns {Vector} */
  project(point) {
    const { width, height, focal, near, zoom } = this.lens;
    const pixels = zoom ?? focal / Math.max(this.depth(point), near);
    return [
      width / 2 + this.#along(this.right, point) * pixels,
      height / 2 - this.#along(this.up, point) * pixels,
      pixels,
    ];
  }

  /** The part of a polygon or a line that is in front, on the screen. @param {Vector[]} points */
  outline(points, closed = true) {
    const ahead = points.map((point) => this.depth(point) - this.lens.near);
    /** @type {Vector[]} */
    const kept = [];
    points.forEach((point, index) => {
      const next = (index + 1) % points.length;
      if (ahead[index] >= 0) kept.push(this.project(point));
      if (ahead[index] >= 0 !== ahead[next] >= 0 && (closed || next)) {
        kept.push(this.project(add(point, add(points[next], point, -1), ahead[index] / (ahead[index] - ahead[next]))));
      }
    });
    return kept;
  }

  /** Adds it to the pen's path. @param {CanvasRenderingContext2D} pen @param {Vector[]} points */
  trace(pen, points, closed = true) {
    const outline = this.outline(points, closed);
    outline.forEach(([x, y], index) => (index ? pen.lineTo(x, y) : pen.moveTo(x, y)));
    if (closed && outline.length) pen.lineTo(outline[0][0], outline[0][1]);
  }
}
