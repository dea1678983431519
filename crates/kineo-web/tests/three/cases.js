// These run in Chromium. Each throws if it fails.

import * as THREE from "three";
import { Recorder, Replay, init } from "kineo";
import { ScenePlayer, SceneRecorder } from "kineo/three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { models as exampleModels } from "/three/models.js";

await init();
const TICK = 0.02;
const TELEPORT = 50;
/** Errors that the adapter has logged. */
const logged = [];
console.error = (message) => logged.push(message);

function same(found, expected, place = "") {
  const [left, right] = [found, expected].map((value) => JSON.stringify(value));
  if (left !== right) throw new Error(`${place}: ${left} is not ${right}`);
}

function near(found, expected, tolerance, place) {
  const [left, right] = [found, expected].map((value) => value.toArray?.() ?? [value].flat());
  const error = found.isQuaternion
    ? THREE.MathUtils.radToDeg(found.angleTo(expected))
    : Math.max(...left.map((number, index) => Math.abs(number - right[index])));
  if (!(error <= tolerance + 1e-5)) throw new Error(`${place}: ${left} is ${error} from ${right}`);
}

function throwsWith(text, work) {
  let message = "nothing was thrown";
  try {
    work();
  } catch (error) {
    message = error.message;
  }
  same(message.includes(text), true, message);
}

function makeModels() {
  const soldier = clone(exampleModels.runner);
  soldier.material = soldier.material.clone();
  soldier.userData = { health: 100, bag: null, secret: 7 };
  soldier.morphTargetInfluences = [0, 0];
  soldier.add(Object.assign(new THREE.Group(), { name: "Turret" }));
  const properties = ["userData.health", "userData.bag", "material.color", "Turret.rotation", "morphTargetInfluences"];
  return {
    soldier: {
      object: soldier,
      properties: [...properties, { path: "Turret.position", tolerance: 0.1 }],
      events: ["hurt"],
    },
    crate: new THREE.Mesh(new THREE.BoxGeometry()),
    eye: new THREE.PerspectiveCamera(),
  };
}

function stateOf(object) {
  object.updateWorldMatrix(true, false);
  object.updateMatrixWorld(true);
  const world = { position: new THREE.Vector3(), quaternion: new THREE.Quaternion(), scale: new THREE.Vector3() };
  object.matrixWorld.decompose(world.position, world.quaternion, world.scale);
  if (!object.isSkinnedMesh) return { ...world, exact: object.visible };
  const turret = object.getObjectByName("Turret");
  return {
    ...world,
    exact: structuredClone([object.visible, object.userData.bag]),
    turns: [...object.skeleton.bones, turret].map((part) => part.quaternion.clone()),
    hip: object.skeleton.bones[0].position.clone(),
    vertex: object.localToWorld(object.getVertexPosition(0, new THREE.Vector3())),
    numbers: [object.userData.health, ...object.morphTargetInfluences],
    colour: object.material.color.clone(),
  };
}

function compare(ghost, { state, isChild }, place) {
  const found = stateOf(ghost);
  // A child's error in the world adds its parent's.
  near(found.position, state.position, isChild ? 0.04 : 0.01, place);
  near(found.quaternion, state.quaternion, isChild ? 1 : 0.5, place);
  near(found.scale, state.scale, isChild ? 0.002 : 0.001, place);
  same(found.exact, state.exact, place);
  if (!state.turns) return;
  state.turns.forEach((turn, index) => near(found.turns[index], turn, 0.5, `${place}, turn ${index}`));
  near(found.hip, state.hip, 0.001, place);
  near(found.vertex, state.vertex, 0.05, `${place}, skin`);
  near(found.numbers, state.numbers, 0.01, place);
  near(found.colour, state.colour, 0.001, place);
}

function moveSoldier(soldier, tick) {
  soldier.position.x += 0.1;
  soldier.rotation.y = tick / 10;
  soldier.skeleton.bones[0].position.y = Math.sin(tick / 4);
  soldier.skeleton.bones[1].rotation.set(tick / 8, 0, 1);
  soldier.getObjectByName("Turret").rotation.y = tick / 3;
  soldier.material.color.setRGB(tick / 100, 0.5, 0);
  soldier.morphTargetInfluences[1] = tick / 100;
  Object.assign(soldier.userData, { health: 100 - tick / 3, bag: ["Zoë", { coins: tick >> 4 }] });
}

