// The config that Kineo works out from samples, and the lines that it suggests when a value does not fit.

import { Euler, Mesh, Object3D, Quaternion, Vector3 } from "three";
import { assertNear, replayOf, roundTrip, track, valuesIn } from "./support.js";
import assert from "node:assert/strict";
import { kineo } from "./installed.js";
import { test } from "node:test";

const { Recorder, inferConfig } = kineo;

const linesOf = (toml) => toml.split("\n").flatMap((line) => (/^[^#[]/.test(line) ? [line.split(" # ")[0]] : []));

test("an inferred config records the samples, and they come back", () => {
  const soldier = (id, more) => ({
    id,
    transform: { position: [1, 2, 3], rotation: { x: 0, y: 0, z: 0, w: 1 } },
    health: { current: 50, max: 100 },
    ammo: 3,
    team: "red",
    tint: { r: 1, g: 0, b: 0 },
    weights: new Float32Array(5),
    joinTime: 1.7e12,
    ...more,
  });
  const soldiers = [
    soldier(1, { target: null, state: { type: "idle" }, items: [] }),
    soldier(2, { target: 1, state: { type: "dead", left: 2 }, items: ["axe"] }),
  ];
  const match = { score: [0, 1], paused: false };
  const events = [{ type: "kill", killer: 2, victim: 1 }, { kind: "round over" }];
  const config = inferConfig({ tracks: { soldiers }, globals: { match }, events });
  assert.deepEqual(linesOf(config), [
    `"transform.position" = { kind = "vec3", tolerance = 0.01, role = "position" }`,
    `"transform.rotation" = { kind = "rotation", tolerance = 0.5, role = "rotation" }`,
    `"health.current" = { kind = "float", tolerance = 0.01, role = "health" }`,
    `"health.max" = { kind = "float", tolerance = 0.01 }`,
    `ammo = { kind = "float", interpolation = "hold" }`,
    `team = { kind = "text", role = "team" }`,
    `tint = { kind = "colour", tolerance = 0.001 }`,
    `weights = { kind = "float", count = 5, tolerance = 0.01 }`,
    `joinTime = { kind = "float" }`,
    `target = { kind = "entity" }`,
    `state = { kind = "any" }`,
    `items = { kind = "any" }`,
    `global = true`,
    `score = { kind = "any" }`,
    `paused = { kind = "bool" }`,
    `type = { kind = "text", personal = false }`,
    `killer = { kind = "entity" }`,
    `victim = { kind = "entity" }`,
    `kind = { kind = "text", personal = false }`,
  ]);

  const replay = replayOf(config, 1, (recorder) => {
    recorder.record("soldiers", soldiers);
    recorder.recordGlobal("match", match);
    for (const event of events) recorder.log(event);
  });
  const { transform, state, target, joinTime } = [...replay.frames("soldiers")][0].entities[1].value;
  assertNear(transform.position, [1, 2, 3], 0.01);
  assert.deepEqual([state, target, joinTime], [soldiers[1].state, 1, 1.7e12]);
  assert.deepEqual(valuesIn(replay, "match"), [match]);
  assert.deepEqual(
    [...replay.events()].map(({ value }) => value),
    events,
  );
});

test("only the state of a three.js object is inferred", () => {
  const [car, driver] = [new Mesh(), new Object3D()];
  car.add(driver);
  car.userData.fuel = 0.5;
  const config = inferConfig({ tracks: { cars: [car], drivers: [driver] } });
  const pose = [
    `position = { kind = "vec3", tolerance = 0.01, role = "position" }`,
    `quaternion = { kind = "rotation", tolerance = 0.5, role = "rotation" }`,
    `scale = { kind = "vec3", tolerance = 0.001, role = "scale" }`,
    `visible = { kind = "bool" }`,
  ];
  assert.deepEqual(linesOf(config), [
    ...pose,
    `"userData.fuel" = { kind = "float", tolerance = 0.01 }`,
    ...pose,
    `parent = { kind = "entity", role = "parent" }`,
  ]);
});

test("what cannot be recorded is named in a comment, and the rest still records", () => {
  const world = { gravity: 9.5 };
  const first = { id: 1, world, rare: 1, "odd\n'key\x7f": true, slot: Int32Array.of(1), slot_0: "a", friend: null };
  const second = { ...first, id: 2, rare: undefined, friend: first };
  world.all = [first, second];
  const config = inferConfig({ tracks: { t: [first, second] }, globals: { "wind speed": 2.5 } });
  assert.match(config, /^# "world.all" is left out: it contains itself/m);
  assert.match(config, /^# rare is left out: some samples lack it/m);

  const replay = replayOf(config, 1, (recorder) => {
    recorder.record("t", [second]);
    recorder.recordGlobal("wind speed", 2.5);
  });
  const expected = { world: { gravity: 9.5 }, "odd\n'key\x7f": true, slot: [1], slot_0: "a", friend: 1 };
  assert.deepEqual([valuesIn(replay), valuesIn(replay, "wind speed")], [[expected], [2.5]]);
});

test("samples in the wrong form are refused", () => {
  assert.throws(() => inferConfig({ tracks: { t: { id: 1 } } }), /must be in an array or a Map/);
  assert.throws(() => inferConfig({ tracks: { t: [] } }), /track `t` has no samples/);
  assert.throws(() => inferConfig({ cars: [] }), /no option `cars`/);
  assert.throws(() => inferConfig(), { code: "usage" });
});

function mismatch(field, value) {
  const recorder = new Recorder(track(field));
  recorder.tick(0);
  try {
    recorder.record("t", [[7, value]]);
  } catch (error) {
    assert.equal(error.code, "value");
    return error.message;
  }
  assert.fail(`${field} was accepted`);
}

test("a mismatch names the path, what was found, and the line that would accept it", () => {
  assert.equal(
    mismatch(`"body.at".kind = "float"`, { body: { at: new Vector3() } }),
    "track `t`, entity 7: field `body.at`: its kind is `float`, but it was given an object; `body.at` is an instance of " +
      'Vector3, which the config would accept with `"body.at" = { kind = "vec3", tolerance = 0.01 }`',
  );
  assert.equal(
    mismatch(`"health.curent".kind = "float"`, { health: { max: 1, current: 0.5 } }),
    "track `t`, entity 7: field `health.curent`: it is missing; give `null` for a value that is unknown; `health` has no " +
      "`curent`, but has `max`, `current` (`health.current` is the number 0.5, which the config would accept with " +
      '`"health.current" = { kind = "float", tolerance = 0.01 }`)',
  );
});

test("the suggested lines do accept the value", () => {
  const turns = [new Quaternion(), new Quaternion(), new Quaternion()];
  const cases = [
    [`x.kind = "int"`, { x: 0.5 }, /the number 0.5/],
    [`x.kind = "text"`, { x: { type: "dead", by: [1] } }, /an object with `type`, `by`/],
    [`x.kind = "vec2"`, { x: [1, 2, 3] }, /a list of 3.*"vec3"/],
    [`x.kind = "rotation"`, { x: new Euler() }, /Euler/],
    [`x.kind = "rotation"`, { x: turns }, /kind = "rotation", count = 3/],
    [`x = { kind = "rotation", count = 2, tolerance = 2 }`, { x: turns }, /given 3 elements.*count = 3, tolerance = 2/],
    [`x = { kind = "vec3", count = 2 }`, { x: new Float32Array(5) }, /takes 3 numbers, but it was given 5/],
    [`x = { kind = "int", count = 2 }`, { x: [1, "a"] }, /element 1: .*"any"/],
    [`x = { kind = "int", count = 2 }`, { x: true }, /`count` is 2, but it was given true/],
    [`x.kind = "colour"`, { x: "red" }, /3 or 4 numbers.*"text"/],
    [`x.kind = "entity"`, { x: -1 }, /takes an id/],
    [`x.kind = "bytes"`, { x: "a" }, /"text"/],
    [`"x.y".kind = "int"`, { x: "a" }, /`x` is text/],
    [`x.kind = "float"`, 2.5, /the value is the number 2.5.*whole = true/],
  ];
  for (const [field, value, cause] of cases) {
    const message = mismatch(field, value);
    assert.match(message, cause);
    const lines = [...message.matchAll(/`([^`]+ = {[^`]+})`/g)].map(([, line]) => line);
    assert.ok(lines.length > 0, message);
    assert.equal(roundTrip(track(lines.join("\n")), [value]).length, 1, message);
  }
});

test("the rotation of a part gets no role", () => {
  const tank = { id: 1, position: new Vector3(), turret: { rotation: new Quaternion() } };
  assert.match(
    inferConfig({ tracks: { tanks: [tank] } }),
    /"turret.rotation" = { kind = "rotation", tolerance = 0.5 }/,
  );
});
