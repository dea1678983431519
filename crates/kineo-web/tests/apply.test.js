// Writing playback into the game's own objects, three.js ones included.

import * as THREE from "three";
import { assertNear, replayOf, series, track, valuesIn } from "./support.js";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { kineo } from "./installed.js";
import { test } from "node:test";

const { Player, Recorder, Replay, inferConfig } = kineo;
const UP = new THREE.Vector3(0, 1, 0);

/** Returns a function that writes entity 1 at a time into `target`. */
function applying(replay, target, fields) {
  const player = new Player(replay);
  return (time) => {
    player.seek(time);
    player.apply("t", new Map([[1, target]]), fields);
    return target;
  };
}

test("a three.js mesh is recorded as it is, and played into another", () => {
  const config = track(`
    position.kind = "vec3"
    quaternion.kind = "rotation"
    visible.kind = "bool"
    "material.color".kind = "colour"
    "material.opacity".kind = "float"
    "userData.aim".kind = "vec2"
    "userData.plane".kind = "vec4"`);
  const newMesh = () =>
    Object.assign(new THREE.Mesh(), { userData: { aim: new THREE.Vector2(), plane: new THREE.Vector4() } });
  const [mesh, ghost] = [newMesh(), newMesh()];
  const replay = replayOf(config, 2, (recorder, tick) => {
    mesh.position.set(tick, 2, 3);
    mesh.rotation.y = tick;
    mesh.visible = false;
    mesh.material.color.setRGB(tick, 0, 0.25);
    mesh.material.opacity = tick;
    mesh.userData.aim.set(4, 5);
    mesh.userData.plane.set(6, 7, 8, 9);
    recorder.record("t", [mesh]);
  });
  assert.deepEqual(valuesIn(replay)[0].material, { color: [0, 0, 0.25, 1], opacity: 0 });

  const { color } = ghost.material;
  const player = new Player(replay);
  player.seek(0.5);
  player.apply("t", new Map([[mesh.id, ghost]]));
  assert.deepEqual([ghost.position, ghost.visible], [new THREE.Vector3(0.5, 2, 3), false]);
  assert.deepEqual([color, ghost.material.opacity], [new THREE.Color().setRGB(0.5, 0, 0.25), 0.5]);
  assert.deepEqual(ghost.userData, mesh.userData);
  // Only the quaternion's change callback sets these.
  assertNear(ghost.rotation.toArray().slice(0, 3), [0, 0.5, 0], 1e-9);
});

test("a quaternion hears of each change once", () => {
  const quaternion = new THREE.Quaternion();
  const heard = [];
  quaternion._onChange(() => heard.push(quaternion.toArray()));
  applying(series(track(`quaternion.kind = "rotation"`), [{ quaternion: [0, 1, 0, 0] }]), { quaternion })(0);
  assert.deepEqual(heard, [[0, 1, 0, 0]]);
});

test("the `rotation` of an Object3D and the bones of a skeleton stand for their quaternions", () => {
  const config = track(`rotation.kind = "rotation"\n"skeleton.bones" = { kind = "rotation", count = 2 }`);
  const newFigure = () => {
    const figure = new THREE.SkinnedMesh();
    figure.bind(new THREE.Skeleton([new THREE.Bone(), new THREE.Bone()]));
    return figure;
  };
  const figure = newFigure();
  figure.rotation.y = 1;
  figure.skeleton.bones[1].rotation.x = 0.5;
  const ghost = applying(series(config, [figure]), newFigure())(0);
  assertNear(
    [ghost.rotation.y, ghost.skeleton.bones[1].rotation.x, ghost.skeleton.bones[0].rotation.x],
    [1, 0.5, 0],
    1e-9,
  );
});

test("a child plays in the world where three.js had it, and the ghost keeps its own parent", () => {
  const [scene, car, driver, ghost] = [new THREE.Scene(), ...[1, 2, 3].map(() => new THREE.Object3D())];
  scene.add(car.add(driver), ghost);
  car.position.set(10, 0, 0);
  car.quaternion.setFromAxisAngle(UP, 1);
  car.scale.setScalar(2);
  driver.position.set(1, 0.5, 0);
  const config = inferConfig({ tracks: { t: [car, driver] } });
  const player = new Player(replayOf(config, 1, (recorder) => recorder.record("t", [car, driver])));
  assert.deepEqual(
    player.entities("t").map(({ value }) => value.parent),
    [null, car.id],
  );

  player.space = "world";
  player.apply("t", (id) => (id === driver.id ? ghost : undefined));
  // Half a degree at a distance of 2.2 is 0.02, and each position may add 0.01, the driver's doubled.
  assertNear(ghost.position, driver.getWorldPosition(new THREE.Vector3()).toArray(), 0.05);
  assert.equal(ghost.parent, scene);
});