/** Bodies bounce, a soldier moves, and things spawn, teleport, change hands and dispatch events. */
function playMatch(models) {
  const recorder = new SceneRecorder({ models, keepAll: true });
  const arena = new THREE.Group();
  arena.position.x = 30;
  arena.rotation.y = 1;
  const scene = new THREE.Scene().add(arena);
  const objects = [];
  const spawn = (model, parent) => {
    const object = clone(models[model].object ?? models[model]);
    objects.push(object);
    parent.add(object);
    recorder.add(object, model);
    return object;
  };
  const soldier = spawn("soldier", scene);
  soldier.material = soldier.material.clone();
  const crates = [spawn("crate", arena), spawn("crate", scene)];
  const eye = spawn("eye", soldier.skeleton.bones[1]);

  const history = [];
  for (let tick = 0; tick < 100; tick++) {
    moveSoldier(soldier, tick);
    crates.forEach((crate, index) => crate.rotateX(0.1).position.set(index, Math.abs(Math.sin(tick / 9)), tick / 20));
    if (tick === 20) crates.push(spawn("crate", arena));
    if (tick === 30) crates[1].removeFromParent();
    if (tick === 40) scene.add(crates[1]);
    if (tick === TELEPORT) recorder.cut(soldier.translateZ(0.4));
    if (tick === 60) crates[0].add(eye.translateY(1));
    if (tick === 70)
      soldier.dispatchEvent({ type: "hurt", by: crates[0], amount: 2.5, at: new THREE.Vector3(1, 2, 3) });
    if (tick === 80) Object.assign(crates[2], { visible: false }).scale.set(1, 2, 3);
    recorder.update(TICK);
    const live = objects.filter((object) => object.parent);
    history.push(new Map(live.map((object) => [object.id, { state: stateOf(object), isChild: object === eye }])));
  }
  return { file: recorder.finish(), history, soldier, crates, scene };
}

export function every_ghost_is_within_tolerance_at_every_tick() {
  const models = makeModels();
  const { file, history, soldier } = playMatch(models);
  const player = new ScenePlayer(new Replay(file), { models });
  let count = 0;
  player.addEventListener("spawn", () => count++);
  player.addEventListener("despawn", () => count--);
  for (const tick of [...history.keys(), 90, 3, 61, 35, 59, 0]) {
    player.player.seek((tick + 1) * TICK);
    player.update(0);
    same(count, history[tick].size, `tick ${tick}`);
    for (const [id, expected] of history[tick]) compare(player.getGhost(id), expected, `tick ${tick}, id ${id}`);
  }
  player.player.seek((TELEPORT + 0.5) * TICK);
  player.update(0);
  compare(player.getGhost(soldier.id), history[TELEPORT - 1].get(soldier.id), "teleport");
  same(logged, []);
}

export function events_fire_again_once_and_the_live_scene_is_undisturbed() {
  const models = makeModels();
  const { file, soldier, crates, scene } = playMatch(models);
  const everything = () => JSON.stringify([scene, models.soldier.object]);
  const before = everything();
  const heard = [];
  soldier.addEventListener("hurt", () => heard.push("the live soldier"));

  const player = new ScenePlayer(new Replay(file), { models });
  player.addEventListener("spawn", ({ ghost }) => {
    ghost.addEventListener("hurt", ({ by, amount, at }) =>
      heard.push([by === player.getGhost(crates[0].id), amount, at]),
    );
  });
  player.addEventListener("event", ({ event, ghosts }) => heard.push([event.kind, ghosts.length]));
  player.addEventListener("finished", () => heard.push("finished"));
  scene.add(player);
  for (let step = 0; step < 100; step++) player.update(0.033);
  same(heard, [[true, 2.5, { x: 1, y: 2, z: 3 }], ["hurt", 2], "finished"]);

  let freed = 0;
  player.getGhost(soldier.id).material.addEventListener("dispose", () => freed++);
  player.dispose();
  player.update(1);
  same([freed, everything() === before], [1, true]);
}

export function what_has_no_model_is_refused() {
  const models = makeModels();
  const replay = new Replay(playMatch(models).file);
  const { crate, ...others } = models;
  throwsWith('needs the model "crate", which is not among `models`', () => new ScenePlayer(replay, { models: others }));
  new ScenePlayer(replay, { models: others, tracks: { crate: null } }).update(1);

  const fish = new Replay(new Recorder("tracks.fish.fields.x.kind = 'int'").finish());
  throwsWith(`none of the replay's tracks ["fish"] has a model`, () => new ScenePlayer(fish, { models }));
  throwsWith("has no such property", () => new SceneRecorder({ models: { a: { object: crate, properties: ["hp"] } } }));
  throwsWith("lacks the bone `Hip`", () => new SceneRecorder({ models }).add(crate, "soldier"));
  throwsWith("there is no model `box`", () => new SceneRecorder({ models }).add(crate, "box"));
  same(logged, []);
}

