// The conformance files that have a structure, late events or chapters.

import { readFileSync, readdirSync } from "node:fs";
import assert from "node:assert/strict";
import { kineo } from "./installed.js";
import { test } from "node:test";

const { Player, Replay } = kineo;
const FOLDER = new URL("../../../conformance/structure/", import.meta.url);
const RELATIVE_ERROR = 1e-12;

const micros = (seconds) => Math.round(1e6 * seconds);

function assertAlike(actual, expected, place) {
  if (typeof actual === "bigint") return assert.equal(String(actual), expected, place);
  if (typeof expected === "number" && typeof actual === "number") {
    const error = Math.abs(actual - expected) / Math.max(1, Math.abs(expected));
    return assert.ok(error <= RELATIVE_ERROR, `${place}: ${actual} is not ${expected}`);
  }
  if (typeof expected !== "object" || expected === null) return assert.equal(actual, expected, place);
  assert.ok(typeof actual === "object" && actual !== null, place);
  assert.equal(actual.length, expected.length, place);
  // A member that the recording game skipped is `null` here.
  for (const key of Object.keys({ ...actual, ...expected })) {
    assertAlike(actual[key], expected[key] ?? null, `${place}/${key}`);
  }
}

/** Returns a value for each field, and for each element of a list. An `any` is left out. */
function cellsOf(fields, value) {
  const cell = (kind, found) => {
    if (found === null || found === undefined) return null;
    if (found instanceof Uint8Array) return [...found];
    return kind === "int" || kind === "entity" ? String(found) : found;
  };
  return fields
    .filter(({ kind }) => kind !== "any")
    .flatMap(({ name, kind, path = [name], count }) => {
      const found = path.reduce((holder, step) => holder?.[step], value);
      if (count === undefined) return [cell(kind, found)];
      return Array.from({ length: count }, (_, index) => cell(kind, found?.[index]));
    });
}

/** The files hold an `any` as its text, which JavaScript never sees. */
function withoutAny(fields, cells) {
  const kinds = fields.flatMap(({ kind, count = 1 }) => Array(count).fill(kind));
  return cells.filter((_, index) => kinds[index] !== "any");
}

function checkTrack(replay, { name, global, fields }, expected) {
  assert.deepEqual([name, global], [expected.name, expected.global]);
  const checkFrames = (key, frames, note) => {
    const row = (entity) => [String(entity.id), entity[note], ...cellsOf(fields, entity.value)];
    const expectedRow = ([id, noted, ...cells]) => [id, noted, ...withoutAny(fields, cells)];
    assertAlike(
      frames.map(({ time, entities }) => [micros(time), entities.map(row)]),
      expected[key].map(([time, rows]) => [time, rows.map(expectedRow)]),
      `${name}/${key}`,
    );
  };
  const played = (space) => {
    const player = new Player(replay);
    player.space = space;
    return expected.played.map(([time]) => {
      player.seek(time / 1e6);
      return player.frame(name);
    });
  };

  const frames = [...replay.frames(name)];
  checkFrames("frames", frames, "cut");
  checkFrames("played", played("local"), "origin");
  if (expected.world) checkFrames("world", played("world"), "origin");
  if (expected.nested) {
    const values = frames.map(({ entities }) => entities.map(({ value }) => value));
    assertAlike(values, expected.nested, `${name}/nested`);
  }
}

const names = readdirSync(FOLDER).filter((name) => name.endsWith(".kineo"));
assert.ok(names.includes("parents.kineo"));
for (const name of names) {
  test(`${name} reads as expected`, () => {
    const expected = JSON.parse(readFileSync(new URL(`${name.split(/[-.]/)[0]}.json`, FOLDER)));
    const replay = new Replay(readFileSync(new URL(name, FOLDER)));
    const { tracks, events: kinds } = replay.schema;

    assert.equal(tracks.length, expected.tracks.length);
    tracks.forEach((track, index) => checkTrack(replay, track, expected.tracks[index]));

    const chapters = replay.chapters.map(({ name, start, end }) => [name, micros(start), micros(end)]);
    assert.deepEqual(chapters, expected.chapters);

    const fieldsOf = (kind) => kinds.find(({ name }) => name === kind)?.fields ?? [];
    const event = ({ time, kind, entities, value }) => {
      return [micros(time), kind, entities.map(String), cellsOf(fieldsOf(kind), value)];
    };
    const expectedEvent = ([time, kind, entities, cells]) => [time, kind, entities, withoutAny(fieldsOf(kind), cells)];
    assertAlike([...replay.events()].map(event), expected.events.map(expectedEvent), "events");
  });
}
