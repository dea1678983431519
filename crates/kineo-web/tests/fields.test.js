// Recording the game's own objects, and getting the same shapes back.

import { assertNear, replayOf, roundTrip, series, track, valuesIn } from "./support.js";
import assert from "node:assert/strict";
import { kineo } from "./installed.js";
import { test } from "node:test";

const { Player, Recorder, Replay } = kineo;

test("paths lead into nested objects, and `null` comes back at the depth where it was", () => {
  const config = track(`
    "body.pose.at" = { kind = "vec2" }
    name = { kind = "text" }
    "body.health" = { kind = "int" }
    "body.pose.label" = { kind = "text" }`);
  const values = [
    { body: null, name: "first" },
    { body: { pose: { at: [1, 2], label: "a" }, health: 3 }, name: null },
    { body: { pose: null, health: null }, name: "b" },
    { body: { pose: { at: null, label: null }, health: 4 }, name: "c" },
    { body: null, name: "d" },
  ];
  assert.deepEqual(roundTrip(config, values), values);
  assert.deepEqual(series(config, values).schema.tracks[0].fields.slice(0, 2), [
    { name: "body.pose.at", kind: "vec2", tolerance: 0, path: ["body", "pose", "at"] },
    { name: "name", kind: "text", tolerance: 0 },
  ]);
});

test("a number that cannot be recorded does not take its object or its place in a list with it", () => {
  const config = track(`"health.now" = { kind = "float" }\nlaps = { kind = "float", count = 3 }`);
  assert.deepEqual(roundTrip(config, [{ health: { now: NaN }, laps: [1, Infinity] }]), [
    { health: { now: null }, laps: [1, null] },
  ]);
});

test("a member with a dot in its name is not a path, in a config of the first release or a later one", () => {
  for (const more of ["", `owner = { kind = "entity" }`]) {
    const config = track(`"a.b" = { kind = "int" }\n"c.d.e" = { kind = "int" }\n${more}`);
    const owner = more ? { owner: 1 } : {};
    for (const value of [
      { "a.b": 1, "c.d.e": null, ...owner },
      { a: { b: 1 }, c: { "d.e": 2 }, ...owner },
      { "a.b": 1, "c.d": { e: 2 }, ...owner },
    ]) {
      assert.deepEqual(roundTrip(config, [value]), [value]);
    }
    const [both] = roundTrip(config, [{ a: { b: 1 }, "a.b": 2, "c.d.e": 3, ...owner }]);
    assert.deepEqual(both, { "a.b": 2, "c.d.e": 3, ...owner });
  }
  const beside = { a: 1, "a.b": 2 };
  assert.deepEqual(roundTrip(track(`a.kind = "int"\n"a.b".kind = "int"`), [beside]), [beside]);
});

test("a refused call teaches no path", () => {
  const config = track(`"a.b".kind = "int"\nc.kind = "int"`);
  const replay = replayOf(config, 1, (recorder) => {
    assert.throws(() => recorder.record("t", [{ id: 1, a: { b: 1 } }]), /field `c`: it is missing/);
    recorder.recordColumns("t", [1], { "a.b": [2], c: [3] });
  });
  assert.deepEqual(valuesIn(replay), [{ "a.b": 2, c: 3 }]);
});

test("a path may pass through an array, a getter, and a member called `__proto__`", () => {
  const wheels = [{ spin: 1 }, { spin: 2 }];
  const car = new (class {
    get wheels() {
      return wheels;
    }
  })();
  const config = track(`"wheels.0.spin".kind = "int"\n"wheels.1.spin".kind = "int"`);
  assert.deepEqual(roundTrip(config, [car]), [{ wheels }]);

  const odd = JSON.parse(`{ "__proto__": { "x": 1 } }`);
  assert.deepEqual(roundTrip(track(`"__proto__.x".kind = "int"`), [odd]), [odd]);
  assert.equal({}.x, undefined);
});

test("a list may be short, empty, `null` or have holes", () => {
  const config = track(`"gear.slots" = { kind = "entity", count = 3 }\nroute = { kind = "vec2", count = 2 }`);
  const values = [
    { gear: { slots: [1, 2n ** 64n - 1n, 3] }, route: [null, [3, 4]] },
    { gear: { slots: [1, null] }, route: [[1, 2]] },
    { gear: { slots: [] }, route: [] },
    { gear: { slots: null }, route: null },
    { gear: null, route: [null, null] },
  ];
  assert.deepEqual(roundTrip(config, values), values);
});

