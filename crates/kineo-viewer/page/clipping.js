// The selected span, and saving it as a clip or a video.

import { Refusal, raise } from "./api.js";
import { clock, say } from "./look.js";
import { download, make, setText } from "./dom.js";

export class Clipping {
  #text = make("span");
  #progress = make("progress", { hidden: true, ariaLabel: say("video_progress") });
  #video = make("button", { onclick: () => this.#toggleVideo().catch(raise) }, say("video"));
  /** Stops the video that is being made. @type {AbortController | undefined} */ #filming;

  /** @param {import("./watch.js").Watch} watch @param {boolean} mayClip */
  constructor(watch, mayClip) {
    this.watch = watch;
    this.mayClip = mayClip;
    this.element = make(
      "div",
      { className: "row clipping", hidden: true },
      this.#text,
      make("button", { onclick: () => this.markStart() }, say("clip_start")),
      make("button", { onclick: () => this.markEnd() }, say("clip_end")),
      this.#progress,
      this.#video,
      make("button", { className: "primary", onclick: () => this.#downloadClip() }, say("clip_download")),
    );
  }

  markStart() {
    const { span, time, replay } = this.watch;
    this.watch.setSpan(time, span && span[1] >= time ? span[1] : replay.end);
  }

  markEnd() {
    const { span, time, replay } = this.watch;
    this.watch.setSpan(span && span[0] <= time ? span[0] : replay.start, time);
  }

  /** @param {number[]} span @param {string} extension */
  #fileName(span, extension) {
    return `clip-${span.map((time) => Math.round(time / 1e6)).join("-")}${extension}`;
  }

  async #downloadClip() {
    const [from, to] = this.watch.span ?? [];
    const bytes = await this.watch.fetchBytes("clip", { from, to });
    download(new Blob([bytes]), this.#fileName([from, to], ".kineo"));
  }

  async #toggleVideo() {
    const { watch } = this;
    if (this.#filming) return this.#filming.abort();
    const span = watch.span ?? [];
    const filming = new AbortController();
    this.#filming = filming;
    watch.setPlaying(false);
    Object.assign(this.#progress, { hidden: false, value: 0 });
    setText(this.#video, say("video_cancel"));
    try {
      const { film } = await import("./video.js").catch(() => Promise.reject(new Refusal("connection", "")));
      const signal = AbortSignal.any([watch.signal, filming.signal]);
      const { blob, extension } = await film(watch, span, signal, (share) => (this.#progress.value = share));
      download(blob, this.#fileName(span, extension));
    } finally {
      filming.abort();
      this.#filming = undefined;
      this.#progress.hidden = true;
      setText(this.#video, say("video"));
      watch.changed();
    }
  }

  draw() {
    const { span } = this.watch;
    this.element.hidden = !this.#filming && (!span || !this.mayClip);
    if (span) setText(this.#text, say("clip_span", { from: clock(span[0]), to: clock(span[1]) }));
  }
}
