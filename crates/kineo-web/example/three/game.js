// The game. All that it knows of Kineo is to pass on what it spawns.

import { GOAL, models } from "./models.js";
import { Group, Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";

/** @typedef {import("three").Object3D} Object3D */

const START = new Vector3(-10, 0, 0);
const TURRETS = [new Vector3(-1, 0, -6), new Vector3(4, 0, 6)];
const CORNER = new Vector3(12.5, 0, 7.5);
const RUNNER_SPEED = 6;
const SHOT_SPEED = 8;
const SHOT_RANGE = 16;
const RELOAD_SECONDS = 1.1;
const HIT_DISTANCE = 0.55;
const GOAL_DISTANCE = 1.2;
const SWAY = { radians: 0.35, perSecond: 12 };

export class Game extends Group {
  /** For how long the runner has been running. */
  seconds = 0;
  #onSpawn;
  #turrets;
  /** Each shot, with the turret that fired it. @type {Map<Object3D, Object3D>} */ #shots = new Map();
  #reload = RELOAD_SECONDS;

  /** @param {(object: Object3D, model: string) => void} onSpawn */
  constructor(onSpawn) {
    super();
    this.#onSpawn = onSpawn;
    this.#turrets = TURRETS.map((place) => this.#spawn("turret", place));
    this.runner = this.#spawn("runner", START);
  }

  /** @param {keyof typeof models} model @param {Vector3} place */
  #spawn(model, place) {
    const object = clone(models[model]);
    object.position.copy(place);
    this.add(object);
    this.#onSpawn(object, model);
    return object;
  }

  restart() {
    this.remove(this.runner);
    this.runner = this.#spawn("runner", START);
    this.seconds = 0;
  }

  /** Returns how the run has ended, if it has. @param {number} delta @param {Vector3} input @returns {{killer?: Object3D} | undefined} */
  step(delta, input) {
    this.seconds += delta;
    this.#run(delta, input);
    this.#shoot(delta);
    for (const [shot, killer] of this.#shots) {
      shot.translateZ(SHOT_SPEED * delta);
      const hasHit = shot.position.distanceTo(this.runner.position) < HIT_DISTANCE;
      if (hasHit || shot.position.length() > SHOT_RANGE) {
        this.#shots.delete(shot);
        this.remove(shot);
      }
      if (hasHit) return { killer };
    }
    return this.runner.position.distanceTo(GOAL) < GOAL_DISTANCE ? {} : undefined;
  }

  /** @param {number} delta @param {Vector3} input */
  #run(delta, input) {
    if (input.lengthSq() === 0) return;
    const { runner } = this;
    runner.rotation.y = Math.atan2(input.x, input.z);
    runner.translateZ(RUNNER_SPEED * delta).position.clamp(CORNER.clone().negate(), CORNER);
    runner
      .getObjectByName("Spine")
      ?.rotation.set(SWAY.radians, 0, SWAY.radians * Math.sin(SWAY.perSecond * this.seconds));
  }

  /** @param {number} delta */
  #shoot(delta) {
    for (const turret of this.#turrets) turret.lookAt(this.runner.position);
    this.#reload -= delta;
    if (this.#reload > 0) return;
    this.#reload += RELOAD_SECONDS;
    for (const turret of this.#turrets) {
      const shot = this.#spawn("shot", turret.position);
      shot.quaternion.copy(turret.quaternion);
      this.#shots.set(shot, turret);
    }
  }
}
