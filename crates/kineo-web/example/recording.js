// All that the game has to say to Kineo.

export const CONFIG = {
  tracks: {
    hero: {
      rate: 20,
      fields: {
        position: { kind: "vec3", tolerance: 0.01 },
        yaw: { kind: "angle", tolerance: 0.1 },
        pitch: { kind: "angle", tolerance: 0.1 },
        tier: { kind: "int" },
        firing: { kind: "bool" },
        airborne: { kind: "bool" },
      },
    },
    enemies: {
      rate: 10,
      fields: {
        kind: { kind: "text" },
        position: { kind: "vec3", tolerance: 0.05 },
        yaw: { kind: "angle", tolerance: 0.5 },
      },
    },
    arena: { rate: 10, fields: { radius: { kind: "float", tolerance: 0.05 } } },
  },
  events: { upgrade: { fields: { tier: { kind: "int" } } } },
  recording: { codec: "balanced" },
};

/**
 * @param {import("kineo").Recorder} recorder
 * @param {Pick<import("./game.js").Game, "time" | "hero" | "enemies" | "arena" | "events">} game
 */
export function recordTick(recorder, game) {
  recorder.tick(game.time);
  recorder.record("hero", [game.hero]);
  recorder.record("enemies", game.enemies);
  recorder.record("arena", [game.arena]);
  for (const [kind, ids, fields] of game.events) recorder.event(kind, ids, fields);
}
