// Who each entity is: its name, its colour and its side.

import { look } from "./look.js";

/**
 * @typedef {import("./api.js").Traits} Traits
 * @typedef {{name: string, account: string | null, until: number}} Label
 */

/** A team that is named after a colour gets it. */
const NAMED_COLOURS = new Map([
  ["red", "#ff6b6b"],
  ["blue", "#5eaaff"],
  ["green", "#7ee08a"],
  ["yellow", "#ffd95e"],
  ["orange", "#ffa24d"],
  ["purple", "#b995ff"],
  ["pink", "#f58ad8"],
  ["white", "#f2f2f2"],
]);
/** What is remembered of entities that have gone is forgotten when there are this many. */
const MOST_REMEMBERED = 50_000;

/** A and B, for the replays that play together. @param {number} run */
export const letterOf = (run) => String.fromCharCode("A".charCodeAt(0) + run);
/** @param {string} id */
export const runOf = (id) => Number(id.split("@")[1] ?? 0);
/** @param {number} index */
export const paletteColour = (index) => look.ghosts[index % look.ghosts.length];
/** `runner` for `res://scenes/runner.tscn`. @param {string} name */
export const shortTrackName = (name) => /([^/]+)\.t?scn$/.exec(name)?.[1] ?? name;

/** Tracks tend to have plural names. @param {string} name */
const singular = (name) =>
  name
    .replace(/ies$/, "y")
    .replace(/sses$/, "ss")
    .replace(/(?<=\w\w[^sui])s$/, "");

/** Returns a value's place among those that a map has been asked for. @param {Map<string, number>} places @param {string} value */
function placeOf(places, value) {
  if (!places.has(value)) places.set(value, places.size);
  return places.get(value) ?? 0;
}

export class Cast {
  /** Each labelled entity's labels, oldest first, and its place among them. @type {Map<string, {index: number, history: Label[]}>} */
  labels = new Map();
  /** @type {Map<string, number>} */ #teams = new Map();
  /** @type {Map<string, string>} */ #teamColours = new Map();
  /** @type {Map<string, number>} */ #kinds = new Map();
  /** How each entity was last seen. @type {Map<string, {track: number, team?: string, kind?: string, colour?: string}>} */
  #seen = new Map();

  /** @param {import("./api.js").Replay} replay */
  constructor(replay) {
    this.replay = replay;
    const { labels, earlier_labels: earlier, tracks } = replay;
    for (const [id] of [...labels, ...earlier]) {
      if (!this.labels.has(id)) this.labels.set(id, { index: this.labels.size, history: [] });
    }
    for (const [id, name, account, until] of earlier) this.labels.get(id)?.history.push({ name, account, until });
    for (const [id, name, account] of labels) this.labels.get(id)?.history.push({ name, account, until: Infinity });
    /** Whether each run has all its entities in one track. A global track has none. */
    this.hasOneTrack = tracks.filter((track) => !track.global).length === replay.runs.length;
  }

