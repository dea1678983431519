// Where the scene is seen from.

import { NORTH, UP, add, clamp, cross, distance, each, midpoint } from "../vector.js";
import { View } from "./view.js";
import { look } from "../look.js";

/**
 * @typedef {import("../vector.js").Vector} Vector
 * @typedef {import("../survey.js").Survey} Survey
 * @typedef {import("./ghosts.js").Ghost} Ghost
 * @typedef {View["lens"]} Lens
 */

export const CAMERAS = ["orbit", "top", "follow", "first"];

/** Angles are in radians, and distances in ghosts' heights. */
const USUAL_TURN = 0.45;
const [USUAL_TILT, FOLLOWING_TILT, FOCUSED_TILT, CLOSE_TILT] = [0.75, 0.4, 0.8, 0.25];
const [LEAST_TILT, MOST_TILT] = [-0.7, 0.75];
const [LEAST_ZOOM, MOST_ZOOM] = [0.05, 500];
const PIXELS_PER_RADIAN = 200;
const FOLLOWING_DISTANCE = 6;
const CLOSEST = 2.5;
/** The space that is left around the play, or around the entities of an event. */
const MARGIN = 1.2;
/** The shares of the picture that the play fills. */
const [FULL_WIDTH, FULL_HEIGHT] = [0.88, 0.76];
const FITTING_ROUNDS = 8;
/** The near plane is this share of the way to what is looked at. */
const NEAR = 0.01;
/** How much of its lag the follower makes up in a second, and the seconds after which it does not lag at all. */
const [CATCHING_UP, LONGEST_STEP] = [3, 0.5];

/** Forward and up, for a camera that is turned and then tilted down. @type {(turn: number, tilt: number) => Vector[]} */
function directions(turn, tilt) {
  /** @type {Vector} */
  const forward = [-Math.sin(turn) * Math.cos(tilt), -Math.sin(tilt), -Math.cos(turn) * Math.cos(tilt)];
  return [forward, cross([Math.cos(turn), 0, -Math.sin(turn)], forward)];
}

/** @param {Vector[]} points */
function boxAround(points) {
  const low = each((axis) => Math.min(...points.map((point) => point[axis])));
  const high = each((axis) => Math.max(...points.map((point) => point[axis])));
  return { low, high };
}

export class Camera {
  mode = "orbit";
  turn = 0;
  tilt = 0;
  zoom = 1;
  /** @type {Vector} */ shift = [0, 0, 0];
  /** The entities that are kept in the picture, in place of the whole play. @type {string[]} */ focus = [];
  /** Where the follower looks, which lags behind so that flicks do not shake it. */
  #heading = NaN;
  #whole = { state: "", centre: UP, range: 1 };

  /** @param {boolean} flat */
  constructor(flat) {
    this.flat = flat;
  }

  get isFollowing() {
    return this.mode === "follow" || this.mode === "first";
  }

  /** @param {string} mode @param {string[]} [focus] */
  set(mode, focus = []) {
    Object.assign(this, { mode, focus, turn: 0, tilt: 0, zoom: 1, shift: [0, 0, 0] });
    this.#heading = NaN;
  }