test("an empty object gets what `entities` gives, at each time and in any order", () => {
  const config = track(`
    "body.at".kind = "vec3"
    "body.wheels.0".kind = "float"
    "body.wheels.1".kind = "int"
    route = { kind = "vec2", count = 2 }
    laps = { kind = "float", count = 3 }
    foes = { kind = "entity", count = 2 }
    name.kind = "text"
    input.kind = "bytes"
    state.kind = "any"`);
  const body = { at: [1, 2, 3], wheels: [0.5, 2n ** 62n] };
  const values = [
    { body, route: [[1, 2]], laps: [1.5, 2, 3], foes: [1, 2], name: "Zoë", input: Uint8Array.of(1), state: { a: 1 } },
    { body: null, route: [null, [3, 4]], laps: [], foes: [null], name: "", input: Uint8Array.of(2), state: "idle" },
    { body: { at: null, wheels: null }, route: [], laps: null, foes: [], name: null, input: null, state: null },
    { body, route: null, laps: [null, 4], foes: null, name: "Ada", input: Uint8Array.of(), state: { a: 2 } },
  ];
  const at = applying(series(config, values), {});
  for (const from of values.keys()) {
    for (const to of values.keys()) {
      at(from);
      assert.deepEqual(at(to), values[to], `from ${from} to ${to}`);
    }
  }
});

test("the game's object comes back after a `null`, and a read-only one is left alone", () => {
  const replay = series(track(`position.kind = "vec3"`), [{ position: null }, { position: [1, 2, 3] }]);
  const position = new THREE.Vector3();
  const at = applying(replay, { position });
  assert.equal(at(0).position, null);
  assert.equal(at(1).position, position);
  assert.deepEqual(position.toArray(), [1, 2, 3]);
  assert.deepEqual(applying(replay, new THREE.Object3D())(0).position.toArray(), [0, 0, 0]);
});

test("typed arrays are filled in place", () => {
  const config = track(`
    route = { kind = "vec2", count = 2 }
    ids = { kind = "entity", count = 2 }
    keys = { kind = "bool", count = 2 }
    tint.kind = "colour"`);
  const replay = series(config, [{ route: [[1, 2]], ids: [5, 2n ** 63n], keys: [true, false], tint: [1, 0.2, 0] }]);
  const target = () => ({
    route: new Float32Array(4),
    ids: new BigUint64Array(2),
    keys: new Uint8Array(2),
    tint: new Uint8Array(3),
  });
  assert.deepEqual(applying(replay, target())(0), {
    route: Float32Array.of(1, 2, NaN, NaN),
    ids: BigUint64Array.of(5n, 2n ** 63n),
    keys: Uint8Array.of(1, 0),
    tint: Uint8Array.of(255, 51, 0),
  });
  assert.throws(() => applying(replay, { ...target(), route: new Float32Array(1) })(0), {
    code: "value",
    message: "track `t`, entity 1: field `route`: it needs room for 2 numbers, but the typed array there has 1",
  });
  assert.throws(() => applying(replay, { ...target(), tint: new THREE.Vector3() })(0), /`tint`.*or have r, g, b/);
});

test("an `any` is replaced only when it changes, and no two entities share one", () => {
  const replay = replayOf(track(`items.kind = "any"`), 3, (recorder, tick) => {
    const items = tick < 2 ? ["axe"] : [];
    recorder.record(
      "t",
      [1, 2].map((id) => [id, { items }]),
    );
  });
  const [player, objects] = [new Player(replay), new Map([1, 2].map((id) => [id, {}]))];
  const [first, second, third] = [0, 1, 2].map((time) => {
    player.seek(time);
    player.apply("t", objects);
    return [objects.get(1).items, objects.get(2).items];
  });
  assert.equal(first[0], second[0]);
  assert.notEqual(first[0], first[1]);
  assert.deepEqual([...second, ...third], [["axe"], ["axe"], [], []]);
});

