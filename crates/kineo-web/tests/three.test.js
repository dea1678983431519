// The adapter for three.js, in Chromium.

import { after, test } from "node:test";
import { desk, origin } from "./site.js";
import { findChromium, shows } from "../../kineo-viewer/tests/browser/support.js";
import { readFileSync, readdirSync } from "node:fs";
import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { execFileSync } from "node:child_process";
import { join } from "node:path";

const MOST_KILLCAM_LINES = 20;
const ROOT = join(import.meta.dirname, "../../..");

const { executablePath } = findChromium();
// WebGL, without a graphics card.
const browser = await chromium.launch({ executablePath, args: ["--disable-quic", "--enable-unsafe-swiftshader"] });
after(() => browser.close());

async function visit(context, path) {
  const [page, faults] = [await browser.newPage({ viewport: { width: 640, height: 360 } }), []];
  page.on("pageerror", (error) => faults.push(error));
  context.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(origin + path);
  return page;
}

async function run(context, name, input) {
  const page = await visit(context, "/crates/kineo-web/tests/three/page.html");
  const call = async ([name, input]) => (await import("/crates/kineo-web/tests/three/cases.js"))[name](input);
  return page.evaluate(call, [name, input]);
}

const bytesOf = (folder, name) => new Uint8Array(readFileSync(join(folder, name)));

for (const name of [
  "every_ghost_is_within_tolerance_at_every_tick",
  "events_fire_again_once_and_the_live_scene_is_undisturbed",
  "a_real_games_objects_come_back_during_a_pause",
  "what_has_no_model_is_refused",
  "damage_is_reported_and_what_is_left_plays",
  "a_stranger_sets_only_what_is_listed_and_builds_no_circle",
]) {
  test(name.replaceAll("_", " "), (context) => run(context, name));
}

test("another engine's trace stands up and faces the way it did", async (context) => {
  desk.write("walkers.csv", "time,entity,position_x,position_y,position_z,yaw\n0,7,100,200,300,90\n");
  desk.write("schema.toml", "up = 'z'\ntracks.walkers.fields = { position.kind = 'vec3', yaw.kind = 'angle' }");
  desk.kineo("pack walkers.csv --schema schema.toml -o walkers.kineo");
  await run(context, "another_engines_trace_stands_up_and_faces_the_way_it_did", bytesOf(desk.folder, "walkers.kineo"));
});

test("each packed trace plays", async (context) => {
  const names = readdirSync(process.env.KINEO_TRACES);
  assert.ok(names.length > 0);
  for (const name of names) await run(context, "a_packed_trace_plays", bytesOf(process.env.KINEO_TRACES, name));
});

test("the viewer shows meshes and cameras the right way round", async (context) => {
  desk.write("facing-3d.kineo", await run(context, "a_file_for_the_viewer"));
  const script = join(ROOT, "crates/kineo-viewer/tests/browser/facing.js");
  execFileSync(process.execPath, [script, join(desk.folder, "facing-3d.kineo")]);
});

test("the manual's samples run, and its killcam is short", async (context) => {
  const parts = readFileSync(join(ROOT, "docs/three.md"), "utf8").split("```js\n");
  const [killcam, ...others] = parts.slice(1).map((part) => part.split("```")[0]);
  assert.ok(killcam.trimEnd().split("\n").length <= MOST_KILLCAM_LINES && others.length === 2);
  await run(context, "the_manuals_killcam_plays", killcam);
  await run(context, "the_manuals_other_samples_run", others);
});

test("the example keeps a best run, and shows a killcam", async (context) => {
  const page = await visit(context, "/three/index.html");
  page.setDefaultTimeout(120_000);
  await shows(page, "#status", "Best: none yet");
  await page.keyboard.down("ArrowRight");
  await shows(page, "#status", /Best: \d/);
  await page.keyboard.up("ArrowRight");
  await page.locator("#killcam").waitFor();

  await page.reload();
  await shows(page, "#status", /Best: \d/);
});
