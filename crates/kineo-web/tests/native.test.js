// The package beside native Rust: the conformance files, and the corpus.

import { after, test } from "node:test";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { Desk } from "../../kineo-viewer/tests/browser/support.js";
import assert from "node:assert/strict";
import { gunzipSync, gzipSync } from "node:zlib";
import { kineo } from "./installed.js";

const { Player, Recorder, Replay } = kineo;
const desk = new Desk();
after(() => desk.clear());

function contents(replay, expected) {
  const micros = (seconds) => Math.round(1e6 * seconds);
  const cell = (value, kind) =>
    value instanceof Uint8Array ? [...value] : kind === "int" && value !== null ? String(value) : value;
  const cells = (fields, value) => fields.map(({ name, kind }) => cell(value[name], kind));
  const tracks = replay.schema.tracks.map(({ name, fields }, index) => {
    const frame =
      (note) =>
      ({ time, entities }) => [
        micros(time),
        entities.map((entity) => [String(entity.id), entity[note], ...cells(fields, entity.value)]),
      ];
    const player = new Player(replay);
    const played = expected.tracks[index].played.map(([time]) => (player.seek(time / 1e6), player.frame(name)));
    return {
      name,
      fields: fields.map(Object.values),
      frames: [...replay.frames(name)].map(frame("cut")),
      played: played.map(frame("origin")),
    };
  });
  const event = ({ time, kind, entities, value }) => {
    const fields = replay.schema.events.find(({ name }) => name === kind)?.fields ?? [];
    return [micros(time), kind, entities.map((id) => id?.toString() ?? null), cells(fields, value)];
  };
  const lost = replay.verify().filter(({ track, from, to }) => ![track, from, to].includes(null));
  const { start, end, finished, metadata, participants, tags } = replay;
  const earlier = replay.earlierLabels.map(({ id, name, account, until }) => [
    String(id),
    name,
    account,
    micros(until),
  ]);
  return {
    ...(earlier.length ? { earlier_labels: earlier } : {}),
    ...{ start: micros(start), end: micros(end), finished, metadata, participants, tags, tracks },
    lost: lost.map(({ track, from, to }) => [track, micros(from), micros(to)]),
    labels: [...replay.labels].map(([id, { name, account }]) => [String(id), name, account]),
    attachments: Object.fromEntries(replay.attachments.map((name) => [name, [...replay.attachment(name)]])),
    events: [...replay.events()].map(event),
  };
}

test("the conformance files read as expected", () => {
  const folder = new URL("../../../conformance/", import.meta.url);
  const names = readdirSync(folder).filter((name) => name.endsWith(".kineo"));
  assert.ok(names.includes("kinds-zstd.kineo"));
  for (const name of names) {
    const expected = JSON.parse(readFileSync(new URL(`${name.split(/[-.]/)[0]}.json`, folder)));
    assert.deepEqual(contents(new Replay(readFileSync(new URL(name, folder))), expected), expected, name);
  }
});

/** Each trace's schema and table. */
function traces() {
  if (process.env.KINEO_CORPUS) {
    const folders = readdirSync(process.env.KINEO_CORPUS).map((name) => resolve(process.env.KINEO_CORPUS, name));
    return folders
      .map((folder) => ["schema.toml", "samples.csv.gz"].map((file) => join(folder, file)))
      .filter(([schema]) => existsSync(schema));
  }
  console.log("KINEO_CORPUS is not set, so the only trace is the simulated arena.");
  desk.kineo("demo -o demo.kineo");
  desk.kineo("unpack demo.kineo --track enemies -o samples.csv.gz");
  desk.write("schema.toml", desk.kineo("pack samples.csv.gz -o inferred.kineo"));
  return [["schema.toml", "samples.csv.gz"].map((file) => join(desk.folder, file))];
}