  /** Returns what a link needs to give the same picture, or nothing if that is the usual one. */
  save() {
    const numbers = [this.turn, this.tilt, this.zoom, ...this.shift];
    if (this.mode === "follow" && !Number.isNaN(this.#heading)) numbers.push(this.#heading);
    const text = numbers.map((number) => Number(number.toPrecision(6))).join();
    return text === "0,0,1,0,0,0" ? undefined : text;
  }

  /** @param {number[]} [numbers] */
  restore([turn = 0, tilt = 0, zoom = 1, x = 0, y = 0, z = 0, heading = NaN] = []) {
    this.turn = turn;
    this.tilt = clamp(tilt, LEAST_TILT, MOST_TILT);
    this.zoom = clamp(zoom, LEAST_ZOOM, MOST_ZOOM);
    this.shift = [x, y, z];
    this.#heading = heading;
  }

  copy() {
    const copy = new Camera(this.flat);
    copy.set(this.mode, this.focus);
    copy.restore([this.turn, this.tilt, this.zoom, ...this.shift]);
    return copy;
  }

  /** @param {View} view @param {number} x @param {number} y In pixels. @param {boolean} slide */
  drag(view, x, y, slide) {
    if (this.mode === "first") return;
    if (slide || view.lens.zoom) {
      const pixels = view.lens.zoom ?? (view.lens.focal * NEAR) / view.lens.near;
      this.shift = add(add(this.shift, view.right, -x / pixels), view.up, y / pixels);
    } else {
      this.turn -= x / PIXELS_PER_RADIAN;
      this.tilt = clamp(this.tilt + y / PIXELS_PER_RADIAN, LEAST_TILT, MOST_TILT);
    }
  }

  /** @param {number} factor */
  magnify(factor) {
    this.zoom = clamp(this.zoom * factor, LEAST_ZOOM, MOST_ZOOM);
  }

  /**
   * @param {import("../dom.js").Size} screen @param {Survey} survey
   * @param {Ghost | undefined} subject The selected entity. @param {Ghost[]} focused
   * @param {number} elapsed The seconds of play since the last picture.
   */
  view({ width, height }, survey, subject, focused, elapsed) {
    const lens = { width, height, focal: 1.15 * Math.min(height, 1.1 * width), near: survey.size / 20 };
    const followed = this.isFollowing ? subject : undefined;
    if (this.mode === "first" && followed?.facing && !this.flat) {
      const focal = width / 2 / Math.tan((look.field_of_view * Math.PI) / 360);
      return new View(followed.eye, followed.facing[0], followed.facing[1], { ...lens, focal });
    }
    if (this.mode === "top" || (this.flat && this.mode !== "orbit"))
      return this.#above(lens, survey, followed, focused);
    if (followed) return this.#behind(lens, survey, followed, elapsed);

    const box = focused.length ? boxAround(focused.map(({ centre }) => centre)) : survey;
    // The longer side of the play goes across the longer side of the screen.
    const isDeep = survey.high[2] - survey.low[2] > 1.2 * (survey.high[0] - survey.low[0]);
    const { isClose } = survey;
    const turn = this.flat ? 0 : USUAL_TURN + (isDeep === width > height && !isClose ? Math.PI / 2 : 0);
    if (focused.length) {
      const radius = distance(box.low, box.high) / 2 + 2 * MARGIN * survey.size;
      const range = (2 * radius * lens.focal) / (FULL_WIDTH * Math.min(width, height));
      return this.#around(lens, midpoint(box.low, box.high), range, turn, isClose ? CLOSE_TILT : FOCUSED_TILT);
    }
    const tilt = isClose ? CLOSE_TILT : USUAL_TILT;
    const { centre, range } = this.#fit(survey, lens, directions(turn, tilt));
    return this.#around(lens, centre, range, turn, tilt);
  }

  /** Adds the visitor's own turn, zoom and shift. @param {Lens} lens @param {Vector} centre @param {number} range @param {number} turn @param {number} tilt */
  #around(lens, centre, range, turn, tilt) {
    const [forward, up] = directions(turn + this.turn, tilt + this.tilt);
    const eye = add(add(centre, this.shift), forward, -range / this.zoom);
    return new View(eye, forward, up, { ...lens, near: (NEAR * range) / this.zoom });
  }

  /** @param {Lens} lens @param {Survey} survey @param {Ghost | undefined} followed @param {Ghost[]} focused */
  #above(lens, survey, followed, focused) {
    const { low, high } = focused.length ? boxAround(focused.map(({ centre }) => centre)) : survey;
    const margin = MARGIN * survey.size * (focused.length ? 3 : 1);
    const across = (/** @type {number} */ axis) => high[axis] - low[axis] + 2 * margin;
    const whole = FULL_WIDTH * Math.min(lens.width / across(0), lens.height / across(2));
    const target = add(followed?.centre ?? midpoint(low, high), this.shift);
    const eye = add(target, UP, 100 * (survey.extent + survey.size));
    return new View(eye, [0, -1, 0], NORTH, { ...lens, zoom: this.zoom * whole * (followed ? 2 : 1) });
  }

  /** @param {Lens} lens @param {Survey} survey @param {Ghost} followed @param {number} elapsed */
  #behind(lens, survey, followed, elapsed) {
    if (followed.facing) {
      const wanted = Math.atan2(-followed.facing[0][0], -followed.facing[0][2]);
      const miss = Math.atan2(Math.sin(wanted - this.#heading), Math.cos(wanted - this.#heading));
      const isFresh = Number.isNaN(miss) || elapsed > LONGEST_STEP;
      this.#heading = isFresh ? wanted : this.#heading + miss * Math.min(1, CATCHING_UP * elapsed);
    }
    return this.#around(lens, followed.centre, FOLLOWING_DISTANCE * survey.size, this.#heading || 0, FOLLOWING_TILT);
  }

  /**
   * The point to look at, and how far back to stand, for the play to fill the picture.
   * @param {Survey} survey @param {Lens} lens @param {Vector[]} directions
   */
  #fit({ low, high, size, extent, sample, revision }, lens, [forward, up]) {
    const state = [revision, lens.width, lens.height].join();
    if (this.#whole.state === state) return this.#whole;
    let centre = midpoint(low, high);
    let range = extent + FOLLOWING_DISTANCE * size;
    // A ghost reaches above and below its position.
    const points = sample.map((point, index) => add(point, UP, (index % 2 ? 0.7 : -0.6) * size));
    for (let round = 0; round < FITTING_ROUNDS; round++) {
      const view = new View(add(centre, forward, -range), forward, up, lens);
      const screen = boxAround(points.map((point) => view.project(point)));
      const [x, y] = midpoint(screen.low, screen.high);
      const unit = range / lens.focal;
      centre = add(centre, view.right, (x - lens.width / 2) * unit);
      centre = add(centre, up, (lens.height / 2 - y) * unit);

      const [width, height] = add(screen.high, screen.low, -1);
      const fullness = Math.max(width / (FULL_WIDTH * lens.width), height / (FULL_HEIGHT * lens.height));
      range = Math.max(range * Math.sqrt(fullness), CLOSEST * size);
    }
    this.#whole = { state, centre, range };
    return this.#whole;
  }
}
