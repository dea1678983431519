import * as check from "../module.js";
import { EVENT_FIELDS, encodeEvent } from "./events.js";
import { Matrix4, Quaternion, Vector3 } from "three";
import { describeModels, fieldsOf, rigOf } from "./model.js";
import { misuse, wrongType } from "../errors.js";
import { Recorder } from "../recorder.js";
import { viewOf } from "./view.js";

/**
 * @typedef {import("three").Object3D} Object3D
 * @typedef {import("./model.js").Blueprint} Blueprint
 * @typedef {import("./view.js").View} View
 * @typedef {{blueprint: Blueprint, view: View, reference: WeakRef<Object3D>, listener: (event: any) => void}} Member
 */

const IDENTITY = new Matrix4();
const relative = new Matrix4();

/** @param {unknown} value @returns {value is Record<string, unknown>} */
const isTable = (value) => typeof value === "object" && !!value && !Array.isArray(value);

/** @param {unknown} base @param {unknown} overrides @returns {any} */
function merged(base, overrides) {
  if (!isTable(base) || !isTable(overrides)) return overrides ?? base;
  const keys = Object.keys({ ...base, ...overrides });
  return Object.fromEntries(keys.map((key) => [key, merged(base[key], overrides[key])]));
}

/** @param {Blueprint[]} blueprints */
function configOf(blueprints) {
  const track = (/** @type {Blueprint} */ blueprint) => ({
    sample_on: ["spawn", "despawn"],
    forward: blueprint.forward === "z" ? undefined : blueprint.forward,
    fields: fieldsOf(blueprint),
  });
  const rigged = blueprints.filter(({ bones }) => bones.length > 0);
  const kinds = blueprints.flatMap(({ events }) => events);
  return {
    up: "y",
    forward: "z",
    handedness: "right",
    recording: { codec: "balanced" },
    rigs: Object.fromEntries(rigged.map((blueprint) => [blueprint.name, rigOf(blueprint)])),
    tracks: Object.fromEntries(blueprints.map((blueprint) => [blueprint.name, track(blueprint)])),
    events: Object.fromEntries(kinds.map((kind) => [kind, { fields: EVENT_FIELDS }])),
  };
}

/** @param {unknown} object @returns {Object3D} */
function checkObject(object) {
  if (/** @type {any} */ (object)?.isObject3D) return /** @type {Object3D} */ (object);
  throw wrongType(`an Object3D is needed, not ${check.describe(object)}`);
}

/**
 * Gives a view an object's pose within an ancestor, or in the world.
 * @param {View} view @param {Object3D} object @param {Object3D | undefined} ancestor
 */
function readPose(view, object, ancestor) {
  const { parent } = object;
  const isDirect = parent === ancestor || (!ancestor && !parent?.parent && parent?.matrixWorld.equals(IDENTITY));
  if (isDirect && object.matrixAutoUpdate) {
    view.position.copy(object.position);
    view.quaternion.copy(object.quaternion);
    view.scale.copy(object.scale);
    return;
  }
  object.updateWorldMatrix(true, false);
  relative.copy(ancestor?.matrixWorld ?? IDENTITY);
  relative.invert().multiply(object.matrixWorld).decompose(view.position, view.quaternion, view.scale);
  // three.js gives a scale of 1 for a matrix that is scaled to nothing.
  if (relative.determinant() === 0) view.scale.setFromMatrixScale(relative);
}

/** Records three.js objects, and keeps a rolling window of the last seconds. */
export class SceneRecorder {
  /** The seconds that `update` has been given so far. */
  time = 0;
  /** Kineo's own recorder, for labels, metadata and chapters. An object's id there is its `id`. @readonly @type {Recorder} */
  recorder;
  #blueprints;
  /** @type {WeakMap<Object3D, Member>} */ #members = new WeakMap();
  /** An object that the game has dropped is forgotten. @type {Set<WeakRef<Object3D>>} */ #objects = new Set();
  /** What the game has asked for in this frame, which is sampled when it ends. @type {(() => void)[]} */ #requests =
    [];