test("a list may be a typed array, in which vectors lie one after another", () => {
  const config = track(`
    route = { kind = "vec2", count = 3 }
    keys = { kind = "bool", count = 2 }
    wide = { kind = "int", count = 1 }
    tints = { kind = "colour", count = 1 }`);
  const columns = {
    route: Float32Array.of(1, 2, 3, 4, 5, 6),
    keys: Uint8Array.of(1, 0),
    wide: BigInt64Array.of(-(2n ** 60n)),
    tints: Uint8Array.of(255, 0, 51, 255),
  };
  const route = [
    [1, 2],
    [3, 4],
    [5, 6],
  ];
  const expected = { route, keys: [true, false], wide: [-(2n ** 60n)], tints: [[1, 0, 0.2, 1]] };
  const replay = replayOf(config, 2, (recorder, tick) =>
    tick === 0 ? recorder.record("t", [[1, columns]]) : recorder.recordColumns("t", [1], columns),
  );
  assert.deepEqual(valuesIn(replay), [expected, expected]);
});

test("columns give each entity its own elements, colours and references", () => {
  const config = track(`laps = { kind = "int", count = 2 }\ntint.kind = "colour"\nfoe.kind = "entity"`);
  const columns = { laps: Int32Array.of(1, 2, 3, 4), tint: Float32Array.of(1, 0, 0, 0, 0.5, 0), foe: [null, 7n] };
  const replay = replayOf(config, 1, (recorder) => recorder.recordColumns("t", [7, 8], columns));
  assert.deepEqual(
    new Player(replay).entities("t").map(({ value }) => value),
    [
      { laps: [1, 2], tint: [1, 0, 0, 1], foe: null },
      { laps: [3, 4], tint: [0, 0.5, 0, 1], foe: 7 },
    ],
  );
});

test("vec4, colour and entity take each of their forms", () => {
  const config = track(`plane.kind = "vec4"\ntint.kind = "colour"\nfoe.kind = "entity"`);
  const given = [
    { plane: [1, 2, 3, 4], tint: [0.1, 0.2, 0.3], foe: 0 },
    { plane: { x: 1, y: 2, z: 3, w: 4 }, tint: { r: 1, g: 0, b: 0.5, a: 0.25 }, foe: 2n ** 63n },
    { plane: Float64Array.of(1, 2, 3, 4), tint: Uint8ClampedArray.of(255, 0, 51), foe: { id: 9 } },
  ];
  assert.deepEqual(roundTrip(config, given), [
    { plane: [1, 2, 3, 4], tint: [0.1, 0.2, 0.3, 1], foe: 0 },
    { plane: [1, 2, 3, 4], tint: [1, 0, 0.5, 0.25], foe: 2n ** 63n },
    { plane: [1, 2, 3, 4], tint: [1, 0, 0.2, 1], foe: 9 },
  ]);
});

test("an `any` field is exact, even where JSON is not, and is held between samples", () => {
  const config = track(`state.kind = "any"`);
  const values = [
    { type: "reloading", left: 0.1, items: [{ name: 'a "b" \\ 🎮', count: 2 }, null, true] },
    [NaN, -Infinity, -0, 1e21, 2 ** 60, 0.1234567890123456, 2n ** 64n - 1n, -(2n ** 63n), "12345678901234567890"],
    new Map([[1, new Map([["key", new Map()]])]]),
    { $float: "NaN", inner: { $map: [] } },
    JSON.parse(`{ "__proto__": { "long": 1234567890123456 } }`),
    "idle",
    null,
  ].map((state) => ({ state }));
  assert.deepEqual(roundTrip(config, values), values);

  const player = new Player(series(config, values));
  player.seek(0.9);
  assert.deepEqual(player.entities("t")[0].value, values[0]);

  const loose = { tags: new Set(["a"]), at: Float32Array.of(1), when: new Date(0), skip: undefined, act() {} };
  assert.deepEqual(roundTrip(config, [{ state: loose }]), [
    { state: { tags: ["a"], at: [1], when: "1970-01-01T00:00:00.000Z" } },
  ]);
  const circle = {};
  circle.next = circle;
  assert.throws(() => roundTrip(config, [{ state: circle }]), {
    code: "value",
    message: /`state`: it contains itself/,
  });
});

test("a global track holds one value, which may be a `whole` field", () => {
  const config = `
    tracks.match = { global = true, fields = { score = { kind = "int", count = 2 }, clock.kind = "float" } }
    tracks.wind = { global = true, fields.value = { kind = "float", whole = true } }
    tracks.t = {}`;
  const replay = replayOf(config, 4, (recorder, tick) => {
    recorder.record("t", [{ id: 1 }]);
    if (tick === 0) {
      assert.throws(() => recorder.record("match", []), { code: "usage", message: /`recordGlobal`/ });
      assert.throws(() => recorder.recordGlobal("t", {}), { code: "usage", message: /`global = true`/ });
      return;
    }
    recorder.recordGlobal("match", { score: [tick, 0], clock: 10 - tick });
    recorder.recordGlobal("wind", tick);
  });
  const player = new Player(replay);
  assert.equal(player.global("match"), undefined);
  assert.deepEqual(player.advance(1.5).spawns, [{ track: "t", id: 1 }]);
  assert.deepEqual([player.global("match"), player.global("wind")], [{ score: [1, 0], clock: 8.5 }, 1.5]);
  assert.throws(() => player.global("t"), /`global = true`/);
  assert.throws(() => player.global("mach"), /did you mean `match`/);
  assert.deepEqual(
    replay.schema.tracks.map(({ global }) => global),
    [true, true, false],
  );
});

