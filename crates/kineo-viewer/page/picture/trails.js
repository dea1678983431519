// The line behind each entity.

import { Recent } from "../feed.js";
import { look } from "../look.js";

/** @typedef {import("./ghosts.js").Ghost} Ghost */

/** In microseconds. */
const [STRETCH, AHEAD] = [5e6, 1e6];
const KEPT_STRETCHES = 12;
/** With more ghosts than the first, those without a label have faint trails. With more than the second, only the selected has one. */
const [MANY, CROWD] = [16, 150];
/** A trail fades in this many steps. */
const SHADES = 6;

export class Trails {
  /** @param {import("../watch.js").Watch} watch */
  constructor(watch) {
    this.watch = watch;
    /** @type {Recent<import("../api.js").Path[]>} */
    this.stretches = new Recent(KEPT_STRETCHES, watch);
  }

  /** Returns the paths that a picture needs, as far as they have come. @param {import("../api.js").Frame} frame */
  around({ time, total }) {
    const { selected, isPlaying } = this.watch;
    const isCrowd = total > CROWD;
    if (!look.trail_seconds || (isCrowd && selected === null)) return [];
    const times = [time - 1e6 * look.trail_seconds, time + (isPlaying ? AHEAD : 0)];
    return this.stretches.between("paths", { entity: isCrowd ? selected : null }, STRETCH, times).flat();
  }

  /**
   * Each trail fades with age, and reaches its ghost only if nothing has broken it.
   * @param {CanvasRenderingContext2D} pen @param {import("./view.js").View} view
   * @param {import("../api.js").Frame} frame @param {Ghost[]} ghosts
   */
  draw(pen, view, frame, ghosts) {
    const paths = this.around(frame);
    if (!paths.length) return;
    const { cast, survey, selected } = this.watch;
    const trailing = new Set(paths.map(({ id }) => id));
    const here = new Map(
      ghosts.filter(({ id }) => trailing.has(id)).map((ghost) => [`${ghost.track} ${ghost.id}`, ghost.position]),
    );
    pen.lineCap = "butt";
    for (const { track, id, points } of paths) {
      const isExtra = survey.minor.has(id) || (ghosts.length > MANY && !cast.labels.has(id) && !survey.minor.size);
      const isFaint = isExtra && id !== selected;
      pen.strokeStyle = survey.minor.has(id) && cast.hasOneTrack ? look.colours.muted : cast.colour(id, track);
      pen.lineWidth = isFaint ? 1 : 2;
      this.#drawOne(pen, view, points, here.get(`${track} ${id}`), frame.time, isFaint ? 0.4 : 0.85);
    }
    Object.assign(pen, { globalAlpha: 1, lineCap: "round" });
  }

  /**
   * @param {CanvasRenderingContext2D} pen @param {import("./view.js").View} view @param {import("../api.js").Path["points"]} points
   * @param {import("../vector.js").Vector | undefined} here @param {number} now @param {number} strength
   */
  #drawOne(pen, view, points, here, now, strength) {
    const span = 1e6 * look.trail_seconds;
    let shade = 0;
    pen.beginPath();
    for (let index = 1; index < points.length && points[index - 1][0] < now; index++) {
      if (points[index][0] < now - span) continue;
      const [[, ...from], [time, ...to]] = [points[index - 1], points[index]];
      const end = time <= now ? to : here;
      if (!end) continue;
      const wanted = Math.min(SHADES, Math.ceil(SHADES * (1 - (now - time) / span)));
      if (wanted !== shade) {
        pen.stroke();
        pen.beginPath();
        shade = wanted;
        pen.globalAlpha = (strength * shade) / SHADES;
      }
      view.trace(pen, [from, end], false);
    }
    pen.stroke();
  }
}