  /**
   * @param {object} options
   * @param {import("./model.js").Models} options.models Each kind of thing that may be recorded, by its name.
   * @param {boolean} [options.keepAll] Keeps the whole recording for `finish`, and not only the rolling window.
   * @param {Record<string, unknown>} [options.config] Overrides keys of the config that follows from the models.
   */
  constructor({ models, keepAll = false, config = {}, ...rest }) {
    check.noMore(rest);
    if (!isTable(config)) throw wrongType(`\`config\` must be an object, not ${check.describe(config)}`);
    this.#blueprints = describeModels(models);
    this.recorder = new Recorder(merged(configOf([...this.#blueprints.values()]), config), { windowOnly: !keepAll });
    this.recorder.tick(0);
  }

  /** Records an object as one of the models, whenever it is in a scene. @param {Object3D} object @param {string} model */
  add(object, model) {
    const blueprint = this.#blueprints.get(model);
    if (!blueprint)
      throw misuse(`there is no model \`${model}\`; there are ${[...this.#blueprints.keys()].join(", ")}`);
    const view = viewOf(blueprint, checkObject(object));
    Object.assign(view, { position: new Vector3(), quaternion: new Quaternion(), scale: new Vector3() });
    this.remove(object);

    const listener = (/** @type {any} */ event) => {
      const { type } = event;
      const { entities, fields } = encodeEvent(object, event);
      this.#requests.push(() => this.recorder.event(type, entities, fields));
    };
    for (const type of blueprint.events) /** @type {any} */ (object).addEventListener(type, listener);
    const reference = new WeakRef(object);
    this.#members.set(object, { blueprint, view, reference, listener });
    this.#objects.add(reference);
    return this;
  }

  /** Stops recording an object that stays in the scene. @param {Object3D} object */
  remove(object) {
    const member = this.#members.get(object);
    if (!member) return this;
    for (const type of member.blueprint.events) /** @type {any} */ (object).removeEventListener(type, member.listener);
    this.#objects.delete(member.reference);
    this.#members.delete(object);
    return this;
  }

  /** Says that an object has teleported in this frame, so that its ghost jumps and does not glide. @param {Object3D} object */
  cut(object) {
    const { id } = checkObject(object);
    this.#requests.push(() => this.recorder.cut(id));
  }

  /** Takes a sample. Call it in each frame, once everything has moved. @param {number} delta Seconds since the last call. */
  update(delta) {
    const time = this.time + check.number("a length of time", delta);
    this.recorder.tick(time);
    this.time = time;

    /** @type {Map<string, [number, View][]>} */
    const rows = new Map([...this.#blueprints.keys()].map((name) => [name, []]));
    for (const reference of this.#objects) {
      const object = reference.deref();
      const member = object && this.#members.get(object);
      if (!member) this.#objects.delete(reference);
      else if (this.#read(object, member.view)) rows.get(member.blueprint.name)?.push([object.id, member.view]);
    }
    for (const [track, entities] of rows) this.recorder.record(track, entities);
    this.#serveRequests();
    if (delta === 0) this.recorder.completeClips();
  }

  #serveRequests() {
    while (this.#requests.length > 0) this.#requests.shift()?.();
  }

  /** Brings a view up to date, and returns whether its object is in a scene. @param {Object3D} object @param {View} view */
  #read(object, view) {
    let top = object;
    let ancestor;
    let { visible } = object;
    while (top.parent) {
      top = top.parent;
      if (!ancestor && this.#members.has(top)) ancestor = top;
      // An ancestor that has no ghost may be what hides it.
      if (!ancestor) visible &&= top.visible;
    }
    if (!("isScene" in top)) return false;
    readPose(view, object, ancestor);
    view.visible = visible;
    view.parent = ancestor?.id ?? null;
    return true;
  }

  /** The latest seconds, up to the `update` before the last. To show what has only just happened, use `clip`. @param {number} seconds */
  last(seconds) {
    return this.recorder.last(seconds);
  }

  /**
   * The seconds before and after this frame. It comes once the recording has passed them or has finished, or at
   * `update(0)`, which is how a game says that it has paused.
   * @param {number} before @param {number} [after] @returns {Promise<import("../replay.js").Replay>}
   */
  clip(before, after = 0) {
    return new Promise((resolve, reject) => {
      this.#requests.push(() => {
        try {
          resolve(this.recorder.clip(before, after));
        } catch (error) {
          reject(error);
        }
      });
    });
  }

  /** Ends the recording, and gives the file; without `keepAll`, no bytes. */
  finish() {
    this.#serveRequests();
    for (const object of [...this.#objects].map((reference) => reference.deref())) if (object) this.remove(object);
    return this.recorder.finish();
  }
}
