import { coded, misuse } from "../errors.js";
import { freeGhost, makeGhost } from "./ghost.js";
import { Group } from "three";
import { Player } from "../player.js";
import { chooseCasts } from "./cast.js";
import { decodeEvent } from "./events.js";
import { describeModels } from "./model.js";
import { noMore } from "../module.js";

/**
 * @typedef {import("three").Object3D} Object3D
 * @typedef {import("../types.js").Id} Id
 * @typedef {import("./cast.js").Cast} Cast
 * @typedef {import("./ghost.js").Ghost} Ghost
 */

/**
 * @typedef {object} PlayerEvents
 * @property {{ghost: Object3D, id: Id, model: string}} spawn A ghost has been added and posed.
 * @property {{ghost: Object3D, id: Id, model: string}} despawn A ghost has been removed.
 * @property {{event: import("../types.js").Event, ghosts: (Object3D | undefined)[]}} event The playhead has passed one.
 * @property {{}} finished The playhead has reached the end, or playback has failed.
 * @property {{error: Error}} error Something was logged, such as damage in the replay.
 */

const DEFAULT_MAX_GHOSTS = 4096;
/** three.js walks a scene by recursion, so a stranger's chain of parents must not be endless. */
const MOST_ANCESTORS = 32;

/**
 * A group that plays a replay onto clones of your models. Add it to a scene, and call `update` in each frame.
 *
 * A replay may come from a stranger. It can clone only the models that you give, and set only what those list.
 * @extends {Group<import("three").Object3DEventMap & PlayerEvents>}
 */
export class ScenePlayer extends Group {
  /** Kineo's own player, to pause, loop, seek, change the speed or read any field. @readonly @type {Player} */
  player;
  #replay;
  #casts;
  #material;
  #maxGhosts;
  /** @type {import("../types.js").Step | undefined} */ #step;
  /** @type {Set<string>} */ #reportedDamage = new Set();
  #hasEnded = false;
  #isStopped = false;

  /**
   * It throws if the replay needs a model that is not given, or if none of its tracks has one.
   * @param {import("../replay.js").Replay} replay
   * @param {object} options
   * @param {import("./model.js").Models} options.models A track is played by the model of the same name.
   * @param {import("./cast.js").Tracks} [options.tracks] Another model for a track, or `null` to leave it out. The poses of
   *   another game's track are turned into three.js's axes, and its positions are multiplied by `unit`.
   * @param {import("three").Material} [options.material] Ghosts are drawn with this in place of their own.
   * @param {number} [options.maxGhosts] A replay that has more at one time fails.
   */
  constructor(replay, { models, tracks = {}, material, maxGhosts = DEFAULT_MAX_GHOSTS, ...rest }) {
    super();
    noMore(rest);
    this.player = new Player(replay);
    this.#replay = replay;
    this.#casts = chooseCasts(replay, describeModels(models), tracks, !!material);
    this.#material = material;
    this.#maxGhosts = maxGhosts;
  }

  /** Returns an entity's ghost, if it has one now. A recorded object's id is its `id`. @param {Id} id @returns {Object3D | undefined} */
  getGhost(id) {
    return this.#find(id)?.object;
  }

