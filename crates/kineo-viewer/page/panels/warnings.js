// What the visitor must know before trusting the picture.

import { fill, make } from "../dom.js";
import { originWarning } from "../store/report.js";
import { say } from "../look.js";

export class Warnings {
  element = make("div", { className: "warnings", role: "status" });
  #shown = "";

  /** @param {import("../watch.js").Watch} watch */
  constructor(watch) {
    this.watch = watch;
  }

  draw() {
    const { survey, level, replay } = this.watch;
    const isEmpty = survey.isDone && !survey.hasFrames;
    const state = [survey.damage.count, isEmpty, level.error].join();
    if (state === this.#shown) return;
    this.#shown = state;

    const claimed = replay.metadata.claimed_by_client;
    fill(
      this.element,
      ...replay.runs.map(({ entry }) => originWarning(entry)),
      claimed && make("p", {}, say("claimed", { fields: claimed })),
      survey.damage.count > 0 && this.#losses(isEmpty),
      replay.has_other_meshes && !replay.has_level && make("p", {}, say("misnamed_level")),
      level.error && make("p", {}, say("bad_level"), make("small", {}, level.error)),
    );
  }

  /** @param {boolean} isEmpty */
  #losses(isEmpty) {
    const { count, losses } = this.watch.survey.damage;
    const counted =
      losses.length < count ? say("losses_listed", { count, shown: losses.length }) : say("losses", { count });
    const list = make("span", { className: "losses" }, ...losses.map(({ text }) => make("small", {}, text)));
    return make("p", {}, `${isEmpty ? say("all_lost") : say("damaged")} ${counted}`, list);
  }
}
