// The controls under the scene, and the keys.

import { clock, dress, iconButton, say } from "./look.js";
import { fetchBlob, raise } from "./api.js";
import { make, setText } from "./dom.js";
import { CAMERAS } from "./camera.js";
import { Chapters } from "./chapters.js";
import { Timeline } from "./timeline.js";
import { clamp } from "./vector.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 3, 4, 8];

export class Transport {
  /** @param {import("./watch.js").Watch} watch @param {boolean} mayClip */
  constructor(watch, mayClip) {
    this.watch = watch;
    this.mayClip = mayClip;
    this.chapters = new Chapters(watch);
    this.timeline = new Timeline(watch);
    this.play = iconButton("play", () => watch.setPlaying(!watch.isPlaying));
    this.play.classList.add("primary");
    this.reverse = iconButton("reverse", () => watch.setSpeed(-watch.speed));
    this.speed = make(
      "select",
      { title: say("speed"), ariaLabel: say("speed") },
      ...SPEEDS.map((speed) => new Option(`${speed}×`, `${speed}`)),
    );
    this.speed.onchange = () => watch.setSpeed(Number(this.speed.value) * Math.sign(watch.speed));
    this.time = make("output", { className: "time", ariaLive: "off" });
    this.message = make("span", { className: "muted", role: "status" });
    this.span = make("span");
    this.clipping = make(
      "div",
      { className: "row clipping" },
      this.span,
      make("button", { onclick: () => this.#mark(0) }, say("clip_start")),
      make("button", { onclick: () => this.#mark(1) }, say("clip_end")),
      make("button", { className: "primary", onclick: () => this.#download().catch(raise) }, say("clip_download")),
    );
    this.clip = iconButton("clip", () =>
      watch.span ? watch.clearSpan() : watch.setSpan(watch.time - 5e6, watch.time + 5e6),
    );
    const legend = ["event", "cut", "gap", "damage"].map((kind) =>
      make("span", { className: kind }, say(`legend_${kind}`)),
    );
    const controls = make(
      "div",
      { className: "row" },
      iconButton("previous_event", () => watch.stepEvent(true)),
      iconButton("previous_frame", () => watch.stepFrame(true)),
      this.play,
      iconButton("next_frame", () => watch.stepFrame(false)),
      iconButton("next_event", () => watch.stepEvent(false)),
      this.reverse,
      this.speed,
      make(
        "span",
        { className: "grow" },
        this.time,
        make("span", { className: "muted" }, ` / ${clock(watch.replay.end, 0)} `),
        this.message,
      ),
      make("span", { className: "legend" }, ...legend),
      mayClip && this.clip,
      iconButton("link", () => this.#copyLink()),
    );
    const parts = [this.chapters.element, this.timeline.element, controls, this.clipping];
    this.element = make("section", { className: "transport" }, ...parts);
  }

  /** Moves one end of the span to the playhead. @param {number} end */
  #mark(end) {
    const { span, time, replay } = this.watch;
    if (end) this.watch.setSpan(span && span[0] <= time ? span[0] : replay.start, time);
    else this.watch.setSpan(time, span && span[1] >= time ? span[1] : replay.end);
  }

  async #download() {
    const [from, to] = this.watch.span ?? [];
    const href = URL.createObjectURL(await fetchBlob("clip", { id: this.watch.id, from, to }));
    make("a", { href, download: `clip-${Math.round(from / 1e6)}-${Math.round(to / 1e6)}.kineo` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  async #copyLink() {
    this.watch.remember();
    // There is no clipboard on a plain http:// address.
    const copied = await navigator.clipboard?.writeText(location.href).then(
      () => true,
      () => false,
    );
    setText(this.message, copied ? say("link_copied") : say("link_in_address"));
    setTimeout(() => setText(this.message, ""), 3000);
  }

  /** Gives whether the key means anything here. @param {KeyboardEvent} event */
  press({ key, shiftKey }) {
    const { watch } = this;
    const jump = (/** @type {number} */ seconds) => watch.seek(watch.time + 1e6 * seconds);
    const gear = (/** @type {number} */ change) => {
      const index = clamp(SPEEDS.indexOf(Math.abs(watch.speed)) + change, 0, SPEEDS.length - 1);
      watch.setSpeed(SPEEDS[index] * Math.sign(watch.speed));
    };
    /** @type {[string[], () => void][]} */
    const actions = [
      [[" ", "k"], () => watch.setPlaying(!watch.isPlaying)],
      [["arrowleft"], () => jump(shiftKey ? -1 : -5)],
      [["arrowright"], () => jump(shiftKey ? 1 : 5)],
      [["j", "l"], () => jump(key.toLowerCase() === "j" ? -10 : 10)],
      [["home"], () => watch.seek(watch.replay.start)],
      [["end"], () => watch.seek(watch.replay.end)],
      [[",", "."], () => watch.stepFrame(key === ",")],
      [["[", "]"], () => watch.stepEvent(key === "[")],
      [["-", "<"], () => gear(-1)],
      [["+", "=", ">"], () => gear(1)],
      [["r"], () => watch.setSpeed(-watch.speed)],
      [["i", "o"], () => this.#mark(key.toLowerCase() === "o" ? 1 : 0)],
      [["1", "2", "3", "4"], () => watch.setCamera(CAMERAS[Number(key) - 1])],
      [["f"], () => watch.setCamera(watch.camera.mode)],
      [["escape"], () => (watch.span ? watch.clearSpan() : watch.select(null))],
    ];
    if (watch.replay.chapters.length)
      actions.push([["pageup", "pagedown"], () => this.chapters.step(key === "PageUp")]);
    const action = actions.find(([keys]) => keys.includes(key.toLowerCase()));
    action?.[1]();
    return !!action;
  }

  /** @param {import("./api.js").Frame} frame */
  draw(frame) {
    const { isPlaying, speed, span } = this.watch;
    dress(this.play, isPlaying ? "pause" : "play");
    [this.reverse.ariaPressed, this.clip.ariaPressed] = [String(speed < 0), String(!!span)];
    if (Number(this.speed.value) !== Math.abs(speed)) this.speed.value = String(Math.abs(speed));
    setText(this.time, clock(frame.time));
    this.clipping.hidden = !span || !this.mayClip;
    if (span) setText(this.span, say("clip_span", { from: clock(span[0]), to: clock(span[1]) }));
    this.chapters.draw(frame.time);
    this.timeline.draw();
  }
}
