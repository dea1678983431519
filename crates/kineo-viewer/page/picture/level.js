// The level as triangles: its meshes, its boxes, or else tiles where entities have been.

import { UP, add, clamp, cross, each, length, midpoint } from "../vector.js";

/**
 * @typedef {import("../vector.js").Vector} Vector
 * @typedef {{centre: Vector, axes: Vector[]}} Block
 * @typedef {object} Mesh
 * @property {Vector} origin
 * @property {Float32Array} corners Nine numbers for each triangle, measured from the origin.
 * @property {Uint8Array} surfaces For each triangle: linear red, green and blue, and flags.
 * @typedef {{side: number, bands: Vector[][]}} Tiles Their middles, from the dimmest to the brightest.
 */

export const [HAS_COLOUR, IS_SEE_THROUGH] = [1, 2];
export const [NUMBERS_PER_TRIANGLE, BYTES_PER_SURFACE] = [9, 4];
/** The corners of a square, in turn. */
export const ROUND = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const [MOST_TILES, BANDS, FLOOR_TILES] = [6000, 6, 12];
/** In ghosts' heights. */
const [TILE_SIDE, FLAT_TILE_SIDE] = [1, 0.2];
const MOST_TILES_ACROSS = 100;
/** If there are too many tiles, they are laid again this much larger. */
const COARSENING = 1.3;
/** A level has a roof if this share of the play has a ceiling above it. */
const ROOFED = 0.3;
const MOST_ROOF_PROBES = 60;

/** @param {Mesh} mesh @param {number} triangle @returns {Vector[]} */
export function cornersOf({ corners, origin }, triangle) {
  const first = NUMBERS_PER_TRIANGLE * triangle;
  return [0, 3, 6].map((corner) => each((axis) => origin[axis] + corners[first + corner + axis]));
}

/** Its length is twice the triangle's area. @param {Vector[]} corners */
export function normalOf([first, second, third]) {
  return cross(add(second, first, -1), add(third, first, -1));
}

/** @param {Vector[][]} quads @param {Vector} origin @returns {Mesh} */
export function meshOfQuads(quads, origin) {
  const corners = new Float32Array(2 * NUMBERS_PER_TRIANGLE * quads.length);
  quads.forEach((quad, index) => {
    const numbers = [0, 1, 2, 0, 2, 3].flatMap((corner) => add(quad[corner], origin, -1));
    corners.set(numbers, index * numbers.length);
  });
  return { origin, corners, surfaces: new Uint8Array(2 * BYTES_PER_SURFACE * quads.length) };
}

/** @param {Block} block */
function facesOf({ centre, axes }) {
  return axes.flatMap((normal, axis) => {
    const [across, along] = [axes[(axis + 1) % 3], axes[(axis + 2) % 3]];
    return [-1, 1].map((side) => ROUND.map(([u, v]) => add(add(add(centre, normal, side), across, u), along, v)));
  });
}

/** @param {Vector} middle @param {number} half @returns {Vector[]} */
export function squareAround([x, y, z], half) {
  return ROUND.map(([u, v]) => [x + u * half, y, z + v * half]);
}

export class Level {
  /** @type {Block[]} */ boxes = [];
  /** @type {Mesh | undefined} */ mesh;
  /** @type {string | null} */ error = null;
  /** Whether the visitor wants ceilings to be drawn. */ showsRoofs = false;
  /** @type {{revision: number, tiles: Tiles} | undefined} */ #laid;
  /** @type {{state: string, isRoofed: boolean} | undefined} */ #roof;

  /** @param {import("../watch.js").Watch} watch */
  constructor(watch) {
    this.watch = watch;
    this.isLoading = watch.replay.has_level;
  }

  get triangleCount() {
    return (this.mesh?.corners.length ?? 0) / NUMBERS_PER_TRIANGLE;
  }

  async load() {
    if (!this.isLoading) return;
    const { boxes, triangles, origin, error } = await this.watch.ask("level", {});
    if (triangles) {
      const bytes = await this.watch.fetchBytes("triangles", {});
      const corners = new Float32Array(bytes, 0, NUMBERS_PER_TRIANGLE * triangles);
      this.mesh = { origin, corners, surfaces: new Uint8Array(bytes, corners.byteLength) };
    } else if (boxes.length) {
      this.mesh = meshOfQuads(boxes.flatMap(facesOf), boxes[0].centre);
    }
    Object.assign(this, { boxes, error, isLoading: false });
    this.watch.changed();
  }

