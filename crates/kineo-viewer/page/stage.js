// The scene, with its camera buttons and what is written over it.

import { fill, make, prepare, setText } from "./dom.js";
import { look, say } from "./look.js";
import { drawGhosts, drawTrails, ghostsIn } from "./ghosts.js";
import { CAMERAS } from "./camera.js";
import { Events } from "./events.js";
import { Level } from "./level.js";
import { Recent } from "./feed.js";

export class Stage {
  /** @type {import("./ghosts.js").Drawn[]} */ #drawn = [];
  /** @type {import("./camera.js").View | undefined} */ #view;
  /** Where the camera's subject was last seen. @type {import("./ghosts.js").Ghost | undefined} */ #subject;
  #time = 0;

  /** @param {import("./watch.js").Watch} watch */
  constructor(watch) {
    this.watch = watch;
    this.level = new Level(watch.survey);
    /** @type {Recent<import("./api.js").Path[]>} */
    this.trails = new Recent(12, watch);
    this.canvas = make("canvas", { role: "img", ariaLabel: say("scene") });
    this.notice = make("p", { className: "notice", role: "status" });
    this.events = new Events(watch);
    const modes = CAMERAS.filter((mode) => !watch.replay.flat || mode !== "first");
    this.buttons = modes.map((mode) =>
      make("button", { name: mode, onclick: () => watch.setCamera(mode) }, say(`camera_${mode}`)),
    );
    const fit = make("button", { onclick: () => watch.setCamera(watch.camera.mode) }, say("fit"));
    const cameras = make("div", { className: "cameras" }, make("div", { className: "group" }, ...this.buttons), fit);
    this.element = fill(
      make("section", { className: "stage" }),
      this.canvas,
      cameras,
      this.events.element,
      this.notice,
    );
    this.#listen();
  }

  #listen() {
    const { canvas, watch } = this;
    /** @type {Map<number, number[]>} */
    const pointers = new Map();
    let travel = 0;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      travel = pointers.size ? Infinity : 0;
      pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    };
    canvas.onpointermove = ({ pointerId, offsetX: x, offsetY: y, shiftKey, buttons }) => {
      const last = pointers.get(pointerId);
      if (!last || !this.#view) return;
      const other = [...pointers.values()].find((place) => place !== last);
      const apart = (/** @type {number[]} */ [x, y]) => (other ? Math.hypot(x - other[0], y - other[1]) + 1 : 1);
      watch.camera.magnify(apart([x, y]) / apart(last));
      watch.camera.drag(
        this.#view,
        (x - last[0]) / pointers.size,
        (y - last[1]) / pointers.size,
        shiftKey || buttons > 1 || !!other,
      );
      travel += Math.hypot(x - last[0], y - last[1]);
      pointers.set(pointerId, [x, y]);
      watch.changed();
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      if (pointers.delete(event.pointerId) && travel < 5) this.#pick(event.offsetX, event.offsetY);
    };
    canvas.oncontextmenu = () => false;
    canvas.onwheel = (event) => {
      event.preventDefault();
      watch.camera.magnify(Math.exp(-event.deltaY / (event.deltaMode ? 20 : 600)));
      watch.changed();
    };
  }

  /** @param {number} x @param {number} y */
  #pick(x, y) {
    const miss = (/** @type {import("./ghosts.js").Drawn} */ ghost) => Math.hypot(ghost.x - x, ghost.y - y);
    const [nearest] = this.#drawn
      .filter((ghost) => miss(ghost) < ghost.radius + 10)
      .sort((one, other) => miss(one) - miss(other));
    if (nearest || !this.watch.isFollowing) this.watch.select(nearest?.id ?? null);
  }

  /** @param {import("./api.js").Frame} frame */
  draw(frame) {
    const { watch, canvas } = this;
    const { camera, survey, selected } = watch;
    const { pen, width, height } = prepare(canvas);
    const ghosts = ghostsIn(frame);
    this.#subject =
      ghosts.find(({ id }) => id === selected) ?? (this.#subject?.id === selected ? this.#subject : undefined);
    const view = camera.view(width, height, survey, this.#subject, Math.abs(frame.time - this.#time) / 1e6);
    [this.#view, this.#time] = [view, frame.time];
    const isInside = camera.mode === "first" && !!this.#subject?.facing;

    this.level.draw(pen, view);
    if (look.trail_seconds && !isInside) {
      const times = [frame.time - 1e6 * look.trail_seconds, frame.time + (watch.isPlaying ? 1e6 : 0)];
      drawTrails(pen, view, watch, this.trails.between("paths", {}, 5e6, times).flat(), ghosts, frame.time);
    }
    this.#drawn = drawGhosts(
      pen,
      view,
      watch,
      ghosts.filter(({ id }) => !isInside || id !== selected),
      this.level,
    );
    if (isInside) {
      Object.assign(pen, { fillStyle: look.colours.text, globalAlpha: 0.8 });
      pen.fillRect(width / 2 - 7, height / 2 - 0.5, 14, 1);
      pen.fillRect(width / 2 - 0.5, height / 2 - 7, 1, 14);
    }
    this.buttons.forEach((button) => (button.ariaPressed = String(button.name === camera.mode)));
    this.events.draw(frame.time, width);
    this.#describe(frame);
  }

  /** @param {import("./api.js").Frame} frame */
  #describe({ time, gap, rows, total, details }) {
    const { watch } = this;
    const { survey, replay, selected } = watch;
    const isUnplaced = details.length > 0 && !rows.some((row) => row[1] === selected && row.length > 2);
    const notices = [
      gap && (watch.hasOneTrack || survey.gaps.some(([from, to]) => from < time && time < to)) && say("in_gap"),
      replay.tracks.every(({ shape }) => shape === "none") && say("no_positions"),
      !total && say("nobody"),
      selected !== null && !details.length && watch.isFollowing && say("absent", { name: watch.name(selected) }),
      selected !== null && isUnplaced && watch.isFollowing && say("unplaced", { name: watch.name(selected) }),
      total > rows.length && say("crowd", { shown: rows.length, total }),
    ];
    setText(this.notice, notices.find(Boolean) || "");

    // For screen readers: who is in the picture, and who is behind the level.
    const named = this.#drawn.filter(({ id }) => watch.labels.has(id)).slice(-20);
    const names = named.map(({ id, hidden }) => (hidden ? say("hidden", { name: watch.name(id) }) : watch.name(id)));
    this.canvas.ariaDescription = names.join(", ");
  }
}
