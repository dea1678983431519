// One picture of the scene, on two canvases: the solid things behind, and the lines and words in front.

import { dress, onScreen, placedIn } from "./ghosts.js";
import { make, prepare } from "../dom.js";
import { LevelSketch } from "./sketch-level.js";
import { Trails } from "./trails.js";
import { drawTags } from "./tags.js";
import { look } from "../look.js";
import { sketchBodies } from "./sketch-bodies.js";

/** @typedef {import("./ghosts.js").Ghost} Ghost */

/** A roof is cut away this many ghosts' heights above the play. */
const HEADROOM = 1.1;
/** In pixels. */
const CROSSHAIR = 7;

export class Picture {
  back = make("canvas", { ariaHidden: "true" });
  front = make("canvas");
  /** Those on the screen. @type {Ghost[]} */ drawn = [];
  /** @type {import("./view.js").View | undefined} */ view;
  /** Without it, everything is drawn on the front canvas. @type {import("./solid.js").Solid | undefined} */ #solid;
  /** How those whom the camera watches were last seen. @type {Map<string, Ghost>} */ #lastSeen = new Map();
  /** @type {number | undefined} */ #time;
  #sketch;

  /** @param {import("../watch.js").Watch} watch @param {import("./camera.js").Camera} camera */
  constructor(watch, camera) {
    this.watch = watch;
    this.camera = camera;
    this.trails = new Trails(watch);
    this.#sketch = new LevelSketch(watch.level);
  }

  get isSolid() {
    return !!this.#solid && !this.#solid.context.isContextLost();
  }

  /** Starts WebGL, if the browser has it and the game is not flat. @param {AbortSignal} signal Ends it. */
  async start(signal) {
    const context = !this.watch.replay.flat && this.back.getContext("webgl2", { antialias: true });
    if (!context) return;
    // If it cannot be fetched, the plain canvas still works.
    const module = await import("./solid.js").catch(() => undefined);
    if (!module || signal.aborted || context.isContextLost()) return;
    this.#solid = new module.Solid(this.back, context, this.watch);
    signal.addEventListener("abort", () => this.#solid?.dispose());
    for (const name of ["webglcontextlost", "webglcontextrestored"]) {
      this.back.addEventListener(name, () => this.watch.changed());
    }
  }

  /** @param {import("../api.js").Frame} frame @param {import("../dom.js").Size} size @param {string | null} selected */
  draw(frame, size, selected, placed = placedIn(frame)) {
    const { watch, camera } = this;
    const ghosts = dress(watch, placed);
    const [subject, ...focused] = this.#find([selected, ...camera.focus], ghosts);
    const elapsed = Math.abs(frame.time - (this.#time ?? frame.time)) / 1e6;
    const view = camera.view(
      size,
      watch.survey,
      subject,
      focused.flatMap((ghost) => ghost ?? []),
      elapsed,
    );
    const isInside = camera.mode === "first" && !!subject?.facing && !watch.replay.flat;
    this.#time = frame.time;
    this.view = view;
    this.drawn = onScreen(isInside ? ghosts.filter(({ id }) => id !== selected) : ghosts, view);

    const { pen } = prepare(this.front, size);
    const ceiling = isInside ? Infinity : this.#ceiling(camera.isFollowing ? [subject] : focused);
    if (this.isSolid) this.#solid?.draw(size, view, this.drawn, ceiling);
    else this.#sketch.draw(pen, view, ceiling);
    if (this.back.hidden === this.isSolid) this.back.hidden = !this.isSolid;
    if (!isInside) this.trails.draw(pen, view, frame, ghosts);
    if (!this.isSolid) sketchBodies(pen, view, watch, this.drawn);
    drawTags(pen, view, watch, this.drawn, frame.time);

    if (isInside) {
      pen.fillStyle = look.colours.text;
      pen.fillRect(size.width / 2 - CROSSHAIR, size.height / 2 - 0.5, 2 * CROSSHAIR, 1);
      pen.fillRect(size.width / 2 - 0.5, size.height / 2 - CROSSHAIR, 1, 2 * CROSSHAIR);
    }
  }

  /** An entity that has gone is watched where it last was. @param {(string | null)[]} ids @param {Ghost[]} ghosts */
  #find(ids, ghosts) {
    const found = ids.map((id) =>
      id === null ? undefined : (ghosts.find((it) => it.id === id) ?? this.#lastSeen.get(id)),
    );
    this.#lastSeen = new Map(found.flatMap((ghost) => (ghost ? [[ghost.id, ghost]] : [])));
    return found;
  }

  /** @param {(Ghost | undefined)[]} watched */
  #ceiling(watched) {
    const { level, survey } = this.watch;
    if (level.showsRoofs || !level.isRoofed) return Infinity;
    const heights = watched.flatMap((ghost) => (ghost ? [ghost.position[1]] : []));
    return (heights.length ? Math.max(...heights) : survey.high[1]) + HEADROOM * survey.size;
  }
}