  /** Notes who is on which team. Teams that appear together get colours in order of name. @param {import("./picture/ghosts.js").Placed[]} placed */
  meet(placed) {
    if (this.#seen.size > MOST_REMEMBERED) this.#seen.clear();
    const teams = new Set();
    for (const { id, track, traits } of placed) {
      const { team, kind, colour } = traits;
      const known = this.#seen.get(id);
      const isSame = known?.track === track && known.team === team && known.kind === kind && known.colour === colour;
      if (!isSame) this.#seen.set(id, { track, team, kind, colour });
      if (traits.team !== undefined) teams.add(traits.team);
    }
    for (const team of [...teams].sort()) placeOf(this.#teams, team);
  }

  /** @param {string} id @param {number} time */
  label(id, time) {
    return this.labels.get(id)?.history.find(({ until }) => time < until);
  }

  /** Returns the first entity that has an account. @param {string | undefined} account */
  idOf(account) {
    const { labels, earlier_labels: earlier } = this.replay;
    return [...labels, ...earlier].find((label) => label[2] === account)?.[0];
  }

  /**
   * Returns who to watch in a frame: an entity, or another of its run once its account has respawned under a new id.
   * @param {import("./api.js").Frame} frame @param {string | null} id @param {string | null | undefined} account
   */
  successor({ rows, time }, id, account) {
    if (id === null || !account) return id;
    const own = rows.filter(([, other]) => this.label(other, time)?.account === account && runOf(other) === runOf(id));
    if (!own.length || own.some(([, other]) => other === id)) return id;
    const isPlaced = (/** @type {import("./api.js").Row} */ row) => row.length > 2;
    return (own.find(isPlaced) ?? own[0])[1];
  }

  /** Returns the track that an entity was last seen in, or else the only one that it could be in. @param {string | null} id */
  trackOf(id) {
    if (id === null) return undefined;
    const placed = [...this.replay.tracks.entries()].filter(
      ([, { run, shape }]) => run === runOf(id) && shape !== "none",
    );
    return this.#seen.get(id)?.track ?? (placed.length === 1 ? placed[0][0] : undefined);
  }

  /** What sort of thing an entity is, if a field says so in words. @param {string} id */
  sort(id) {
    const { track, kind } = this.#seen.get(id) ?? {};
    if (track === undefined) return undefined;
    const { name, fields, roles } = this.replay.tracks[track];
    const field = fields[roles.find(({ role }) => role === "kind")?.field ?? -1];
    if (field?.kind === "text" && kind) return kind;
    if (field?.kind === "bool" && kind === "true") return field.name.replace(/^is_?/i, "").toLowerCase();
    return this.hasOneTrack ? undefined : singular(shortTrackName(name));
  }

  /** @param {string} id @param {number} time */
  name(id, time) {
    const name = this.label(id, time)?.name || [this.sort(id), `#${id.split("@")[0]}`].filter(Boolean).join(" ");
    return this.replay.runs.length > 1 ? `${name} (${letterOf(runOf(id))})` : name;
  }

  /** @param {string} team */
  teamColour(team) {
    const colour = this.#teamColours.get(team) ?? this.#chooseColour(team);
    this.#teamColours.set(team, colour);
    return colour;
  }

  /** @param {string} team */
  #chooseColour(team) {
    if (Object.hasOwn(look.team_colours, team)) return look.team_colours[team];
    const named = NAMED_COLOURS.get(team.toLowerCase().replace(/team|[\s_-]/g, ""));
    return named ?? paletteColour(placeOf(this.#teams, team));
  }

  /** Whether an entity's colour is known. It may not be, until the entity has been in a picture. @param {string} id */
  hasColour(id) {
    const hasColours = this.replay.tracks.some(({ roles }) =>
      roles.some(({ role, field }) => field !== null && (role === "team" || role === "colour")),
    );
    return this.#seen.has(id) || (!hasColours && (this.labels.has(id) || this.hasOneTrack));
  }

  /** By its run, its team, its own colour, its label, its kind or its track: the first that it has. @param {string} id */
  colour(id, likelyTrack = 0) {
    if (this.replay.runs.length > 1) return paletteColour(runOf(id));
    const { track = likelyTrack, team, kind, colour } = this.#seen.get(id) ?? {};
    if (team !== undefined) return this.teamColour(team);
    if (colour) return colour;
    const index = this.labels.get(id)?.index;
    if (index !== undefined) return paletteColour(index);
    if (this.sort(id) === "ball") return look.colours.text;
    // Any other colour might be taken for a team's.
    if (this.#teams.size) return look.colours.muted;
    if (this.hasOneTrack) return paletteColour(Number(BigInt(id) % BigInt(look.ghosts.length)));
    const group = kind === undefined ? track : this.replay.tracks.length + placeOf(this.#kinds, kind);
    return paletteColour(group + Math.max(this.labels.size - 1, 0));
  }
}
