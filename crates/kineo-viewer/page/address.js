// Keeping the address bar and the view in step, so that a link or a reload gives the same picture.

import { numbersIn, parseId, sourceOf, toMicros, toSeconds } from "./link.js";
import { CAMERAS } from "./picture/camera.js";
import { SPEEDS } from "./transport.js";

/** In milliseconds. Browsers limit how often the address may change. */
const DELAY = 400;
const MOST_FOCUSED = 8;

const LEFT_AT = "left at";

/** The address lags a little behind the view, so a reload goes to where the page really was. */
export function resumeAfterReload() {
  const left = JSON.parse(sessionStorage.getItem(LEFT_AT) ?? "null");
  sessionStorage.removeItem(LEFT_AT);
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (left && navigation?.type === "reload") history.replaceState({ isPlaying: left.isPlaying }, "", left.hash);
}

export class Address {
  #timer = 0;
  /** The address that the view last agreed with. */
  #known = "";

  /** @param {import("./watch.js").Watch} watch @param {URLSearchParams} link */
  constructor(watch, link) {
    this.watch = watch;
    this.source = sourceOf(link);
    addEventListener("pagehide", () => this.#leave(), { signal: watch.signal });
  }

  /** Goes to what a link says. A report follows the accused, and a best its holder. @param {URLSearchParams} link */
  read(link) {
    const { watch } = this;
    const { replay, camera, cast, transport } = watch;
    this.#cancel();
    this.#known = location.hash;
    const { entry } = replay.runs[0];
    const account = entry?.report?.accused ?? entry?.best?.account;
    const subject = parseId(account && (cast.idOf(account) ?? account));
    const [seconds] = numbersIn(link, "t") ?? [];
    watch.time = watch.within(seconds === undefined ? replay.start : toMicros(seconds));
    watch.selected = link.has("entity") ? parseId(link.get("entity")) : link.has("t") ? null : subject;
    const isOnSubject = watch.selected !== null && watch.selected === subject;
    watch.account = isOnSubject && cast.idOf(account) ? account : watch.accountOf(watch.selected);

    const mode = CAMERAS.find((mode) => mode === link.get("camera"));
    const focus = (link.get("focus") ?? "").split(",", MOST_FOCUSED).flatMap((id) => parseId(id) ?? []);
    camera.set(mode ?? (isOnSubject ? "follow" : watch.overview), focus);
    camera.restore(numbersIn(link, "view"));
    watch.hasChosenCamera = !!mode || isOnSubject;

    const [speed = 1] = numbersIn(link, "speed") ?? [];
    watch.speed = SPEEDS.includes(Math.abs(speed)) ? speed : 1;
    const ends = (/** @type {string} */ key) => {
      const times = numbersIn(link, key)?.map((seconds) => watch.within(toMicros(seconds)));
      return times?.length === 2 && times[0] <= times[1] ? times : undefined;
    };
    watch.span = ends("span");
    const [from, to] = ends("zoom") ?? [replay.start, replay.end];
    transport.timeline.zoom.set(from, to - from);
    watch.level.showsRoofs = link.has("roofs");
    watch.side.open(link.get("tab"));
    watch.side.events.setWords(link.get("find") ?? "");

    // Only a reload goes on playing. Someone who is sent a link should first see the moment that it means.
    const wasPlaying = history.state?.isPlaying === true;
    watch.isPlaying = wasPlaying || (!link.has("t") && !matchMedia("(prefers-reduced-motion)").matches);
    watch.changed();
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** If the visitor has changed the address, theirs stands. */
  get #isOurs() {
    return location.hash === this.#known;
  }

  #leave() {
    const { isPlaying } = this.watch;
    if (this.#isOurs) sessionStorage.setItem(LEFT_AT, JSON.stringify({ hash: this.#hash(), isPlaying }));
  }

  writeSoon() {
    this.#timer ||= setTimeout(() => (this.#isOurs ? this.write() : this.#cancel()), DELAY);
  }

  write() {
    const { isPlaying, signal } = this.watch;
    this.#cancel();
    if (!signal.aborted) history.replaceState({ isPlaying }, "", this.#hash());
    this.#known = location.hash;
  }

  #hash() {
    const { camera, transport, side, level, span, speed, selected, shownTime } = this.watch;
    const { zoom } = transport.timeline;
    const values = {
      t: toSeconds(shownTime),
      entity: selected,
      camera: camera.mode,
      view: camera.save(),
      focus: camera.focus.join(),
      speed: speed === 1 ? "" : speed,
      span: span?.map(toSeconds).join(),
      zoom: zoom.isWhole ? "" : [zoom.from, zoom.to].map(toSeconds).join(),
      roofs: level.showsRoofs ? 1 : "",
      find: side.events.search.value,
      tab: side.isOnFirstTab ? "" : side.tab,
    };
    const link = new URLSearchParams(this.source);
    for (const [key, value] of Object.entries(values)) {
      if ((value ?? "") !== "") link.set(key, String(value));
    }
    return `#${String(link).replaceAll("%2C", ",")}`;
  }

  /** Changes how the server reads the replay, and opens it again. @param {"display" | "offsets"} key @param {string} value */
  changeSource(key, value) {
    if (value) this.source.set(key, value);
    else this.source.delete(key);
    this.write();
    // So that the control which was used has the focus again afterwards.
    history.replaceState({ ...history.state, focused: document.activeElement?.getAttribute("name") }, "");
    this.watch.reload();
  }
}
