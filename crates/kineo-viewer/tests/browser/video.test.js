// Exporting a span as a video, which ffmpeg then decodes.

import { Desk, click, isRed, launch, settled, shows, visitor, where } from "./support.js";
import { after, test } from "node:test";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { packWalk } from "./walk.js";

const [desk, browser] = [new Desk(), await launch()];
after(() => browser.close().then(() => desk.clear()));
const visit = visitor(browser);
packWalk(desk);
const walk = (await desk.serve("view walk.kineo")).url;
const [WIDTH, HEIGHT, FRAMES_PER_SECOND] = [1280, 720, 30];

const run = (program, file, line) =>
  execFileSync(program, ["-v", "error", "-i", file, ...line.split(" ")], { maxBuffer: 1 << 30 });

async function exported(page) {
  await settled(page);
  const downloading = page.waitForEvent("download", { timeout: 120_000 });
  await click(page, "Export video");
  await page.getByRole("progressbar").waitFor();
  const download = await downloading;
  const file = await download.path();
  const { format, frames } = JSON.parse(
    run("ffprobe", file, "-show_entries format=duration:frame=best_effort_timestamp_time -of json"),
  );
  return {
    name: download.suggestedFilename(),
    file,
    seconds: Number(format.duration),
    times: frames.map((frame) => Number(frame.best_effort_timestamp_time)),
  };
}

/** Returns where Ann is across each frame. */
function placesOfAnn(file) {
  const bytes = run("ffmpeg", file, "-xerror -vsync passthrough -f rawvideo -pix_fmt rgba -");
  const size = 4 * WIDTH * HEIGHT;
  return Array.from({ length: bytes.length / size }, (_, index) => {
    const places = where({ data: bytes.subarray(index * size, (index + 1) * size), width: WIDTH }, isRed);
    return places.reduce((sum, { x }) => sum + x, 0) / places.length;
  });
}

for (const [extension, refused] of [
  ["mp4", "none"],
  ["webm", "avc"],
]) {
  test(`a video as ${extension} has the right length, and each of its frames is a step further`, async (context) => {
    const page = await visit(context, `${walk}#t=44&span=44,56&speed=8&camera=top&view=0,0,2.5,0,0,0`);
    // Not every browser can encode H.264.
    await page.evaluate((refused) => {
      const check = VideoEncoder.isConfigSupported;
      VideoEncoder.isConfigSupported = async (config) =>
        config.codec.startsWith(refused) ? { supported: false } : check(config);
    }, refused);
    const { name, file, seconds, times } = await exported(page);
    assert.equal(name, `clip-44-56.${extension}`);
    assert.ok(Math.abs(seconds - 12 / 8) < 0.002, `${seconds} s`);
    assert.deepEqual(
      times.map((time) => Math.round(time * FRAMES_PER_SECOND)),
      [...Array(45).keys()],
    );

    const places = placesOfAnn(file);
    const steps = places.slice(1).map((place, index) => place - places[index]);
    const mean = (places.at(-1) - places[0]) / steps.length;
    assert.ok(mean > 2 && steps.every((step) => Math.abs(step - mean) < 0.4 * mean), `${steps}`);
  });
}

test("a crowd, which the page shows at a lower rate, gets every frame", async (context) => {
  const rows = Array.from({ length: 3 * 1500 }, (_, at) => [
    Math.floor(at / 1500),
    at % 1500,
    (at % 40) + at / 1500,
    (at % 1500) / 40,
  ]);
  desk.write("crowd.csv", ["time,entity,x,y", ...rows].join("\n"));
  desk.kineo("pack crowd.csv -o crowd.kineo");
  const { times } = await exported(await visit(context, `${(await desk.serve("view crowd.kineo")).url}#t=0&span=0,1`));
  assert.equal(times.length, FRAMES_PER_SECOND);
});

test("a video can be cancelled, and one that is too long or cannot be made says so", async (context) => {
  const page = await visit(context, `${walk}#t=0&span=0,100`);
  await settled(page);
  await click(page, "Export video");
  await page.waitForFunction(() => document.querySelector("progress").value > 0);
  await click(page, "Cancel the video");
  await page.getByRole("progressbar").waitFor({ state: "hidden" });
  assert.ok(await page.getByRole("alert").isHidden());

  await page.getByLabel("Speed").selectOption("0.1×");
  await click(page, "Export video");
  await shows(page, "[role=alert]", "up to 10 minutes");

  const old = await visit(context, `${walk}#t=0&span=0,1`);
  await old.evaluate(() => delete window.VideoEncoder);
  await click(old, "Export video");
  await shows(old, "[role=alert]", "cannot make videos");
});

test("a video says where nothing was recorded", async (context) => {
  desk.write("gap.csv", "time,entity,x,y\n0,1,0,0\n0.1,1,1,0\n9,1,2,0\n9.1,1,3,0");
  desk.kineo("pack gap.csv -o gap.kineo");
  const page = await visit(context, `${(await desk.serve("view gap.kineo")).url}#t=0&span=0,0.2`);
  const { file } = await exported(page);
  const [top, height] = [52, 24];
  const bytes = run("ffmpeg", file, `-vf crop=${WIDTH}:${height}:0:${top} -f rawvideo -pix_fmt gray -`);
  const lit = (frame) =>
    bytes.subarray(frame * WIDTH * height, (frame + 1) * WIDTH * height).filter((grey) => grey > 150).length;
  assert.ok(lit(0) === 0 && lit(5) > 500, `${lit(0)} and ${lit(5)} pixels of text`);
});
