// Chapters, filtered clips and merging.

import { replayOf, valuesIn } from "./support.js";
import assert from "node:assert/strict";
import { kineo } from "./installed.js";
import { test } from "node:test";

const { Player, Replay, mergeReplays } = kineo;

const CONFIG = `
  [tracks.cars.fields]
  position.kind = "vec3"
  fuel.kind = "int"
  [tracks.drivers.fields]
  position.kind = "vec3"
  parent = { kind = "entity", role = "parent" }`;

const race = replayOf(CONFIG, 10, (recorder, tick) => {
  recorder.record(
    "cars",
    [1, 2].map((id) => ({ id, position: [tick, id, 0], fuel: 50 - tick })),
  );
  recorder.record("drivers", [{ id: 3, position: [0, 0, 1], parent: 1 }]);
  if (tick === 0) {
    recorder.label(1, "Adalind", "account-1");
    recorder.label(2, "Brunhild", "account-2");
    recorder.attach("level.json", "{}");
    recorder.attach("notes.txt", "secret");
    recorder.chapter("warm-up");
  }
  if (tick === 4) recorder.chapter("race");
  if (tick === 5) [1, 2].forEach((id) => recorder.event(id === 1 ? "lap" : "crash", [id]));
  if (tick === 7) recorder.endChapter();
});

const filtered = (options) => new Replay(race.toBytes(options));
const idsIn = (replay, track) => new Player(replay).entities(track).map(({ id }) => id);
const kindsIn = (replay) => [...replay.events()].map(({ kind }) => kind);

test("chapters are listed, and each is a clip", () => {
  assert.deepEqual(
    race.chapters.map(({ name, start, end }) => [name, Math.round(start), Math.round(end)]),
    [
      ["warm-up", 0, 4],
      ["race", 4, 7],
    ],
  );
  const fuelIn = (replay) => valuesIn(replay, "cars").map(({ fuel }) => fuel);
  assert.deepEqual(fuelIn(race.chapter("warm-up")), [50, 49, 48, 47]);
  assert.throws(() => race.chapter("rac"), { code: "usage", message: /did you mean `race`/ });

  const rebased = filtered({ chapter: "race", rebase: true });
  assert.deepEqual([rebased.start, Math.round(rebased.end), fuelIn(rebased)], [0, 3, [46, 45, 44, 43]]);
});

test("a ghost holds one entity, and nobody else's name", () => {
  const bytes = race.toBytes({ entities: [1], attachments: ["level.json"] });
  const ghost = new Replay(bytes);
  assert.deepEqual([idsIn(ghost, "cars"), kindsIn(ghost), ghost.attachments], [[1], ["lap"], ["level.json"]]);
  assert.deepEqual(
    ["Adalind", "Brunhild", "account-2", "secret", "drivers"].filter((text) => Buffer.from(bytes).includes(text)),
    ["Adalind"],
  );
});

test("a clip keeps the tracks and the kinds of event that are listed", () => {
  assert.deepEqual(
    filtered({ tracks: ["cars"] }).schema.tracks.map(({ name }) => name),
    ["cars"],
  );
  assert.deepEqual(kindsIn(filtered({ events: ["crash"] })), ["crash"]);
});

test("a parent keeps only its pose, and `apply` leaves the rest of its object alone", () => {
  const player = new Player(filtered({ entities: [3n] }));
  assert.deepEqual(player.entities("cars")[0].value, { position: [0, 1, 0], fuel: null });
  const car = { position: [9, 9, 9], fuel: 9 };
  player.apply("cars", () => car);
  assert.deepEqual(car, { position: [0, 1, 0], fuel: 9 });
});

test("a filter that would keep more than it seems to is refused", () => {
  assert.throws(() => race.toBytes({ entities: [] }), /`entities` is empty/);
  assert.throws(() => race.toBytes({ attachments: [] }), /`attachments` needs/);
  assert.throws(() => race.toBytes({ entity: 1 }), /no option `entity`/);
  assert.throws(() => race.toBytes({ tracks: "cars" }), /`tracks` must be an array/);
  assert.throws(() => race.toBytes({ tracks: ["car"] }), /did you mean `cars`/);
});

test("replays that overlap get new ids, which their references follow", () => {
  const { bytes, newIds } = mergeReplays([race, { replay: race, offset: 2 }]);
  assert.deepEqual([newIds[0], [...newIds[1].keys()]], [new Map(), [1, 2, 3]]);

  const merged = new Replay(bytes);
  const player = new Player(merged);
  player.seek(5.5);
  const valueOf = (track, wanted) => player.entities(track).find(({ id }) => id === wanted).value;
  const [car, driver] = [newIds[1].get(1), newIds[1].get(3)];
  assert.deepEqual([valueOf("cars", 1).position[0], valueOf("cars", car).position[0]], [5.5, 3.5]);
  assert.deepEqual([valueOf("drivers", driver).parent, merged.labels.get(car).name], [car, "Adalind"]);
});

test("replays that follow each other keep their ids, and the options apply to the whole", () => {
  const { bytes, newIds } = mergeReplays([race, { replay: race, offset: 10 }], { entities: [2] });
  const merged = new Replay(bytes);
  assert.deepEqual([newIds, merged.end, idsIn(merged, "cars")], [[new Map(), new Map()], 19, [2]]);
});

test("a merge that cannot be made says why", () => {
  const other = replayOf(`tracks.cars.fields.position.kind = "text"`, 1, (recorder) =>
    recorder.record("cars", [{ id: 1, position: "pole" }]),
  );
  assert.throws(() => mergeReplays([race, other]), {
    code: "usage",
    message: /`fuel` cannot be merged: replay 2 does not/,
  });
  assert.throws(() => mergeReplays([]), /no replay to merge/);
  assert.throws(() => mergeReplays([race.toBytes()]), /a Replay is needed/);
  assert.throws(() => mergeReplays([{ replay: race, ofset: 1 }]), /no option `ofset`/);
  assert.throws(() => mergeReplays([race], { tags: ["a"] }), /merging has no option `tags`/);
});
