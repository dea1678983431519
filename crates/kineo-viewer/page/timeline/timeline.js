// The bar that shows cuts, gaps, losses and the selected span, the rows under it, and seeking in both.

import { clock, iconButton, look, say } from "../look.js";
import { fill, font, make, prepare } from "../dom.js";
import { Chapters } from "./chapters.js";
import { Strip } from "./strip.js";
import { Zoom } from "./zoom.js";

/** In pixels. */
const [BAR_TOP, BAR_HEIGHT, ROW_HEIGHT, PICKING_REACH, LEAST_TICK_SPACING] = [15, 12, 15, 6, 70];
const [WHEEL_PIXELS, WHEEL_LINES] = [300, 10];
const TICK_SECONDS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200, 1800];
const HOUR = 3600e6;
export const ZOOM_STEP = 2;

export class Timeline {
  #bar = make("canvas");
  #rowMarks = make("canvas", { ariaHidden: "true" });
  #titles = make("div", { className: "titles" });
  #head = make("div", { className: "head" });
  #span = make("div", { className: "span", hidden: true });
  /** @type {import("./strip.js").Row[]} */ #rows = [];
  #drawn = { rows: "", marks: "" };
  #lastTime = NaN;

  /** @param {import("../watch.js").Watch} watch */
  constructor(watch) {
    this.watch = watch;
    this.zoom = new Zoom(watch.replay);
    this.chapters = new Chapters(watch, this.zoom);
    const { start, end } = watch.replay;
    const range = { ariaValueMin: `${start / 1e6}`, ariaValueMax: `${end / 1e6}` };
    this.slider = make(
      "div",
      { className: "timeline", role: "slider", tabIndex: 0, ariaLabel: say("timeline"), ...range },
      this.#bar,
    );
    const zooming = [
      iconButton("zoom_out", () => this.magnify(1 / ZOOM_STEP)),
      iconButton("zoom_in", () => this.magnify(ZOOM_STEP)),
    ];
    this.element = make(
      "div",
      { className: "tracks" },
      this.chapters.element,
      make("div", { className: "zooming" }, ...zooming),
      this.slider,
      make("div", { className: "lanes" }, this.#titles, this.#rowMarks),
      make("div", { className: "over" }, this.#span, this.#head),
    );
    this.#listen(this.slider);
    this.#listen(this.#rowMarks);
  }

  /** @param {number} factor */
  magnify(factor, time = this.watch.time) {
    this.zoom.reveal(time);
    this.zoom.magnify(factor, time);
    this.watch.moved();
  }

  /** @param {MouseEvent} event */
  #timeAt({ clientX }) {
    const { left, width } = this.slider.getBoundingClientRect();
    return this.zoom.timeAt((clientX - left) / width);
  }

  /** @param {HTMLElement} element */
  #listen(element) {
    const { watch, zoom } = this;
    /** @type {number | undefined} */
    let anchor;
    element.onpointerdown = (event) => {
      // A finger on the rows may be about to scroll them.
      if (element !== this.slider && !event.shiftKey) return;
      element.setPointerCapture(event.pointerId);
      anchor = event.shiftKey ? this.#timeAt(event) : undefined;
      watch.seek(this.#timeAt(event));
    };
    element.onpointermove = (event) => {
      const time = this.#timeAt(event);
      element.title = clock(time);
      if (!(element.hasPointerCapture(event.pointerId) && (element === this.slider || event.shiftKey))) return;
      if (anchor !== undefined) watch.setSpan(anchor, time);
      watch.seek(time);
    };
    element.onclick = (event) => element === this.slider || event.shiftKey || this.#pick(event);
    element.onwheel = (event) => {
      event.preventDefault();
      const unit = event.deltaMode ? WHEEL_LINES : WHEEL_PIXELS;
      const sideways = event.shiftKey ? event.deltaY || event.deltaX : event.deltaX;
      if (event.shiftKey || Math.abs(sideways) > Math.abs(event.deltaY)) {
        zoom.set(zoom.from + (zoom.length * sideways) / (2 * unit), zoom.length);
        watch.moved();
      } else {
        this.magnify(Math.exp(-event.deltaY / unit), this.#timeAt(event));
      }
    };
  }

  /** @param {MouseEvent} event */
  #pick(event) {
    const time = this.#timeAt(event);
    let bottom = 0;
    const row = this.#rows.find(({ height = ROW_HEIGHT }) => (bottom += height) > event.offsetY);
    if (!row?.pick?.(time, (PICKING_REACH * this.zoom.length) / this.slider.clientWidth)) this.watch.seek(time);
  }

  draw() {
    const { zoom } = this;
    const { survey, selected, span, time, side } = this.watch;
    if (time !== this.#lastTime && !Number.isNaN(this.#lastTime)) zoom.reveal(time);
    this.#lastTime = time;

    const rows = [survey.reached, survey.isDone, selected, side.rowState()].join();
    const marks = [rows, survey.damage.count, zoom.from, zoom.to, this.watch.stage.width].join();
    if (rows !== this.#drawn.rows) this.#layOutRows();
    if (marks !== this.#drawn.marks) {
      this.#drawBar();
      this.#drawRows();
    }
    this.#drawn = { rows, marks };

    const percent = (/** @type {number} */ share) => `${100 * share}%`;
    this.#head.style.translate = percent(zoom.shareOf(time));
    if (this.#span.hidden === !!span) this.#span.hidden = !span;
    if (span)
      Object.assign(this.#span.style, {
        left: percent(zoom.shareOf(span[0])),
        width: percent((span[1] - span[0]) / zoom.length),
      });
  }

  /** @param {number} shownTime */
  describe(shownTime) {
    const { survey, time } = this.watch;
    this.chapters.draw(shownTime);
    Object.assign(this.slider, {
      ariaValueNow: `${time / 1e6}`,
      ariaValueText: clock(time),
      ariaBusy: `${!survey.isDone}`,
    });
  }

  #layOutRows() {
    const focused = [...this.#titles.children].findIndex((title) => title === document.activeElement);
    this.#rows = this.watch.side.rows();
    const titles = this.#rows.map(({ title, height = ROW_HEIGHT, choose, isChosen }) => {
      const element = choose ? make("button", { onclick: choose, ariaPressed: `${!!isChosen}` }) : make("div");
      element.style.height = `${height}px`;
      return Object.assign(element, { title, textContent: title });
    });
    fill(this.#titles, ...titles);
    titles[focused]?.focus();
    this.#rowMarks.style.height = `${this.#rows.reduce((sum, { height = ROW_HEIGHT }) => sum + height, 0)}px`;
  }

  #drawRows() {
    const { pen, width } = prepare(this.#rowMarks);
    const { from, to } = this.zoom;
    let top = 0;
    for (const { height = ROW_HEIGHT, paint } of this.#rows) {
      const strip = new Strip(pen, this.zoom, width, top + 2, height - 3);
      strip.fill(look.colours.level, 0.1, [[from, to]]);
      paint(strip);
      top += height;
    }
  }

  #drawBar() {
    const { survey, replay, selected } = this.watch;
    const { pen, width } = prepare(this.#bar);
    const { colours } = look;
    const strip = new Strip(pen, this.zoom, width, BAR_TOP, BAR_HEIGHT);
    const gaps = survey.gaps.map(([from, to]) => [from, to]);
    const cuts = survey.cuts.filter(([, id]) => (selected === null ? !survey.minor.has(id) : id === selected));
    strip.fill(colours.level, 0.15, [[replay.start, replay.end]]);
    strip.fill(colours.level, 0.7, [[replay.start, survey.reached]]);
    strip.fill(colours.panel, 1, gaps);
    strip.inner(4).fill(colours.gap, 1, gaps);
    strip.fill(colours.damage, 1, survey.lostSpans());
    strip.inner(8).fill(
      colours.cut,
      0.9,
      cuts.map(([time]) => [time]),
    );
    this.#drawRuler(strip);
  }

  /** @param {Strip} strip */
  #drawRuler(strip) {
    const { pen, zoom, width } = strip;
    const least = (zoom.length * LEAST_TICK_SPACING) / Math.max(width, 1);
    const step =
      TICK_SECONDS.map((seconds) => 1e6 * seconds).find((step) => step >= least) ?? Math.ceil(least / HOUR) * HOUR;
    Object.assign(pen, { fillStyle: look.colours.muted, font: font(10) });
    for (let time = Math.ceil(zoom.from / step) * step; time <= zoom.to && strip.x(time) < width - 30; time += step) {
      pen.fillRect(strip.x(time), BAR_TOP - 5, 1, 5);
      pen.fillText(clock(time, step < 1e6 ? 1 : 0), strip.x(time) + 3, BAR_TOP - 4);
    }
  }
}