test("only the listed fields are written, and a file cannot reach a prototype", () => {
  const value = JSON.parse(`{ "x": 1, "y": 2, "__proto__": { "polluted": 3 } }`);
  const replay = series(track(`x.kind = "int"\ny.kind = "int"\n"__proto__.polluted".kind = "int"`), [value]);
  assert.deepEqual(applying(replay, {}, ["y"])(0), { y: 2 });
  assert.throws(() => applying(replay, {}, ["z"])(0), /no field `z`; it has `x`, `y`/);
  assert.throws(() => applying(replay, {})(0), /could change other objects/);

  const method = series(track(`"toString.polluted".kind = "int"`), [{ toString: { polluted: 3 } }]);
  applying(method, {})(0);
  assert.deepEqual([{}.polluted, {}.toString.polluted], [undefined, undefined]);
});

test("a global track is written into one object", () => {
  const config = `
    tracks.match = { global = true, fields.clock.kind = "float" }
    tracks.wind = { global = true, fields.value = { kind = "vec2", whole = true } }`;
  const replay = replayOf(config, 1, (recorder) => {
    recorder.recordGlobal("match", { clock: 1.5 });
    recorder.recordGlobal("wind", new THREE.Vector2(1, 2));
  });
  const [player, match, wind] = [new Player(replay), { round: 1 }, new THREE.Vector2()];
  player.applyGlobal("match", match);
  player.applyGlobal("wind", wind);
  assert.deepEqual([match, wind], [{ round: 1, clock: 1.5 }, new THREE.Vector2(1, 2)]);
  assert.throws(() => player.apply("match", new Map()), /`applyGlobal`/);
});

test("the function that finds the objects may call the player, and make the module's memory grow", () => {
  const config = track(`x.kind = "int"`);
  const replay = replayOf(config, 1, (recorder) =>
    recorder.record(
      "t",
      [1, 2].map((id) => ({ id, x: 10 * id })),
    ),
  );
  const [player, objects] = [new Player(replay), []];
  player.apply("t", (id) => {
    player.advance(0);
    const recorder = new Recorder("");
    recorder.attach("large", new Uint8Array(8 << 20));
    new Replay(recorder.finish()).free();
    return (objects[id - 1] = {});
  });
  assert.deepEqual(objects, [{ x: 10 }, { x: 20 }]);
  assert.throws(() => player.apply("t", objects), /must be in a Map, or come from a function/);
});

test("a step that is reused holds only what is new", () => {
  const replay = replayOf("tracks.t = {}", 3, (recorder, tick) => {
    recorder.record("t", [{ id: 1 }]);
    if (tick === 0) recorder.event("start");
  });
  const player = new Player(replay);
  const step = player.advance(1);
  assert.deepEqual([step.events.length, step.spawns.length], [1, 1]);
  assert.equal(player.advance(1, step), step);
  assert.deepEqual(step, { events: [], despawns: [], spawns: [], seeked: false, looped: false, ended: true });
});

test("playing into objects allocates nothing", (context) => {
  const script = fileURLToPath(new URL("allocations.js", import.meta.url));
  // Compiling in the background would make the end of the warm-up depend on the machine's load.
  const flags = [
    "--expose-gc",
    "--min-semi-space-size=128",
    "--max-semi-space-size=128",
    "--no-concurrent-recompilation",
  ];
  const measured = JSON.parse(execFileSync(process.execPath, [...flags, script], { encoding: "utf8" }));
  context.diagnostic(JSON.stringify(measured));
  // The smallest allocation is 16 bytes, so this is far less than one in a frame.
  assert.ok(measured.apply.bytesPerFrame < 1, JSON.stringify(measured));
  assert.ok(measured.entities.bytesPerFrame > 10_000, "the measurement must see what is allocated");
  assert.equal(measured.apply.moduleGrowth, 0);
});

test("a reference to another object is left alone, and a Set stays a Set", () => {
  const mesh = new THREE.Mesh();
  const replay = series(track(`mesh.kind = "entity"\nperks.kind = "any"`), [{ mesh, perks: new Set(["shield"]) }]);
  const ghost = applying(replay, { mesh, perks: new Set() })(0);
  assert.equal(ghost.mesh, mesh);
  assert.deepEqual(ghost.perks, new Set(["shield"]));
});

test("a three.js object is refused in an `any` field, which would store its geometry", () => {
  assert.throws(() => series(track(`leader.kind = "any"`), [{ leader: new THREE.Mesh() }]), /`entity` field/);
});
