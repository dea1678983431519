// The controls under the scene.

import { clock, dress, iconButton, say } from "./look.js";
import { make, setPressed, setText } from "./dom.js";
import { Clipping } from "./clipping.js";
import { Timeline } from "./timeline/timeline.js";
import { clamp } from "./vector.js";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 3, 4, 8];
/** A new span reaches this many microseconds to each side of the playhead. */
const USUAL_REACH = 5e6;
/** In milliseconds. */
const MESSAGE_TIME = 3000;

export class Transport {
  #time = make("output", { className: "time", ariaLive: "off" });
  #message = make("span", { className: "message", role: "status" });
  #speed = make(
    "select",
    { title: say("speed"), ariaLabel: say("speed") },
    ...SPEEDS.map((speed) => new Option(`${speed}×`, `${speed}`)),
  );
  #legend = ["cut", "gap", "damage"].map((kind) =>
    make("span", { className: kind, hidden: true }, say(`legend_${kind}`)),
  );
  #play;
  #reverse;
  #clip;

  /** @param {import("./watch.js").Watch} watch @param {boolean} mayClip */
  constructor(watch, mayClip) {
    this.watch = watch;
    this.timeline = new Timeline(watch);
    this.clipping = new Clipping(watch, mayClip);
    this.#play = iconButton("play", () => watch.setPlaying(!watch.isPlaying));
    this.#play.classList.add("primary");
    this.#reverse = iconButton("reverse", () => watch.setSpeed(-watch.speed));
    this.#speed.onchange = () => watch.setSpeed(Number(this.#speed.value) * Math.sign(watch.speed));
    this.#clip = iconButton("clip", () =>
      watch.span ? watch.clearSpan() : watch.setSpan(watch.time - USUAL_REACH, watch.time + USUAL_REACH),
    );

    const length = make("span", { className: "muted" }, ` / ${clock(watch.replay.end, 0)} `);
    const controls = make(
      "div",
      { className: "row" },
      iconButton("previous_event", () => watch.stepEvent(true)),
      iconButton("previous_frame", () => watch.stepFrame(true)),
      this.#play,
      iconButton("next_frame", () => watch.stepFrame(false)),
      iconButton("next_event", () => watch.stepEvent(false)),
      this.#reverse,
      this.#speed,
      make("span", { className: "grow" }, this.#time, length),
      make("span", { className: "legend" }, ...this.#legend),
      mayClip && this.#clip,
      iconButton("link", () => this.#copyLink()),
    );
    this.element = make(
      "section",
      { className: "transport" },
      this.timeline.element,
      controls,
      this.clipping.element,
      this.#message,
    );
  }

  /** @param {number} change */
  changeGear(change) {
    const { watch } = this;
    const index = clamp(SPEEDS.indexOf(Math.abs(watch.speed)) + change, 0, SPEEDS.length - 1);
    watch.setSpeed(SPEEDS[index] * Math.sign(watch.speed));
  }

  async #copyLink() {
    this.watch.address.write();
    // There is no clipboard on a plain http:// address.
    const copied = await navigator.clipboard?.writeText(location.href).then(
      () => true,
      () => false,
    );
    setText(this.#message, copied ? say("link_copied") : say("link_in_address"));
    setTimeout(() => setText(this.#message, ""), MESSAGE_TIME);
  }

  /** @param {import("./api.js").Frame} frame */
  draw(frame) {
    const { isPlaying, speed, span } = this.watch;
    this.timeline.describe(frame.time);
    dress(this.#play, isPlaying ? "pause" : "play");
    setPressed(this.#reverse, speed < 0);
    setPressed(this.#clip, !!span);
    if (Number(this.#speed.value) !== Math.abs(speed)) this.#speed.value = String(Math.abs(speed));
    setText(this.#time, clock(frame.time));
    this.clipping.draw();
    const { cuts, gaps, damage } = this.watch.survey;
    [cuts.length, gaps.length, damage.count].forEach((count, index) => (this.#legend[index].hidden = !count));
  }
}
