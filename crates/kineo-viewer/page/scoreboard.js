// The line at the top of the scene: the teams, the score from the global tracks, and the gap in a race.

import { colourDot, fill, make } from "./dom.js";
import { itemsOf, membersOf } from "./values.js";
import { say } from "./look.js";

/**
 * @typedef {{name: string, text: string, colour?: string}} Item
 * @typedef {import("./api.js").Value} Value
 */

const [MOST_FIELDS, MOST_TEAMS, LONGEST_LIST, LONGEST_TEXT] = [4, 4, 4, 16];
const SHORT_KINDS = ["int", "float", "text"];
/** Fields with such names come first. */
const LIKELY = /score|goal|point|kill|round|lap|time|clock|wave/i;

/** @param {Value} value */
function briefly(value) {
  if (Array.isArray(value)) return Number.isInteger(value[0]) ? String(value[0]) : value[0].toFixed(1);
  return String(value ?? "–");
}

export class Scoreboard {
  element = make("div", { className: "scoreboard", role: "group", ariaLabel: say("scoreboard") });
  #shown = "";
  #members;

  /** @param {import("./watch.js").Watch} watch */
  constructor(watch) {
    this.watch = watch;
    const all = watch.replay.tracks.flatMap(({ global, run, fields }, track) =>
      global && run === 0 ? membersOf(fields).map((member) => ({ track, member })) : [],
    );
    const short = all.filter(
      ({ member: { elements } }) => SHORT_KINDS.includes(elements[0].kind) && elements.length <= LONGEST_LIST,
    );
    short.sort((one, other) => Number(LIKELY.test(other.member.name)) - Number(LIKELY.test(one.member.name)));
    this.#members = short.slice(0, MOST_FIELDS);
  }

  /** @param {import("./api.js").Frame} frame @param {import("./picture/ghosts.js").Placed[]} placed @returns {Item[]} */
  items(frame, placed) {
    return [...this.#teams(placed), ...this.#fields(frame), ...(this.watch.side.compare?.items(frame.time) ?? [])];
  }

  /** How many of each team are alive. @param {import("./picture/ghosts.js").Placed[]} placed */
  #teams(placed) {
    const { cast, survey, replay } = this.watch;
    /** @type {Map<string, number>} */
    const alive = new Map();
    for (const { id, traits } of placed) {
      if (traits.team === undefined || survey.minor.has(id)) continue;
      alive.set(traits.team, (alive.get(traits.team) ?? 0) + Number((traits.health ?? 1) > 0));
    }
    if (alive.size > MOST_TEAMS || replay.runs.length > 1) return [];
    return [...alive.keys()].sort().map((team) => ({
      name: /^(-?\d+|true|false)$/.test(team) ? say("team", { team }) : team.slice(0, LONGEST_TEXT),
      text: say("alive", { count: alive.get(team) ?? 0 }),
      colour: cast.teamColour(team),
    }));
  }

  /** @param {import("./api.js").Frame} frame */
  #fields(frame) {
    const globals = new Map(frame.globals);
    return this.#members.flatMap(({ track, member }) => {
      const values = itemsOf(member, globals.get(track) ?? []).map(([value]) => value);
      const text = values.map(briefly).join(" : ");
      const isShown = values.some((value) => value !== null) && text.length <= LONGEST_TEXT * values.length;
      return isShown ? [{ name: member.name.slice(-LONGEST_TEXT), text }] : [];
    });
  }

  /** @param {import("./api.js").Frame} frame @param {import("./picture/ghosts.js").Placed[]} placed */
  draw(frame, placed) {
    const items = this.items(frame, placed);
    const state = JSON.stringify(items);
    if (state === this.#shown) return;
    this.#shown = state;
    const show = (/** @type {Item} */ { name, text, colour }) =>
      make("div", {}, make("small", {}, colour && colourDot(colour), name), make("b", {}, text));
    fill(this.element, ...items.map(show));
  }
}