test("the schema has a list's count and rig", () => {
  const config = `rigs.arm = { parents = [-1, 0], offsets = [[0, 0, 0], [0, 0.5, 0]], names = ["upper", "lower"] }
    ${track(`pose = { kind = "rotation", count = 2, rig = "arm" }`)}`;
  const bones = [
    { name: "upper", parent: null, offset: [0, 0, 0] },
    { name: "lower", parent: 0, offset: [0, 0.5, 0] },
  ];
  assert.deepEqual(series(config, []).schema.tracks[0].fields, [
    { name: "pose", kind: "rotation", tolerance: 0, count: 2, rig: { name: "arm", bones } },
  ]);
});

test("the game's own events are logged with their entities, and may be late", () => {
  const config = `[events.kill.fields]
    victim.kind = "entity"
    killer.kind = "entity"
    "hit.at".kind = "vec2"`;
  const kill = { victim: 4, killer: 9, hit: { at: [1, 2] } };
  const replay = replayOf(config, 6, (recorder, tick) => {
    if (tick !== 4) return;
    recorder.log({ type: "over" });
    recorder.log({ kind: "kill", type: "headshot", ...kill }, 3.25);
    assert.throws(() => recorder.log({ type: "over" }, 2), { code: "time_runs_backwards" });
    assert.throws(() => recorder.log({ victim: 1 }), /needs its kind as text in `type` or `kind`/);
    assert.throws(() => recorder.log({ type: "chat", text: "hi" }), {
      code: "usage",
      message: /`\[events.chat.fields\]` would accept it with `text = { kind = "text" }`/,
    });
  });
  assert.deepEqual(
    [...replay.events()],
    [
      { time: 3.25, kind: "kill", entities: [4, 9], value: kill },
      { time: 4, kind: "over", entities: [], value: {} },
    ],
  );
});

test("a life or a pulse of one tick is sampled", () => {
  const config = `[tracks.t]
    rate = 1
    sample_on = ["spawn", "despawn"]
    fields.firing = { kind = "bool", sample_on_change = true }`;
  const each = (recorder, tick) => {
    const bullets = tick === 3 ? [{ id: 2, firing: false }] : [];
    recorder.record("t", [{ id: 1, firing: tick === 7 }, ...bullets]);
  };
  const frames = [...replayOf(config, 11, each, 10).frames("t")];
  const timesOf = (isWanted) => frames.filter(({ entities }) => entities.some(isWanted)).map(({ time }) => time);
  assert.deepEqual([timesOf(({ id }) => id === 2), timesOf(({ value }) => value.firing)], [[0.3], [0.7]]);
});

test("a passenger's pose is local, or in the world", () => {
  const config = track(`
    position.kind = "vec3"
    rotation.kind = "rotation"
    parent = { kind = "entity", role = "parent" }`);
  const replay = replayOf(config, 2, (recorder, tick) => {
    const half = (tick * Math.PI) / 4;
    recorder.record("t", [
      { id: 1, position: [10, 0, 0], rotation: [0, Math.sin(half), 0, Math.cos(half)], parent: null },
      { id: 2, position: [1, 0, 0], rotation: [0, 0, 0, 1], parent: 1 },
    ]);
  });
  const player = new Player(replay);
  player.seek(0.5);
  assert.deepEqual([player.space, player.entities("t")[1].value.position], ["local", [1, 0, 0]]);
  player.space = "world";
  assertNear(player.entities("t")[1].value.position, [10 + Math.SQRT1_2, 0, -Math.SQRT1_2], 1e-9);
  assert.throws(() => (player.space = "global"), /use `local` or `world`/);
});

test("a getter may call the recorder", () => {
  const recorder = new Recorder(`${track(`x.kind = "int"\ny.kind = "int"`)}\n[events.read.fields]\nn.kind = "int"`);
  recorder.tick(0);
  const entity = {
    id: 1,
    x: 1,
    get y() {
      recorder.event("read", [], { n: 7 });
      return 2;
    },
  };
  recorder.record("t", [entity]);
  const replay = new Replay(recorder.finish());
  assert.deepEqual([valuesIn(replay), [...replay.events()][0].value], [[{ x: 1, y: 2 }], { n: 7 }]);
});
