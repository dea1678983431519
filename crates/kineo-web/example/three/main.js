// A three.js game with a killcam in the corner, and a ghost of the best run.

import { MeshLambertMaterial, PerspectiveCamera, Vector3, WebGLRenderer } from "three";
import { Replay, Store, init } from "kineo";
import { ScenePlayer, SceneRecorder } from "kineo/three";
import { makeLevel, models } from "./models.js";
import { Game } from "./game.js";

const BOARD = "gauntlet";
const TICK = 1 / 60;
const LONGEST_FRAME = 0.25;
const KILLCAM = { before: 2, after: 0.3, speed: 0.7, eye: new Vector3(0.9, 1.7, -2.2), aim: new Vector3(0, 0.5, 6) };
const GHOST_MATERIAL = new MeshLambertMaterial({ color: 0xc0e6ff, transparent: true, opacity: 0.4 });

const element = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

await init();
const store = new Store("gauntlet");
const recorder = new SceneRecorder({ models, config: { recording: { window_seconds: 120 } } });
const game = new Game((object, model) => recorder.add(object, model));
const scene = makeLevel().add(game);
const killcamScene = makeLevel();

/** @type {{player: ScenePlayer, killer: number} | undefined} */
let killcam;
/** @type {ScenePlayer | undefined} */
let bestRun;
let bestText = "none yet";

/** @param {import("three").Object3D} killer */
async function showKillcam(killer) {
  const replay = await recorder.clip(KILLCAM.before, KILLCAM.after);
  killcam?.player.dispose();
  const player = new ScenePlayer(replay, { models });
  player.player.speed = KILLCAM.speed;
  player.addEventListener("finished", () => {
    player.dispose();
    killcam = undefined;
  });
  killcamScene.add(player);
  killcam = { player, killer: killer.id };
}

async function keepRun() {
  const file = recorder.last(game.seconds).toBytes({ entities: [game.runner.id], codec: "balanced" });
  await store.keepIfBest(BOARD, file, { score: game.seconds, wins: "lower" });
}

async function raceBestRun() {
  const best = await store.best(BOARD);
  if (!best) return;
  bestText = `${best.entry.score?.toFixed(2)} s`;
  bestRun?.dispose();
  const player = new ScenePlayer(new Replay(best.bytes), { models, material: GHOST_MATERIAL });
  player.addEventListener("finished", () => player.dispose());
  bestRun = player;
  scene.add(player);
}

/** @type {Set<string>} */
const keys = new Set();
addEventListener("keydown", ({ key }) => keys.add(key));
addEventListener("keyup", ({ key }) => keys.delete(key));
const axis = (/** @type {string} */ less, /** @type {string} */ more) =>
  Number(keys.has(more)) - Number(keys.has(less));

function tick() {
  const ending = game.step(TICK, new Vector3(axis("ArrowLeft", "ArrowRight"), 0, axis("ArrowUp", "ArrowDown")));
  recorder.update(TICK);
  if (!ending) return;
  if (ending.killer) showKillcam(ending.killer);
  else keepRun();
  game.restart();
  raceBestRun();
}

const renderer = new WebGLRenderer({ canvas: element("canvas"), antialias: true });
const camera = new PerspectiveCamera(50);
camera.position.set(0, 20, 10);
camera.lookAt(0, 0, -1.5);
const killcamCamera = new PerspectiveCamera(55, 16 / 9);

/** @param {import("three").Scene} shown @param {PerspectiveCamera} viewer @param {DOMRect} frame */
function draw(shown, viewer, { left, bottom, width, height }) {
  viewer.aspect = width / height;
  viewer.updateProjectionMatrix();
  renderer.setViewport(left, innerHeight - bottom, width, height);
  renderer.setScissor(left, innerHeight - bottom, width, height);
  renderer.render(shown, viewer);
}

function drawKillcam() {
  const killer = killcam?.player.getGhost(killcam.killer);
  element("#killcam").hidden = !killer;
  if (!killer) return;
  killcamCamera.position.copy(killer.localToWorld(KILLCAM.eye.clone()));
  killcamCamera.lookAt(killer.localToWorld(KILLCAM.aim.clone()));
  draw(killcamScene, killcamCamera, element("#killcam").getBoundingClientRect());
}

const resize = () => renderer.setSize(innerWidth, innerHeight);
addEventListener("resize", resize);
resize();
renderer.setScissorTest(true);
await raceBestRun();

let unplayed = 0;
/** @type {number | undefined} */
let lastFrame;
renderer.setAnimationLoop((milliseconds) => {
  const delta = Math.min((milliseconds - (lastFrame ?? milliseconds)) / 1000, LONGEST_FRAME);
  lastFrame = milliseconds;
  for (unplayed += delta; unplayed >= TICK; unplayed -= TICK) tick();
  bestRun?.update(delta);
  killcam?.player.update(delta);

  element("#status").textContent = `${game.seconds.toFixed(1)} s · Best: ${bestText}`;
  draw(scene, camera, new DOMRect(0, 0, innerWidth, innerHeight));
  drawKillcam();
});
