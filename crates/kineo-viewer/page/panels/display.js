// How the replay is read: its axes and the roles of its fields. A visitor's choices go in the link.

import { letterOf, shortTrackName } from "../cast.js";
import { KEY_HELP } from "../keys.js";
import { bareAngleCautions } from "./bare-angles.js";
import { make } from "../dom.js";
import { say } from "../look.js";

/** @typedef {import("../link.js").Display} Choices */

const AXES = ["x", "y", "z", "-x", "-y", "-z"];
const FARTHEST = 1e9;

/** @param {string} label @param {HTMLElement} control */
const labelled = (label, control) =>
  make("label", {}, make("span", {}, label), Object.assign(control, { ariaLabel: label }));

/** @param {string} name @param {string[][]} options Each one's text and value. @param {string} value @param {(value: string) => void} choose */
function choice(name, options, value, choose) {
  const select = make("select", { name }, ...options.map(([text, own]) => new Option(text, own, false, own === value)));
  select.onchange = () => choose(select.value);
  return select;
}

/** @param {string} name @param {boolean} checked @param {(checked: boolean) => void} choose */
function checkbox(name, checked, choose) {
  const box = make("input", { type: "checkbox", name, checked, onchange: () => choose(box.checked) });
  return box;
}

export class Display {
  element = make("section", { className: "display" });

  /** @param {import("../watch.js").Watch} watch */
  constructor(watch) {
    this.watch = watch;
    /** The server has accepted these. @type {Choices} */
    this.choices = JSON.parse(watch.address.source.get("display") ?? "{}");
  }

  /** @param {Choices} changes */
  #change(changes) {
    this.watch.address.changeSource("display", JSON.stringify({ ...this.choices, ...changes }));
  }

  /** A replay may have a thousand tracks, so nothing is made until it is looked at. */
  draw() {
    if (this.element.hasChildNodes()) return;
    const { replay, address } = this.watch;
    const reset = make("button", { onclick: () => address.changeSource("display", "") }, say("reset_display"));
    const keys = KEY_HELP.flatMap(([names, key]) => [make("dt", {}, names), make("dd", {}, say(key))]);
    this.element.append(
      ...this.#axes(),
      ...replay.tracks.flatMap((track) => (track.global ? [] : [this.#roles(track)])),
      Object.assign(reset, { disabled: !address.source.has("display") }),
      make("h2", {}, say("keys")),
      make("dl", {}, ...keys),
    );
    const focused = history.state?.focused;
    this.element.querySelectorAll("select, input").forEach((control) => {
      if (control instanceof HTMLElement && control.getAttribute("name") === focused) control.focus();
    });
  }

  #axes() {
    const { watch } = this;
    const { axes, tracks, flat, has_level: hasLevel } = watch.replay;
    const directions = AXES.map((axis) => [axis, axis]);
    const hands = ["right", "left"].map((hand) => [say(`${hand}_handed`), hand]);
    const eyes = make("input", { type: "number", name: "eyes", step: "any", min: `${-FARTHEST}`, max: `${FARTHEST}` });
    eyes.value = String(Number((tracks.find(({ shape }) => shape !== "none")?.eye_height ?? 0).toPrecision(4)));
    eyes.onchange = () =>
      eyes.reportValidity() && this.#change({ eye_height: eyes.value ? Number(eyes.value) : undefined });
    const showRoofs = (/** @type {boolean} */ showsRoofs) => {
      watch.level.showsRoofs = showsRoofs;
      watch.moved();
    };
    const forwards = [[say("usual"), ""], ...directions];
    return [
      labelled(
        say("axis_up"),
        choice("up", directions, axes.up, (up) => this.#change({ up })),
      ),
      labelled(
        say("axis_forward"),
        choice("forward", forwards, axes.forward ?? "", (axis) => this.#change({ forward: axis || undefined })),
      ),
      labelled(
        say("handedness"),
        choice("handedness", hands, axes.handedness, (handedness) => this.#change({ handedness })),
      ),
      labelled(
        say("invert_pitch"),
        checkbox("pitch", axes.invert_pitch, (isOn) => this.#change({ invert_pitch: isOn })),
      ),
      labelled(say("eye_height"), eyes),
      ...(hasLevel && !flat ? [labelled(say("show_roofs"), checkbox("roofs", watch.level.showsRoofs, showRoofs))] : []),
    ];
  }

  /** @param {import("../api.js").Track} track */
  #roles(track) {
    const { name, run, fields, roles } = track;
    const { runs, tracks } = this.watch.replay;
    const controls = roles
      .filter(({ choices }) => choices.length)
      .map(({ role, field, choices }) => {
        const options = [[say("no_field"), ""], ...choices.map((index) => [fields[index].name, fields[index].name])];
        const choose = (/** @type {string} */ chosen) =>
          this.#change({ roles: { ...this.choices.roles, [name]: { ...this.choices.roles?.[name], [role]: chosen } } });
        return labelled(
          say(`role_${role}`),
          choice(`${run} ${name} ${role}`, options, fields[field ?? -1]?.name ?? "", choose),
        );
      });
    const title = say("roles_of", { track: shortTrackName(name) }) + (runs.length > 1 ? ` (${letterOf(run)})` : "");
    const open = tracks.find(({ global }) => !global) === track || Object.hasOwn(this.choices.roles ?? {}, name);
    return make("details", { open }, make("summary", {}, title), ...controls, ...bareAngleCautions(track));
  }
}