  /** Plays on, and poses the ghosts. Whatever is wrong with the replay is logged, and not thrown. @param {number} delta In seconds. */
  update(delta) {
    if (this.#isStopped) return;
    if (!(delta >= 0 && delta < Infinity)) throw misuse(`${delta} is no length of time`);
    /** The game's listeners run once the ghosts are in place. @type {(() => void)[]} */
    const notices = [];
    try {
      this.#advance(delta, notices);
    } catch (error) {
      this.#freeGhosts();
      this.#report(/** @type {Error} */ (error));
      this.dispatchEvent({ type: "finished" });
      return;
    }
    for (const notice of notices) if (!this.#isStopped) notice();
  }

  /** Frees the ghosts and the player, and leaves the scene. */
  dispose() {
    this.#freeGhosts();
    this.player.free();
    this.removeFromParent();
  }

  #freeGhosts() {
    this.#isStopped = true;
    for (const { ghosts } of this.#casts) {
      ghosts.forEach(freeGhost);
      ghosts.clear();
    }
  }

  /** @param {number} delta @param {(() => void)[]} notices */
  #advance(delta, notices) {
    const step = (this.#step = this.player.advance(delta, this.#step));
    const leaving = this.#despawn(step);
    this.#spawn(step, notices);
    for (const cast of this.#casts) this.#pose(cast);
    this.#arrange();

    // An object may dispatch an event in its last frame, so its ghost is still known to the events.
    for (const event of step.events) this.#announce(event, leaving, notices);
    for (const [id, { ghost, cast }] of leaving) {
      notices.push(() => this.dispatchEvent({ type: "despawn", ghost: ghost.object, id, model: cast.blueprint.name }));
    }
    for (const { message } of this.#replay.damage) {
      if (this.#reportedDamage.has(message)) continue;
      this.#reportedDamage.add(message);
      const error = coded("damaged", new Error(`the replay is damaged, and plays on without what is lost: ${message}`));
      notices.push(() => this.#report(error));
    }
    if (step.ended && !this.#hasEnded) notices.push(() => this.dispatchEvent({ type: "finished" }));
    this.#hasEnded = step.ended;
  }

  /** @param {string} track */
  #castOf(track) {
    return this.#casts.find((cast) => cast.track === track);
  }

  /** @param {import("../types.js").Step} step */
  #despawn({ despawns, spawns, seeked, looped }) {
    // After a jump, every id may seem to have a new lifetime. Its ghost can serve for that too.
    const staying = new Set(seeked || looped ? spawns.map(({ track, id }) => `${id} ${track}`) : []);
    /** @type {Map<Id, {ghost: Ghost, cast: Cast}>} */
    const leaving = new Map();
    for (const { track, id } of despawns) {
      const cast = this.#castOf(track);
      const ghost = cast?.ghosts.get(id);
      if (!cast || !ghost || staying.has(`${id} ${track}`)) continue;
      cast.ghosts.delete(id);
      freeGhost(ghost);
      leaving.set(id, { ghost, cast });
    }
    return leaving;
  }

  /** @param {import("../types.js").Step} step @param {(() => void)[]} notices */
  #spawn({ spawns }, notices) {
    let count = this.#casts.reduce((sum, { ghosts }) => sum + ghosts.size, 0);
    for (const { track, id } of spawns) {
      const cast = this.#castOf(track);
      if (!cast || cast.ghosts.has(id)) continue;
      if (++count > this.#maxGhosts) {
        throw coded("limit", new Error(`the replay has over ${this.#maxGhosts} entities at once; raise \`maxGhosts\``));
      }
      const ghost = makeGhost(cast.blueprint, cast.bones, this.#material);
      cast.ghosts.set(id, ghost);
      this.add(ghost.object);
      notices.push(() => this.dispatchEvent({ type: "spawn", ghost: ghost.object, id, model: cast.blueprint.name }));
    }
  }

  /** @param {Cast} cast */
  #pose({ track, blueprint, fields, unit, ghosts }) {
    this.player.apply(track, (id) => ghosts.get(id)?.view, fields);
    if (unit === undefined) return;
    for (const { view } of ghosts.values()) view.visible = false;
    for (const { id, position, rotation, scale } of this.player.poses(track, blueprint.forward)) {
      const ghost = ghosts.get(id);
      if (!ghost) continue;
      ghost.view.visible = true;
      ghost.object.position.fromArray(position).multiplyScalar(unit);
      if (rotation) ghost.object.quaternion.fromArray(rotation);
      if (scale) ghost.object.scale.fromArray(scale);
    }
  }

  /** Puts each ghost under its parent's. All leave their old parents first, so that two may change places. */
  #arrange() {
    const moves = [];
    for (const { ghosts } of this.#casts) {
      for (const { object, view } of ghosts.values()) {
        const parent = this.#parentOf(view.parent);
        object.visible = view.visible !== false;
        if (parent !== object.parent) moves.push({ object, parent });
      }
    }
    for (const { object } of moves) object.removeFromParent();
    for (const { object, parent } of moves) parent?.add(object);
  }

  /** Returns what a child of this entity goes under, or `null` if its parents do not lead to the world. @param {Id | null} id */
  #parentOf(id) {
    if (id === null) return this;
    let ancestor = this.#find(id);
    for (let count = 0; ancestor && count < MOST_ANCESTORS; count++) {
      if (ancestor.view.parent === null) return this.getGhost(id);
      ancestor = this.#find(ancestor.view.parent);
    }
    return null;
  }

  /** @param {Id} id */
  #find(id) {
    return this.#casts.find(({ ghosts }) => ghosts.has(id))?.ghosts.get(id);
  }

  /**
   * @param {import("../types.js").Event} event @param {Map<Id, {ghost: Ghost, cast: Cast}>} leaving
   * @param {(() => void)[]} notices
   */
  #announce(event, leaving, notices) {
    const ghostOf = (/** @type {Id | null} */ id) =>
      id === null ? undefined : (this.getGhost(id) ?? leaving.get(id)?.ghost.object);
    const ghosts = event.entities.map(ghostOf);
    const source = event.entities[0] ?? -1;
    const cast = this.#casts.find((cast) => cast.ghosts.has(source)) ?? leaving.get(source)?.cast;
    if (cast?.blueprint.events.includes(event.kind)) {
      notices.push(() => ghosts[0]?.dispatchEvent(/** @type {any} */ (decodeEvent(event, ghosts))));
    }
    notices.push(() => this.dispatchEvent({ type: "event", event, ghosts }));
  }

  /** @param {Error} error */
  #report(error) {
    console.error(`Kineo: ${error.message}`);
    this.dispatchEvent({ type: "error", error });
  }
}