/** A trace whose entities speed up, stop and turn round at the edges of the symbols, the trackers and a cell's range. */
function extremes() {
  const SPEEDS = [0, 3, 4, 17, 18, 96, 2 ** 13, 2 ** 20, 2 ** 30, 2 ** 31 - 1];
  const STEPS = [0.016, 0.016, 0.016, 0.000001, 0.05, 0.15, 9];
  let state = 1;
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  const entities = Array.from({ length: 40 }, () => ({ cells: [0, 0, 0], speeds: [0, 0, 0] }));
  const lines = ["time,entity,x,y,yaw"];
  for (let tick = 0, time = 0; tick < 400; tick++, time += STEPS[below(STEPS.length)]) {
    entities.forEach(({ cells, speeds }, id) => {
      for (const axis of cells.keys()) {
        if (below(2 + id) === 0) speeds[axis] = (SPEEDS[below(SPEEDS.length)] + below(3) - 1) * (below(2) ? 1 : -1);
        // Speeding up gradually is no teleport, so the lane stays live.
        cells[axis] = (cells[axis] + (speeds[axis] >> Math.max(31 - (tick % 80), 0))) | 0;
      }
      lines.push([time.toFixed(6), id, cells[0], cells[1], (cells[2] * 2e-6).toFixed(6)].join(","));
    });
  }
  desk.write("extremes.csv.gz", gzipSync(lines.join("\n")));
  desk.write(
    "extremes.toml",
    `[tracks.t.fields]
place = { kind = "vec2", tolerance = 0.5, columns = ["x", "y"] }
yaw = { kind = "angle", tolerance = 0.000001 }`,
  );
  return ["extremes.toml", "extremes.csv.gz"].map((file) => join(desk.folder, file));
}

function record(toml, table, recording) {
  const [header, ...lines] = table.trimEnd().split("\n");
  const recorder = new Recorder(`${toml}\n[recording]\ntime_tolerance = 0\n${recording}`);
  const [{ name: track, fields }] = new Replay(new Recorder(toml).finish()).schema.tracks;
  const readers = fields.map(({ name, kind }) => {
    const columns = JSON.parse(new RegExp(`^${name} = .*columns = (\\[.*\\])`, "m").exec(toml)?.[1] ?? `["${name}"]`);
    const [at, ...more] = columns.map((column) => header.split(",").indexOf(column));
    if (more.length) return (cells) => [name, [at, ...more].map((index) => Number(cells[index]))];
    return (cells) => [
      name,
      kind === "text" ? cells[at] : kind === "bool" ? ["1", "true"].includes(cells[at]) : Number(cells[at]),
    ];
  });
  const rows = [];
  let now;
  for (const cells of [...lines, "end"].map((line) => line.split(","))) {
    if (cells[0] !== now && rows.length) {
      recorder.tick(Number(now));
      recorder.record(track, rows.splice(0));
    }
    now = cells[0];
    rows.push([Number(cells[1]), Object.fromEntries(readers.map((reader) => reader(cells)))]);
  }
  return recorder.finish();
}

const all = traces();
assert.ok(all.length > 0);
for (const [schema, samples] of [...all, extremes()]) {
  test(`${samples} gives the bytes that native Rust does`, () => {
    const [toml, table] = [readFileSync(schema, "utf8"), gunzipSync(readFileSync(samples)).toString()];
    const native = (line, ...more) => (
      desk.kineo(`${line} -o out.kineo`, ...more),
      readFileSync(join(desk.folder, "out.kineo"))
    );
    for (const codec of ["plain", "predictive", "balanced"]) {
      assert.ok(
        native(`pack --codec ${codec}`, samples, "--schema", schema).equals(record(toml, table, `codec = "${codec}"`)),
        codec,
      );
    }
    const clip = new Replay(readFileSync(join(desk.folder, "out.kineo"))).clip(20, 70).toBytes();
    assert.ok(native("clip out.kineo --from 20 --to 70").equals(clip), "a clip");
  });
}
