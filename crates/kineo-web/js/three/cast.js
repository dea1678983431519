// Which model plays each track, and which of the track's fields may reach it.

import { fieldsOf, isOwnTrack } from "./model.js";
import { misuse } from "../errors.js";
import { noMore } from "../module.js";

/**
 * @typedef {import("./model.js").Blueprint} Blueprint
 * @typedef {import("../types.js").Schema["tracks"][number]} Track
 * @typedef {Record<string, string | {model: string, unit?: number} | null>} Tracks
 */

/**
 * @typedef {object} Cast
 * @property {string} track
 * @property {Blueprint} blueprint
 * @property {string[]} fields Those that are written to a ghost's view.
 * @property {readonly {name: string}[]} bones As they were recorded.
 * @property {number | undefined} unit It is set if the poses need converting.
 * @property {Map<import("../types.js").Id, import("./ghost.js").Ghost>} ghosts
 */

const MOST_TRACKS_NAMED = 10;
const POSE_FIELDS = ["position", "quaternion", "scale", "visible", "parent"];

/** @param {import("../replay.js").Replay} replay @param {string} track */
function hasEntities(replay, track) {
  for (const { entities } of replay.frames(track)) if (entities.length > 0) return true;
  return false;
}

/** @param {Track} track @param {Blueprint} blueprint @param {number} unit @param {boolean} hasMaterial @returns {Cast} */
function castOf(track, blueprint, unit, hasMaterial) {
  const isOwn = isOwnTrack(track) && unit === 1;
  const bones = track.fields.find(({ name }) => name === "bones.quaternions")?.rig?.bones ?? [];
  const allowed = new Map(Object.entries(fieldsOf(blueprint)));
  const isAllowed = (/** @type {import("../types.js").Field} */ { name, kind, count }) => {
    const own = allowed.get(name);
    const isReplaced = (hasMaterial && name.split(".").includes("material")) || (!isOwn && POSE_FIELDS.includes(name));
    const ownCount = name.startsWith("bones.") ? bones.length : own?.count;
    return own?.kind === kind && ownCount === count && !isReplaced;
  };
  const fields = track.fields.filter(isAllowed).map(({ name }) => name);
  return { track: track.name, blueprint, fields, bones, unit: isOwn ? undefined : unit, ghosts: new Map() };
}

/**
 * @param {import("../replay.js").Replay} replay @param {Map<string, Blueprint>} blueprints @param {Tracks} tracks
 * @param {boolean} hasMaterial Whether one material takes the place of the models' own.
 * @returns {Cast[]}
 */
export function chooseCasts(replay, blueprints, tracks, hasMaterial) {
  const casts = [];
  const mappings = new Map(Object.entries(tracks));
  for (const track of replay.schema.tracks.filter(({ global }) => !global)) {
    const mapping = mappings.get(track.name);
    if (mapping === null) continue;
    const { model, unit = 1, ...rest } = typeof mapping === "object" ? mapping : { model: mapping ?? track.name };
    noMore(rest);
    const blueprint = blueprints.get(model);
    if (blueprint) {
      casts.push(castOf(track, blueprint, unit, hasMaterial));
    } else if (mapping !== undefined || (isOwnTrack(track) && hasEntities(replay, track.name))) {
      const remedy = "add it, or give its track another model or null in `tracks`";
      throw misuse(`the replay needs the model ${JSON.stringify(model)}, which is not among \`models\`; ${remedy}`);
    }
  }
  if (casts.length === 0) {
    const names = JSON.stringify(replay.schema.tracks.slice(0, MOST_TRACKS_NAMED).map(({ name }) => name));
    throw misuse(`none of the replay's tracks ${names} has a model; give one a model in \`tracks\``);
  }
  return casts;
}