  /** Whether ceilings would hide the play from above. */
  get isRoofed() {
    const { survey } = this.watch;
    const state = [survey.revision, this.isLoading].join();
    if (this.#roof?.state !== state) this.#roof = { state, isRoofed: this.#findRoof() };
    return this.#roof.isRoofed;
  }

  #findRoof() {
    const { sample, size } = this.watch.survey;
    if (!this.mesh) return false;
    const stride = Math.ceil(sample.length / MOST_ROOF_PROBES);
    const probes = sample
      .filter((_, index) => index % stride === 0)
      .map((point) => add(point, this.mesh?.origin ?? UP, -1));
    const { corners } = this.mesh;
    let bare = probes;
    for (let at = 0; at < corners.length && bare.length; at += NUMBERS_PER_TRIANGLE) {
      const lowest = Math.min(corners[at + 1], corners[at + 4], corners[at + 7]);
      const covers = (/** @type {Vector} */ [x, y, z]) => lowest > y + size && isAbove(corners, at, x, z);
      if (bare.some(covers)) bare = bare.filter((probe) => !covers(probe));
    }
    return bare.length < (1 - ROOFED) * probes.length;
  }

  /** Returns the tiles, if the replay has no level of its own. */
  tiles() {
    const { survey } = this.watch;
    if (this.mesh || this.isLoading || !survey.points.length) return undefined;
    if (this.#laid?.revision !== survey.revision) {
      const tiles = survey.isClose && !survey.replay.flat ? this.#layFloor() : this.#lay();
      this.#laid = { revision: survey.revision, tiles };
    }
    return this.#laid.tiles;
  }

  /** Hands and hips say nothing of the ground under them, so close play gets a plain floor. It is at 0, if that is near. */
  #layFloor() {
    const { low, high, size, extent } = this.watch.survey;
    const lowest = low[1] + this.#feet();
    const height = lowest > -size / 2 && lowest < extent ? 0 : lowest;
    const side = (extent + 2 * size) / FLOOR_TILES;
    const [x, , z] = midpoint(low, high);
    const steps = Array.from({ length: FLOOR_TILES }, (_, index) => (index + 0.5 - FLOOR_TILES / 2) * side);
    /** @type {Vector[]} */
    const middles = steps.flatMap((east) =>
      steps.map((south) => /** @type {Vector} */ ([x + east, height, z + south])),
    );
    return { side, bands: [middles] };
  }

  /** Lays a tile under the lowest point in each cell of a grid. It is brighter if higher, or in a flat game if busier. */
  #lay() {
    const { points, size, low, high, extent, replay } = this.watch.survey;
    /** @type {Map<string, {place: Vector, visits: number}>} */
    const cells = new Map();
    let side = Math.max(size * (replay.flat ? FLAT_TILE_SIDE : TILE_SIDE), extent / MOST_TILES_ACROSS) / COARSENING;
    while (!cells.size || cells.size > MOST_TILES) {
      side *= COARSENING;
      cells.clear();
      for (const [x, y, z] of points) {
        const [column, row] = [Math.round(x / side), Math.round(z / side)];
        const { place, visits = 0 } = cells.get(`${column} ${row}`) ?? {};
        const lowest = Math.min(y, place?.[1] ?? y);
        cells.set(`${column} ${row}`, { place: [column * side, lowest, row * side], visits: visits + 1 });
      }
    }

    /** @type {Vector[][]} */
    const bands = Array.from({ length: BANDS }, () => []);
    const busiest = Math.max(2, ...Array.from(cells.values(), ({ visits }) => visits));
    const drop = replay.flat ? 0 : this.#feet();
    for (const { place, visits } of cells.values()) {
      const height = (place[1] - low[1]) / Math.max(high[1] - low[1], size);
      const share = replay.flat ? Math.log(visits) / Math.log(busiest) : 0.3 + height;
      bands[clamp(Math.floor(BANDS * share), 0, BANDS - 1)].push(add(place, UP, drop));
    }
    return { side, bands };
  }

  /** How far a ghost's feet are above its position, which is mostly less than 0. */
  #feet() {
    const { survey, replay } = this.watch;
    const track = replay.tracks.find(({ shape }) => shape !== "none");
    if (track?.bones) return Math.min(track.eye_height - track.height, 0) - 0.05 * survey.size;
    return Math.min((track?.eye_height ?? 0) - survey.size, 0) / 2;
  }
}

/** Whether a triangle, seen from above, holds a point. @param {Float32Array} corners @param {number} at @param {number} x @param {number} z */
function isAbove(corners, at, x, z) {
  const side = (/** @type {number} */ from, /** @type {number} */ to) =>
    (corners[to] - corners[from]) * (z - corners[from + 2]) -
    (corners[to + 2] - corners[from + 2]) * (x - corners[from]);
  const first = side(at, at + 3);
  return first * side(at + 3, at + 6) > 0 && first * side(at + 6, at) > 0;
}

/** How light a face is, from 0 to 1, for drawing without WebGL. @param {Vector} normal */
export function lightOn(normal) {
  return 0.42 + (0.2 * (0.45 * normal[0] + 0.85 * normal[1] - 0.3 * normal[2])) / length(normal);
}