export function damage_is_reported_and_what_is_left_plays() {
  const models = makeModels();
  const { file, soldier } = playMatch(models);
  let reports = 0;
  for (let place = 0; place < file.length; place += 23) {
    for (const damaged of [file.with(place, file[place] ^ 0x55), file.slice(0, place)]) {
      let player;
      try {
        player = new ScenePlayer(new Replay(damaged), { models });
      } catch (error) {
        same(["unreadable", "newer", "usage"].includes(error.code), true, error.stack);
        continue;
      }
      for (const delta of [0, 1, 1]) player.update(delta);
      same(logged.length > 0 || player.getGhost(soldier.id).position.x > 9, true, `a silent loss at ${place}`);
      reports += logged.splice(0).filter((message) => message.includes("the replay is damaged")).length;
    }
  }
  same(reports > 100, true, `${reports} reports`);
}

function forge(fields, entities) {
  const pose = { position: { kind: "vec3" }, quaternion: { kind: "rotation" }, scale: { kind: "vec3" } };
  const all = { ...pose, visible: { kind: "bool" }, parent: { kind: "entity", role: "parent" }, ...fields };
  const recorder = new Recorder({ tracks: { soldier: { fields: all } } });
  const usual = { position: [1, 2, 3], quaternion: [0, 0, 0, 1], scale: null, visible: true, parent: null };
  recorder.tick(0);
  recorder.record(
    "soldier",
    entities.map((entity) => ({ ...usual, ...entity })),
  );
  return new Replay(recorder.finish());
}

export function a_stranger_sets_only_what_is_listed_and_builds_no_circle() {
  const models = makeModels();
  const fields = {
    "userData.health": { kind: "text" },
    "userData.secret": { kind: "float" },
    "material.opacity": { kind: "float" },
    "constructor.prototype.polluted": { kind: "bool" },
  };
  const values = {
    userData: { health: "", secret: 0 },
    material: { opacity: 0 },
    constructor: { prototype: { polluted: true } },
  };
  let player = new ScenePlayer(forge(fields, [{ id: 1, ...values }]), { models });
  player.update(0);
  const ghost = player.getGhost(1);
  same(
    [ghost.userData, ghost.material.opacity, ghost.polluted, ghost.scale.x],
    [models.soldier.object.userData, 1, null, 1],
  );

  const chain = Array.from({ length: 1000 }, (_, id) => ({ id, parent: id === 0 ? null : id - 1 }));
  const lost = [
    [2001, 2002],
    [2002, 2001],
    [2003, 2003],
    [2004, 9999],
  ].map(([id, parent]) => ({ id, parent }));
  const crowd = forge({}, [...chain, ...lost]);
  player = new ScenePlayer(crowd, { models: { soldier: new THREE.Group() } });
  player.update(0);
  let shown = 0;
  player.traverse(() => shown++);
  same(shown, 34);
  const reversed = chain.map(({ id }) => ({ id, parent: id === 999 ? null : id + 1 }));
  player = new ScenePlayer(forge({}, reversed), { models: { soldier: new THREE.Group() } });
  player.update(0);
  same(player.getObjectsByProperty("isGroup", true).length, 34);

  player = new ScenePlayer(crowd, { models, maxGhosts: 10 });
  player.update(0);
  same(
    [player.children.length, logged.splice(0)],
    [0, ["Kineo: the replay has over 10 entities at once; raise `maxGhosts`"]],
  );
}

/** With z up, entity 7 is at (100, 200, 300) and faces +y. */
export function another_engines_trace_stands_up_and_faces_the_way_it_did(bytes) {
  for (const [model, nose] of [
    ["soldier", 1],
    ["eye", -1],
  ]) {
    const tracks = { walkers: { model, unit: 0.01 } };
    const player = new ScenePlayer(new Replay(bytes), { models: makeModels(), tracks });
    player.update(0);
    const ghost = player.getGhost(7);
    near(ghost.position, [1, 3, -2], 0, model);
    near(new THREE.Vector3(0, 0, nose).applyQuaternion(ghost.quaternion), [0, 0, -1], 0, model);
  }
}

export function a_packed_trace_plays(bytes) {
  const replay = new Replay(bytes);
  const player = new ScenePlayer(replay, { models: makeModels(), tracks: { [replay.schema.tracks[0].name]: "crate" } });
  const places = new Set();
  for (let step = 0; step < 50; step++) {
    player.update((replay.end - replay.start) / 50);
    for (const ghost of player.children) places.add(String(ghost.position.toArray()));
  }
  same([places.size > 25, logged], [true, []]);
}

export function a_file_for_the_viewer() {
  const models = makeModels();
  const recorder = new SceneRecorder({ models, keepAll: true });
  const scene = new THREE.Scene();
  for (const model of ["crate", "eye"]) {
    const object = models[model].clone();
    scene.add(object);
    object.position.y = 5;
    object.lookAt(1, 5, 0);
    recorder.add(object, model);
  }
  recorder.update(TICK);
  return recorder.finish();
}

