// Type-checked against the installed package, and never run.

import { type Entity, type Entry, Player, Recorder, Replay, Store, init, joinText, splitText } from "kineo";
import { inferConfig, mergeReplays } from "kineo";

interface Enemy {
  id: number;
  position: { x: number; y: number; z: number };
}
declare const enemies: Enemy[];

await init();
const recorder = new Recorder("", { windowOnly: false });
recorder.record("enemies", enemies);
recorder.record("enemies", new Map([[1n, { health: 3 }]]));
recorder.record("enemies", [{ id: 1, position: [0, 0, 0] }]);
recorder.recordColumns("enemies", new Uint32Array(1), { position: new Float32Array(3) });
const clip: Replay = await recorder.clip(5, 1);
const shown: Entity<{ position: [number, number, number] }>[] = new Player(clip).entities("enemies");
const best: Entry = (await new Store().keepIfBest("laps", recorder.finish(), { wins: "lower" })).best;
const strings = new Map(splitText(best.id, clip.toBytes({ tags: ["a"] })));
new Blob([await joinText(best.id, (key) => strings.get(key)), String(shown[0].value.position[2])]);

type GameEvent = { type: "hit"; victim: number } | { type: "dawn" };
declare const event: GameEvent;
const inferred: string = inferConfig({ tracks: { enemies }, globals: { match: { clock: 0 } }, events: [event] });
new Recorder(inferred).log(event);
const player = new Player(clip);
player.apply("enemies", new Map(enemies.map((enemy) => [enemy.id, enemy])), ["position"]);
player.applyGlobal("match", { clock: player.global<{ clock: number }>("match")?.clock });
player.advance(0.1, player.advance(0.1));
new Replay(mergeReplays([clip, { replay: clip, offset: 1 }], { entities: [1], rebase: true }).bytes);

// @ts-expect-error An event needs a kind.
recorder.log({ victim: 1 });
// @ts-expect-error An entity needs an id.
recorder.record("enemies", [{ position: [0, 0, 0] }]);
// @ts-expect-error Times are numbers.
recorder.tick("1");
// @ts-expect-error There is no such mode.
new Player(clip).interpolation = "bezier";
