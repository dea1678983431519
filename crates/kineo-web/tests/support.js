// What the tests of a game's own objects share.

import assert from "node:assert/strict";
import { kineo } from "./installed.js";

const { Recorder, Replay } = kineo;

/** A config with one track, `t`, that has these lines as its fields. */
export const track = (fields) => `[tracks.t.fields]\n${fields}`;

/** Records `ticks` ticks at `rate`. */
export function replayOf(config, ticks, each, rate = 1) {
  const recorder = new Recorder(config);
  for (let tick = 0; tick < ticks; tick++) {
    recorder.tick(tick / rate);
    each(recorder, tick);
  }
  return new Replay(recorder.finish());
}

/** Entity 1 of the track `t` has one of these values in each second. */
export const series = (config, values) =>
  replayOf(config, values.length, (recorder, tick) => recorder.record("t", [[1, values[tick]]]));

/** The value of the first entity in each frame. */
export const valuesIn = (replay, name = "t") => [...replay.frames(name)].map(({ entities }) => entities[0].value);

export const roundTrip = (config, values) => valuesIn(series(config, values));

export function assertNear(actual, expected, tolerance) {
  const numbers = [...actual];
  const isNear = (number, index) => Math.abs(number - expected[index]) <= tolerance;
  assert.ok(numbers.length === expected.length && numbers.every(isNear), `${numbers} is not near ${expected}`);
}