/** Runs the manual's killcam in a game that has what it assumes. */
export async function the_manuals_killcam_plays(sample) {
  const scene = new THREE.Scene();
  const soldierModel = exampleModels.runner;
  const soldier = clone(soldierModel);
  scene.add(soldier);
  Object.assign(globalThis, { scene, soldierModel, soldier });
  const source = new Blob([sample, "export { onDeath, eachFrame };"], { type: "text/javascript" });
  const { onDeath, eachFrame } = await import(URL.createObjectURL(source));

  const places = [];
  for (let tick = 1; tick <= 500; tick++) {
    soldier.position.x = tick * TICK;
    if (tick === 250) onDeath(soldier.removeFromParent());
    eachFrame(TICK);
    await new Promise((resolve) => setTimeout(resolve));
    if (tick === 325) places.push(Math.round(scene.children[0].children[0].position.x));
  }
  same([places, scene.children.length], [[3], 0]);
}

function makeTank(boneNames) {
  const paint = new THREE.MeshBasicMaterial();
  const part = (name) => Object.assign(new THREE.Mesh(new THREE.BoxGeometry(), paint), { name });
  const sight = Object.assign(new THREE.PerspectiveCamera(), { name: "Sight" });
  const bones = boneNames.map((name) => Object.assign(new THREE.Bone(), { name }));
  const tank = new THREE.Group().add(part("Hull"), part("Turret"), sight, ...bones);
  tank.userData = { stats: { tint: new THREE.Color() }, tank };
  return { object: tank, properties: ["Hull.material.color", "Sight.fov", "userData.stats.tint"], events: ["hit"] };
}

export async function a_real_games_objects_come_back_during_a_pause() {
  const recorder = new SceneRecorder({ models: { tank: makeTank(["Left", "Right"]) } });
  const live = makeTank(["Left", "Right"]).object;
  new THREE.Scene().add(Object.assign(new THREE.Group(), { visible: false }).add(live));
  recorder.add(live, "tank");
  live.getObjectByName("Hull").material.color.set(0xff0000);
  live.getObjectByName("Sight").fov = 20;
  live.getObjectByName("Left").position.x = 3;
  live.userData.stats.tint.set(0x00ff00);
  for (let tick = 0; tick < 3; tick++) recorder.update(TICK);
  const shell = { id: 2n ** 60n, object: live };
  live.dispatchEvent({ type: "hit", shell: Object.assign(shell, { itself: shell }) });
  const clip = recorder.clip(1, 5);
  recorder.update(0);

  // The model has been exported again since, with other bones.
  const tank = makeTank(["Middle", "Right", "Left"]);
  const player = new ScenePlayer(await clip, { models: { tank } });
  const shells = [];
  player.addEventListener("spawn", ({ ghost }) => ghost.addEventListener("hit", (event) => shells.push(event.shell)));
  player.update(1);
  const ghost = player.getGhost(live.id);
  const part = (name) => ghost.getObjectByName(name);
  same([ghost.visible, part("Turret").material.color, ghost.userData.stats.tint], [false, 0xff0000, 0x00ff00]);
  same([tank.object.children[0].material.color, tank.object.userData.stats.tint], [0xffffff, 0xffffff]);
  near([part("Left").position.x, part("Right").position.x], [3, 0], 0.001, "bones");
  near(part("Sight").projectionMatrix, new THREE.PerspectiveCamera(20).projectionMatrix, 0.01, "zoom");
  same([shells[0].id === 2n ** 60n, shells[0].object, shells[0].itself, logged], [true, null, null, []]);
  player.updateMatrixWorld();
  same(new THREE.Raycaster(new THREE.Vector3(0, 0, 5)).intersectObject(player).length, 0);
}

/** Runs the manual's model and best run, in a game that has what they assume. */
export async function the_manuals_other_samples_run([model, bestRun]) {
  const scene = new THREE.Scene();
  const tankModel = makeTank([]).object;
  tankModel.userData = { health: 1 };
  const load = (text) => import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
  Object.assign(globalThis, { tankModel });
  const { models } = await load(`${model} export { models };`);
  const recorder = new SceneRecorder({ models });
  const car = tankModel.clone();
  recorder.add(car, "tank");
  scene.add(car);
  for (let tick = 0; tick < 50; tick++) recorder.update(TICK);

  Object.assign(globalThis, { scene, models, recorder, car, ScenePlayer, seeThrough: new THREE.MeshBasicMaterial() });
  const { keepRun, loadGhost } = await load(`${bestRun} export { keepRun, loadGhost };`);
  same(await loadGhost(), undefined);
  await keepRun(1);
  const ghost = await loadGhost();
  ghost.update(0);
  same([ghost.children.length, logged], [1, []]);
}
