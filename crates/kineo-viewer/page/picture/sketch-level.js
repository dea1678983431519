// The level on a plain canvas: for a flat game, and for a browser without WebGL 2.

import { ROUND, cornersOf, lightOn, normalOf, squareAround } from "./level.js";
import { add, dot, length, scale } from "../vector.js";
import { backToFront, withCorners, within } from "./boxes.js";
import { look } from "../look.js";

/**
 * @typedef {import("../vector.js").Vector} Vector
 * @typedef {import("./view.js").View} View
 */

/** The largest of a mesh. */
const MOST_TRIANGLES = 3000;
const FLOOR_LIGHT = 0.16;

/** @param {number} share Of the level's colour, over the background. */
export function shade(share) {
  const channel = (/** @type {string} */ colour, /** @type {number} */ at) => parseInt(colour.slice(at, at + 2), 16);
  const { level, background } = look.colours;
  const mixed = [1, 3, 5].map((at) => Math.round(channel(level, at) * share + channel(background, at) * (1 - share)));
  return `rgb(${mixed})`;
}

/** How much of the level's colour a band of tiles has. @param {number} band */
export const lightOfBand = (band) => 0.2 + 0.09 * band;

/** @param {Vector} normal */
const isLevel = (normal) => Math.abs(normal[1]) > 0.9 * length(normal);

export class LevelSketch {
  /** @type {import("./boxes.js").Box[] | undefined} */ #boxes;
  /** @type {{corners: Vector[], normal: Vector, middle: Vector}[] | undefined} */ #triangles;

  /** @param {import("./level.js").Level} level */
  constructor(level) {
    this.level = level;
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view @param {number} ceiling What is wholly above this is left out. */
  draw(pen, view, ceiling) {
    const { boxes, mesh } = this.level;
    const isLow = (/** @type {{corners: Vector[]}} */ { corners }) => corners.some((corner) => corner[1] < ceiling);
    pen.lineWidth = 1;
    if (boxes.length) {
      this.#boxes ??= boxes.map(withCorners);
      for (const box of backToFront(this.#boxes.filter(isLow), view)) this.#drawBox(pen, view, box);
    } else if (mesh) {
      this.#triangles ??= this.#largestTriangles(mesh);
      this.#drawTriangles(pen, view, this.#triangles.filter(isLow));
    } else {
      this.#drawTiles(pen, view);
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view @param {import("./boxes.js").Box} box */
  #drawBox(pen, view, box) {
    const { survey, replay } = this.level.watch;
    const eye = within(box, view.eye);
    for (const axis of [0, 1, 2].filter((axis) => Math.abs(eye[axis]) > 1)) {
      const [out, across, along] = [0, 1, 2].map((step) => box.axes[(axis + step) % 3]);
      const normal = scale(out, Math.sign(eye[axis]));
      const corners = ROUND.map(([u, v]) => add(add(add(box.centre, normal), across, u), along, v));
      const isFloor = !replay.flat && isLevel(normal) && Math.min(length(across), length(along)) > 3 * survey.size;
      pen.fillStyle = shade(isFloor ? FLOOR_LIGHT : lightOn(normal));
      pen.strokeStyle = shade(isFloor ? 0.4 : 0.8);
      pen.beginPath();
      view.trace(pen, corners);
      pen.fill();
      pen.stroke();
    }
  }

  /** @param {import("./level.js").Mesh} mesh */
  #largestTriangles(mesh) {
    const areas = Float32Array.from({ length: this.level.triangleCount }, (_, at) =>
      length(normalOf(cornersOf(mesh, at))),
    );
    const largest = [...areas.keys()].sort((one, other) => areas[other] - areas[one]).slice(0, MOST_TRIANGLES);
    return largest
      .filter((index) => areas[index] > 0)
      .map((index) => {
        const corners = cornersOf(mesh, index);
        return {
          corners,
          normal: normalOf(corners),
          middle: scale(
            corners.reduce((sum, next) => add(sum, next)),
            1 / 3,
          ),
        };
      });
  }

  /** Floors come first, from the lowest, and then the rest from the furthest. @param {CanvasRenderingContext2D} pen @param {View} view @param {{corners: Vector[], normal: Vector, middle: Vector}[]} triangles */
  #drawTriangles(pen, view, triangles) {
    const floors = triangles
      .filter(({ normal }) => isLevel(normal))
      .sort((one, other) => one.middle[1] - other.middle[1]);
    const walls = triangles.filter(({ normal }) => !isLevel(normal));
    walls.sort((one, other) => view.depth(other.middle) - view.depth(one.middle));
    for (const { corners, normal, middle } of [...floors, ...walls]) {
      const towardsEye = scale(normal, Math.sign(dot(normal, add(view.eye, middle, -1))) || 1);
      pen.fillStyle = pen.strokeStyle = shade(isLevel(normal) ? FLOOR_LIGHT : lightOn(towardsEye));
      pen.beginPath();
      view.trace(pen, corners);
      pen.fill();
      pen.stroke();
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view */
  #drawTiles(pen, view) {
    const { side = 0, bands = [] } = this.level.tiles() ?? {};
    bands.forEach((middles, band) => {
      pen.beginPath();
      for (const middle of middles) view.trace(pen, squareAround(middle, 0.46 * side));
      pen.fillStyle = shade(lightOfBand(band));
      pen.fill();
    });
  }
}
