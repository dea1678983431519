// The scene, with its camera buttons and what is written over it.

import { make, setPressed, setText, sizeOf } from "./dom.js";
import { CAMERAS } from "./picture/camera.js";
import { Picture } from "./picture/picture.js";
import { Scoreboard } from "./scoreboard.js";
import { Ticker } from "./events/ticker.js";
import { captionOf } from "./picture/tags.js";
import { say } from "./look.js";

/** In pixels. A press that moves further is a drag, and one this near a ghost picks it. */
const [LONGEST_CLICK, PICKING_REACH] = [5, 10];
const [WHEEL_PIXELS, WHEEL_LINES] = [600, 20];
const MOST_DESCRIBED = 20;

export class Stage {
  #notice = make("p", { className: "notice", role: "status" });
  #isStarting = true;
  #buttons;
  /** Asking for it in each frame would have the browser lay the page out again. */
  #size = { width: 0, height: 0, ratio: 1 };

  /** @param {import("./watch.js").Watch} watch */
  constructor(watch) {
    this.watch = watch;
    this.picture = new Picture(watch, watch.camera);
    this.ticker = new Ticker(watch);
    this.scoreboard = new Scoreboard(watch);
    Object.assign(this.picture.front, { role: "img", ariaLabel: say("scene") });

    const { flat } = watch.replay;
    this.#buttons = (flat ? ["top", "follow"] : CAMERAS).map((mode) => {
      const text = flat && mode === "top" ? say("camera_whole") : say(`camera_${mode}`);
      return make("button", { name: mode, onclick: () => watch.setCamera(mode) }, text);
    });
    const fit = make("button", { onclick: () => watch.setCamera(watch.camera.mode) }, say("fit"));
    const cameras = make("div", { className: "cameras" }, make("div", { className: "group" }, ...this.#buttons), fit);
    const top = make("div", { className: "top" }, cameras, this.scoreboard.element, this.#notice);
    const { back, front } = this.picture;
    this.element = make("section", { className: "stage", ariaBusy: "true" }, back, front, top, this.ticker.element);
    this.#listen();
    const observer = new ResizeObserver(() => {
      this.#size = sizeOf(this.element);
      watch.changed();
    });
    observer.observe(this.element);
    watch.signal.addEventListener("abort", () => observer.disconnect());
  }

  get width() {
    return this.#size.width;
  }

  /** Comes after the first picture, so as not to delay it. */
  async start() {
    await Promise.all([this.picture.start(this.watch.signal), this.watch.level.load()]);
    this.#isStarting = false;
    this.watch.changed();
  }

  /** Turns the camera, or with `slide` moves it, as a drag would. @param {number} x @param {number} y @param {boolean} slide */
  drag(x, y, slide) {
    if (this.picture.view) this.watch.camera.drag(this.picture.view, x, y, slide);
    this.watch.moved();
  }

  /** @param {number} factor */
  magnify(factor) {
    this.watch.camera.magnify(factor);
    this.watch.moved();
  }

  #listen() {
    const canvas = this.picture.front;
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
      if (!last) return;
      const other = [...pointers.values()].find((place) => place !== last);
      const apart = (/** @type {number[]} */ [x, y]) => (other ? Math.hypot(x - other[0], y - other[1]) + 1 : 1);
      this.magnify(apart([x, y]) / apart(last));
      this.drag((x - last[0]) / pointers.size, (y - last[1]) / pointers.size, shiftKey || buttons > 1 || !!other);
      travel += Math.hypot(x - last[0], y - last[1]);
      pointers.set(pointerId, [x, y]);
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      if (pointers.delete(event.pointerId) && travel < LONGEST_CLICK) this.#pick(event.offsetX, event.offsetY);
    };
    canvas.oncontextmenu = () => false;
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.magnify(Math.exp(-event.deltaY / (event.deltaMode ? WHEEL_LINES : WHEEL_PIXELS)));
    };
  }

  /** @param {number} x @param {number} y */
  #pick(x, y) {
    const miss = (/** @type {import("./picture/ghosts.js").Ghost} */ ghost) => Math.hypot(ghost.x - x, ghost.y - y);
    const within = this.picture.drawn.filter((ghost) => miss(ghost) < ghost.radius + PICKING_REACH);
    const [nearest] = within.sort((one, other) => miss(one) - miss(other));
    if (nearest || !this.watch.camera.isFollowing) this.watch.select(nearest?.id ?? null);
  }

  /** @param {import("./api.js").Frame} frame @param {import("./picture/ghosts.js").Placed[]} placed */
  draw(frame, placed) {
    const size = this.#size;
    if (size.width && size.height) this.picture.draw(frame, size, this.watch.selected, placed);
  }

  /** Brings the words around the picture up to date. @param {import("./api.js").Frame} frame @param {import("./picture/ghosts.js").Placed[]} placed */
  describe(frame, placed) {
    const { watch, picture } = this;
    for (const button of this.#buttons) setPressed(button, button.name === watch.camera.mode);
    this.scoreboard.draw(frame, placed);
    this.ticker.draw(frame.time, this.width);
    setText(this.#notice, this.noticeOf(frame, placed, watch.selected, watch.camera.isFollowing));

    // For screen readers: who is in the picture, and who is out of sight.
    const named = picture.drawn.filter(({ id }) => watch.cast.labels.has(id)).slice(0, MOST_DESCRIBED);
    picture.front.ariaDescription = named.map((ghost) => captionOf(watch, ghost, frame.time)).join(", ");
    this.element.ariaBusy = String(this.#isStarting);
  }

  /**
   * Returns what must be said for a picture not to mislead, if anything.
   * @param {import("./api.js").Frame} frame @param {import("./picture/ghosts.js").Placed[]} placed
   * @param {string | null} selected @param {boolean} isFollowing
   */
  noticeOf({ time, gap, rows, total, details }, placed, selected, isFollowing) {
    const { survey, replay, cast } = this.watch;
    const isHeld = gap && (cast.hasOneTrack || survey.gaps.some(([from, to]) => from < time && time < to));
    if ((gap || !total) && survey.isLost(time)) return say("in_loss");
    if (isHeld) return say("in_gap");
    if (replay.tracks.every(({ shape }) => shape === "none")) return say("no_positions");
    if (!total) return say("nobody");
    if (selected !== null && isFollowing && !placed.some(({ id }) => id === selected)) {
      const name = cast.name(selected, time);
      return details.length ? say("unplaced", { name }) : say("absent", { name });
    }
    return total > rows.length ? say("crowd", { shown: rows.length, total }) : "";
  }
}
