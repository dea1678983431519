import { folder, kineo } from "./installed.js";
import { readFileSync } from "node:fs";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { join } from "node:path";
import { test } from "node:test";

const { Player, Recorder, Replay, Store, joinText, splitText } = kineo;
const KINDS = {
  position: "vec3",
  aim: "vec2",
  turn: "rotation",
  level: "float",
  score: "int",
  alive: "bool",
  name: "text",
  input: "bytes",
};
const CONFIG = {
  tracks: {
    all: { fields: Object.fromEntries(Object.entries(KINDS).map(([name, kind]) => [name, { kind }])) },
    dots: { rate: 10, fields: { x: { kind: "float", tolerance: 0.005 } } },
  },
  events: { hit: { fields: { damage: { kind: "int" } } } },
};
const VALUE = {
  position: [1.5, -2, 3],
  aim: [4, 5],
  turn: [0, 0, 0, 1],
  level: 0.1,
  score: -7,
  alive: true,
  name: "\ufeffZoë 🎮",
  input: Uint8Array.of(0, 255),
};
const rows = (replay, track) =>
  [...replay.frames(track)].map(({ entities }) => entities.map(({ id, value }) => [id, value]));
const node = (code) =>
  execFileSync(process.execPath, ["--input-type=module", "-e", code], { cwd: folder, encoding: "utf8", stdio: "pipe" });

function walk(ticks, each = () => {}) {
  const recorder = new Recorder(CONFIG);
  for (let tick = 0; tick <= ticks; tick++) {
    recorder.tick(tick / 50);
    recorder.record("dots", [{ id: 1, x: tick / 50 }]);
    each(recorder, tick);
  }
  return recorder.finish();
}

/** Returns the one sample in the README that has this text. */
function sampleWith(text) {
  const readme = readFileSync(join(folder, "node_modules/kineo/README.md"), "utf8");
  const samples = [...readme.matchAll(/```js\n(.*?)```/gs)].map(([, sample]) => sample);
  const found = samples.filter((sample) => sample.includes(text));
  assert.equal(found.length, 1);
  return found[0];
}

test("the README's three.js sample prints what it says", () => {
  const sample = sampleWith("inferConfig").replace(`"three"`, `"${import.meta.resolve("three")}"`);
  assert.equal(node(sample), `${sample.trimEnd().split("// ").at(-1)}\n`);
});

test("the README's race has two ghosts", () => {
  const recording = sampleWith("recorder.finish(); //").replace("tick < 600", "tick < 1500").split("const player")[0];
  const race = `import { mergeReplays } from "kineo"; ${recording}
    const replay = new Replay(file);
    ${sampleWith("mergeReplays")}
    const player = new Player(new Replay(bytes));
    player.seek(1);
    console.log(rival, ...player.entities("enemies").flatMap(({ id, value }) => [id, Math.round(value.position[0])]));`;
  assert.equal(node(race), "8 7 660 8 630\n");
});

test("the README's killcam shows the last three seconds", () => {
  const recording = sampleWith("recorder.finish(); //").split("const file")[0];
  const showing = "while (!showKillcam(1, (id, [x]) => console.log(id, Math.round(x))));";
  assert.equal(node(recording + sampleWith("showKillcam") + showing), "7 479\n7 539\n7 594\n");
});

test("the README's first sample runs, by the package's name", () => {
  assert.equal(node(sampleWith("recorder.finish(); //")), "7 [ 90, 0, 0 ] recorded\n");
  assert.throws(() => node("import { Recorder } from 'kineo'; new Recorder('')"), /`await init\(\)` first/);
});

test("one event far in the future is refused, and shuts out no other", () => {
  const recorder = new Recorder("");
  recorder.tick(0);
  assert.throws(() => recorder.event("typo", [], {}, 1e6), /more than 60 s ahead/);
  recorder.event("hit");
  assert.equal([...new Replay(recorder.finish()).events()].length, 1);
});

test("the module is under 350 KB gzipped", () => {
  const size = gzipSync(readFileSync(join(folder, "node_modules/kineo/wasm/kineo_bg.wasm"))).length;
  assert.ok(size < 350_000, `${size} bytes`);
});

