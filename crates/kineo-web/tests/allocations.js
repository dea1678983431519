// Prints how many bytes of the JavaScript heap one frame of playback takes, once the engine has optimised it.
// `apply.test.js` runs this with a young generation so large that nothing is collected meanwhile.

import { Mesh, Quaternion, Vector3 } from "three";
import { GCProfiler, getHeapStatistics } from "node:v8";
import assert from "node:assert/strict";
import { kineo } from "./installed.js";
import { replayOf } from "./support.js";

const ENTITIES = 20;
const BONES = 4;
const RATE = 20;
const SECONDS = 60;
const FRAME_SECONDS = 1 / 200;
const WARM_UP_FRAMES = 6000;
const BATCHES = 7;
const BATCH_FRAMES = 200;

const CONFIG = `
  [tracks.t.fields]
  position = { kind = "vec3", tolerance = 0.01 }
  quaternion = { kind = "rotation", tolerance = 0.5 }
  visible = { kind = "bool" }
  "material.color" = { kind = "colour", tolerance = 0.001 }
  "material.opacity" = { kind = "float", tolerance = 0.001 }
  "userData.health" = { kind = "float", tolerance = 0.01 }
  "userData.ammo" = { kind = "int" }
  "userData.target" = { kind = "entity" }
  "userData.name" = { kind = "text" }
  "userData.items" = { kind = "any" }
  "userData.bones" = { kind = "rotation", count = ${BONES}, tolerance = 0.5 }
  "userData.weights" = { kind = "float", count = ${BONES}, tolerance = 0.01 }
  [tracks.match]
  global = true
  fields.clock = { kind = "float", tolerance = 0.01 }`;

function newMeshes() {
  const newMesh = () => {
    const bones = Array.from({ length: BONES }, () => new Quaternion());
    const weights = new Float32Array(BONES);
    const userData = { health: 0.5, ammo: 0, target: null, name: "", items: [], bones, weights };
    return Object.assign(new Mesh(), { userData });
  };
  return new Map(Array.from({ length: ENTITIES }, (_, id) => [id, newMesh()]));
}

const meshes = newMeshes();
const axis = new Vector3(0, 1, 0);
const recordTick = (recorder, tick) => {
  for (const [id, { position, quaternion, material, userData }] of meshes) {
    const wave = Math.sin(id + tick / RATE);
    position.set(wave, id, tick / RATE);
    for (const rotation of [quaternion, ...userData.bones]) rotation.setFromAxisAngle(axis, wave);
    material.color.setRGB(wave ** 2, 0, 1);
    material.opacity = wave ** 2;
    userData.weights.fill(wave);
    Object.assign(userData, { health: 50 * wave, ammo: tick, target: tick % 2 ? id : null, items: ["axe", id] });
    userData.name = tick % 2 ? "Zoë" : "Ada";
  }
  recorder.record("t", meshes);
  recorder.recordGlobal("match", { clock: tick / RATE });
};
const replay = replayOf(CONFIG, SECONDS * RATE, recordTick, RATE);

/** The median leaves out a batch in which the engine compiles something. */
function measure(playFrame) {
  const play = (frames) => {
    for (let frame = 0; frame < frames; frame++) playFrame();
  };
  play(WARM_UP_FRAMES);
  const batches = Array.from({ length: BATCHES }, () => growthIn(() => play(BATCH_FRAMES)));
  const median = (key) => batches.map((batch) => batch[key]).sort((a, b) => a - b)[BATCHES >> 1];
  // Asking for the statistics allocates too.
  const overhead = growthIn(() => {}).heap;
  return { bytesPerFrame: (median("heap") - overhead) / BATCH_FRAMES, moduleGrowth: median("external") };
}

function growthIn(work) {
  globalThis.gc({ type: "minor" });
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics();
  work();
  const after = getHeapStatistics();
  assert.equal(profiler.stop().statistics.length, 0, "a collection would hide what was allocated");
  return {
    heap: after.used_heap_size - before.used_heap_size,
    external: after.external_memory - before.external_memory,
  };
}

const [ghosts, match, first, second] = [
  newMeshes(),
  { clock: 0.5 },
  new kineo.Player(replay),
  new kineo.Player(replay),
];
const step = first.advance(0);
const apply = measure(() => {
  first.advance(FRAME_SECONDS, step);
  first.apply("t", ghosts);
  first.applyGlobal("match", match);
});
assert.ok(Math.abs(ghosts.get(1).position.z - first.time) <= 0.02 && first.time > SECONDS / 2 && !step.ended);
const entities = measure(() => [second.advance(FRAME_SECONDS), second.entities("t"), second.global("match")]);
console.log(JSON.stringify({ apply, entities }));