test("objects, pairs and columns record the same values, as wide as 64 bits", () => {
  const wide = { ...VALUE, score: -(2n ** 63n), position: null, name: "x".repeat(999) };
  const recorder = new Recorder(CONFIG);
  recorder.tick(0);
  recorder.record("all", [
    { id: 2 ** 53 - 1, ...VALUE, position: { x: 1.5, y: -2, z: 3 }, aim: Float32Array.of(4, 5), extra: 1 },
  ]);
  recorder.record("all", new Map([[2n ** 64n - 1n, wide]]));
  recorder.tick(1);
  const columns = Object.fromEntries(
    Object.entries(VALUE).map(([name, value]) => [name, Array.isArray(value) ? Float64Array.from(value) : [value]]),
  );
  recorder.recordColumns("all", BigUint64Array.of(5n), {
    ...columns,
    alive: Uint8Array.of(1),
    score: Int32Array.of(-7),
  });
  recorder.tick(2);
  recorder.record("all", [[0, { ...VALUE, level: NaN, score: 2n ** 63n }]]);
  assert.equal(recorder.unknownValues, 2);
  assert.deepEqual(rows(new Replay(recorder.finish()), "all"), [
    [
      [2 ** 53 - 1, VALUE],
      [2n ** 64n - 1n, wide],
    ],
    [[5, VALUE]],
    [[0, { ...VALUE, level: null, score: null }]],
  ]);
});

test("a player delivers each event once, either way, and says what it filled in", () => {
  const replay = new Replay(walk(100, (recorder, tick) => tick === 30 && recorder.event("hit", [1, 2], { damage: 5 })));
  const [player, hit] = [new Player(replay), { time: 0.6, kind: "hit", entities: [1, 2], value: { damage: 5 } }];
  player.speed = 3;
  assert.deepEqual(player.advance(0.25), {
    events: [hit],
    despawns: [],
    spawns: [{ track: "dots", id: 1 }],
    seeked: false,
    looped: false,
    ended: false,
  });
  assert.deepEqual(
    player.entities("dots").map(({ value, origin }) => [value.x.toFixed(6), origin]),
    [["0.750000", "interpolated"]],
  );
  player.interpolation = "hold";
  assert.deepEqual(
    [player.entities("dots")[0].value.x, player.nextFrame("dots"), player.previousEvent("hit"), player.nextEvent()],
    [0.7, 0.8, hit, undefined],
  );
  player.seek(2);
  player.speed = -1;
  const { events, seeked, ended } = player.advance(9);
  assert.deepEqual([events, seeked, ended], [[hit], true, true]);
});

test("a killcam and a clip come from the window while recording goes on", async () => {
  const clips = [];
  const file = walk(500, (recorder, tick) => {
    if (tick !== 250) return;
    recorder.label(1, "Ada", "user-1");
    clips.push(recorder.last(1), recorder.clip(2, 1), recorder.clip(0, 99));
  });
  const spans = (await Promise.all(clips)).map(({ start, end }) => [start, end].map((time) => time.toFixed(1)).join());
  assert.deepEqual(spans, ["4.0,4.9", "3.0,6.0", "5.0,10.0"]);
  const shared = new Replay(
    new Replay(file)
      .clip(1, 2)
      .toBytes({ anonymise: true, tags: ["report"], metadata: { map: "pit" }, codec: "plain" }),
  );
  assert.deepEqual(
    [rows(shared, "dots").length, shared.labels.get(1).name, shared.tags, shared.metadata],
    [11, "Player 1", ["report"], { map: "pit" }],
  );
});

test("times are rounded to a millisecond unless the config says otherwise", () => {
  for (const [config, time] of [
    ["", 0.123],
    ["recording.time_tolerance = 0", 0.123456],
  ]) {
    const recorder = new Recorder(`${config}\n[tracks.a]`);
    recorder.tick(0.123456);
    recorder.record("a", [{ id: 1 }]);
    assert.equal(new Replay(recorder.finish()).end, time);
  }
});

test("text is split, joined, and names what is missing", async () => {
  const file = walk(500);
  const strings = new Map(splitText("run", file, { limit: 100 }));
  assert.ok(strings.size > 3 && [...strings.values()].every((value) => JSON.stringify(value).length <= 102));
  assert.deepEqual(await joinText("run", async (key) => strings.get(key)), file);
  const [, lost] = strings.keys();
  strings.delete(lost);
  await assert.rejects(
    joinText("run", (key) => strings.get(key)),
    { message: `chunk "${lost}" is missing` },
  );
});

test("bad input throws an Error with its cause, and changes nothing", async () => {
  const [clean, replay] = [walk(20), new Replay(walk(20))];
  const mistakes = [
    [(it) => it.tick(-1), /time runs backwards/],
    [(it) => it.tick("soon"), /a time must be a number, not text/],
    [(it) => it.record("dot", []), /did you mean `dots`/],
    [(it) => it.record(5, []), /name must be text/],
    [(it) => it.record("all", [{ id: -1 }]), /an id must be a whole number/],
    [(it) => it.record("all", [{ id: 1, ...VALUE }, { id: 2 }]), /entity 2: field `position`: it is missing/],
    [(it) => it.record("all", [[1, { ...VALUE, aim: [1, 2, 3] }]]), /field `aim`: it needs 2 numbers/],
    [(it) => it.record("all", [[1, { ...VALUE, score: 0.5 }]]), /its kind is `int`, but it was given 0.5/],
    [
      (it) =>
        it.record("all", [
          [1, VALUE],
          [1, VALUE],
        ]),
      /twice/,
    ],
    [(it) => it.recordColumns("all", [1], {}), /1 ids need a column of 3, not none/],
    [(it) => it.event("hit", [1], {}), /field `damage`: it is missing/],
    [(it) => it.event("miss", [], { by: 1 }), /must be declared/],
    [(it) => it.event("miss", 7), /array of ids/],
    [(it) => it.last(-1), /0 or more/],
    [(it) => it.attach("", "x"), /name must have 1 to/],
    [() => new Recorder("[recording]\ncodex = 1"), /at recording.codex: .*did you mean `codec`/],
    [() => new Recorder("\n[tracks"), /config, line 2, column/],
    [() => new Recorder({ tracks: { a: { rat: 5 } } }), /at tracks.a.rat: .*did you mean `rate`/],
    [() => new Recorder({ recording: { compression: "zstd" } }), /zstd/],
    [() => new Recorder(CONFIG, { window: true }), /no option `window`/],
    [() => new Replay("run.kineo"), /must be a Uint8Array/],
    [() => new Replay(new Uint8Array(99)), /not a Kineo file/],
    [() => new Replay(clean, { limits: { tracks: 1 } }), /over the limit `tracks`/],
    [() => new Player({}), /a Replay is needed/],
    [() => (new Player(replay).interpolation = "bezier"), /use one of `hold`/],
    [() => replay.toBytes({ codec: "best" }), /no codec `best`/],
    [() => splitText("k", clean, { limit: 3 }), /too small/],
  ];
  const sabotaged = walk(20, (recorder, tick) => {
    if (tick !== 3) return;
    for (const [mistake, cause] of mistakes)
      assert.throws(
        () => mistake(recorder),
        (error) => error instanceof Error && cause.test(error.message) && typeof error.code === "string",
        String(mistake),
      );
  });
  assert.deepEqual(sabotaged, clean);
  await assert.rejects(new Store().get("x"), /needs a browser/);
});

test("each sort of error has its code", async () => {
  const file = walk(20);
  const recorder = new Recorder(CONFIG);
  recorder.tick(1);
  const mistakes = [
    ["config", () => new Recorder({ tracks: { a: { rate: null } } })],
    ["config", () => new Recorder("[tracks")],
    ["usage", () => recorder.record("dot", [])],
    ["usage", () => recorder.tick("soon")],
    ["value", () => recorder.record("all", [{ id: 2 }])],
    [
      "value",
      () =>
        recorder.record("all", [
          [1, VALUE],
          [1, VALUE],
        ]),
    ],
    ["time_runs_backwards", () => recorder.tick(0)],
    ["time_out_of_range", () => recorder.tick(1e300)],
    ["unreadable", () => new Replay(new Uint8Array(99))],
    ["unreadable", () => joinText("run", () => "not Kineo's")],
    ["limit", () => new Replay(file, { limits: { tracks: 1 } })],
    ["damaged", () => joinText("run", () => undefined)],
  ];
  for (const [code, mistake] of mistakes) await assert.rejects(async () => mistake(), { code }, String(mistake));
  await assert.rejects(new Store().get("x"), { code: "io" });
});

test("no damage to a file stops the module, however often", () => {
  const file = readFileSync(new URL("../../../conformance/kinds-predictive.kineo", import.meta.url));
  let [state, opened] = [1, 0];
  const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
  for (let round = 0; round < 1500; round++) {
    const bytes = Uint8Array.from(file.subarray(0, round % 3 ? undefined : below(file.length)));
    for (let flips = 1 + below(4); flips > 0; flips--) bytes[below(bytes.length)] ^= 1 + below(255);
    try {
      const replay = new Replay(bytes);
      opened++;
      replay.verify();
      new Player(replay).advance(99);
      replay.toBytes();
    } catch (error) {
      assert.equal(error.constructor, Error, error.stack);
    }
  }
  assert.ok(opened > 1000);
  const recorder = new Recorder(CONFIG);
  for (let round = 0; round < 50_000; round++) assert.throws(() => recorder.isDue("dots"), /no tick yet/);
  assert.deepEqual(new Replay(file).verify(), []);
});
