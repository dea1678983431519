// The viewer's page in Chromium: its own work for a frame of a crowd in a large level, and how soon an hour's replay shows.
// `cargo xtask bench-page` runs this.

import { Desk, launch, settled } from "../crates/kineo-viewer/tests/browser/support.js";
import assert from "node:assert/strict";

const isQuick = process.argv.includes("--quick");
const ENTITIES = isQuick ? 200 : 1000;
/** The level is a grid of this many squares on a side, each of two triangles. */
const GRID = isQuick ? 20 : 224;
const [FRAMES, SLOW_FRAMES] = isQuick ? [3, 3] : [600, 60];
const LONG_SECONDS = isQuick ? 20 : 3600;
const OPENINGS = isQuick ? 1 : 7;
const [CROWD_SECONDS, RATE, SIDE] = [isQuick ? 10 : 90, 10, 200];
const VIEWPORT = { width: 1280, height: 760 };
const [FLOAT, UNSIGNED_INT] = [5126, 5125];

/** Returns hilly ground as binary glTF. */
function hills() {
  const [points, indices] = [[], []];
  for (let row = 0; row <= GRID; row++) {
    for (let column = 0; column <= GRID; column++) {
      const [x, z] = [column, row].map((index) => SIDE * (index / GRID - 0.5));
      points.push(x, 3 * Math.sin(x / 7) * Math.cos(z / 9) - 2, z);
      const at = row * (GRID + 1) + column;
      if (row < GRID && column < GRID) indices.push(at, at + GRID + 1, at + 1, at + 1, at + GRID + 1, at + GRID + 2);
    }
  }
  const binary = Buffer.concat(
    [Float32Array.from(points), Uint32Array.from(indices)].map((list) => Buffer.from(list.buffer)),
  );
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: FLOAT, type: "VEC3", count: points.length / 3 },
      {
        bufferView: 0,
        byteOffset: 4 * points.length,
        componentType: UNSIGNED_INT,
        type: "SCALAR",
        count: indices.length,
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: binary.length }],
    buffers: [{ byteLength: binary.length }],
  });
  const number = (value) => Buffer.from(Uint32Array.of(value).buffer);
  const chunk = (kind, data) => Buffer.concat([number(data.length), Buffer.from(kind), data]);
  const chunks = Buffer.concat([
    chunk("JSON", Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)))),
    chunk("BIN\0", binary),
  ]);
  return Buffer.concat([Buffer.from("glTF"), number(2), number(12 + chunks.length), chunks]);
}

/** Every entity has a label, a team, health and a yaw, and is always moving. */
function packCrowd(desk) {
  const rows = ["time,entity,x,y,z,yaw,health,team"];
  for (let tick = 0; tick <= CROWD_SECONDS * RATE; tick++) {
    for (let id = 0; id < ENTITIES; id++) {
      const angle = id + tick / 40;
      const [x, z] = [
        0.4 * SIDE * Math.sin(7 * id) + 8 * Math.cos(angle),
        0.4 * SIDE * Math.cos(13 * id) + 8 * Math.sin(angle),
      ];
      const yaw = ((-angle * 180) / Math.PI) % 180;
      rows.push([
        tick / RATE,
        `Unit ${id}`,
        x.toFixed(2),
        1,
        z.toFixed(2),
        yaw.toFixed(1),
        100 - ((id + (tick >> 3)) % 90),
        id % 2,
      ]);
    }
  }
  desk.write("crowd.csv", rows.join("\n"));
  desk.write("level.glb", hills());
  desk.write(
    "crowd.toml",
    `[tracks.units.fields]
    position = { kind = "vec3", tolerance = 0.01, columns = ["x", "y", "z"] }
    yaw = { kind = "angle", tolerance = 0.5 }
    health.kind = "int"
    team.kind = "int"`,
  );
  desk.kineo("pack crowd.csv --schema crowd.toml --attach level.glb=level.glb -o crowd.kineo");
}

/** Runs in the page. It times each of the page's frames that draws the scene. */
function timeFrames() {
  const [request, clear] = [requestAnimationFrame, CanvasRenderingContext2D.prototype.clearRect];
  let hasDrawn = false;
  window.frameTimes = [];
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    hasDrawn ||= this.canvas.role === "img";
    clear.apply(this, area);
  };
  window.requestAnimationFrame = (work) =>
    request((now) => {
      const start = performance.now();
      hasDrawn = false;
      work(now);
      if (!hasDrawn) return;
      window.frameTimes.push(performance.now() - start);
      // It is on the screen by the time that the next frame starts.
      if (window.frameTimes.length === 1) request(() => (window.firstShown = performance.now()));
    });
}

const quantile = (values, share) => values.toSorted((one, other) => one - other)[Math.floor(share * values.length)];

/** Runs in the page. Without a graphics card, rasterising takes every core, and leaves the page a few frames a second. */
function skipRasterising() {
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    WebGL2RenderingContext.prototype[name] = () => {};
  }
}

async function open(browser, url) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  page.setDefaultTimeout(300_000);
  page.on("pageerror", (error) => assert.fail(error));
  await page.addInitScript(timeFrames);
  await page.goto(url);
  return page;
}

/** Returns milliseconds: the median and the 95th percentile of the script's frames, and the means of the page's work and of all its thread's. */
async function playing(browser, url, isRasterised) {
  const page = await open(browser, url);
  await settled(page);
  assert.ok(await page.locator(".stage canvas[aria-hidden]").isVisible(), "WebGL is not in use");
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    const total = (...names) => metrics.reduce((sum, { name, value }) => sum + (names.includes(name) ? value : 0), 0);
    return [total("ScriptDuration", "RecalcStyleDuration", "LayoutDuration"), total("TaskDuration")];
  };
  if (!isRasterised) await page.evaluate(skipRasterising);
  await page.keyboard.press("Space");
  await page.evaluate(() => (window.frameTimes = [0]));
  const before = await spent();
  await page.waitForFunction((count) => window.frameTimes.length > count, isRasterised ? SLOW_FRAMES : FRAMES, {
    polling: 500,
  });
  const [after, times] = [await spent(), await page.evaluate(() => window.frameTimes.slice(1))];
  await page.close();
  const means = after.map((seconds, index) => (1000 * (seconds - before[index])) / times.length);
  return [quantile(times, 0.5), quantile(times, 0.95), ...means];
}

/** Each opening has a new server and a new page. Returns the milliseconds from the start of each navigation. */
async function openings(browser, desk) {
  const times = [];
  for (let count = 0; count < OPENINGS; count++) {
    const { url, server } = await desk.serve("view long.kineo");
    const page = await open(browser, `${url}#t=${LONG_SECONDS / 2 + 7}`);
    times.push(await (await page.waitForFunction(() => window.firstShown, null, { polling: 200 })).jsonValue());
    await page.close();
    server.kill();
  }
  return times;
}

const [desk, browser] = [new Desk(), await launch()];
try {
  packCrowd(desk);
  desk.kineo(`demo --seconds ${LONG_SECONDS} -o long.kineo`);
  // These come first, because the browser goes on rasterising for a while after a page has closed.
  const times = await openings(browser, desk);
  const { url } = await desk.serve("view crowd.kineo");
  const grouped = (number) => number.toLocaleString("en");
  console.log(
    `| ${grouped(ENTITIES)} entities among ${grouped(2 * GRID * GRID)} triangles | Drawing, median ms | 95th percentile | Script, style and layout, mean ms | All of the main thread, mean ms |`,
  );
  console.log("|---|--:|--:|--:|--:|");
  const views = {
    "From above": "camera=top",
    Orbiting: "camera=orbit",
    "Following one, with its sight and graphs": "camera=follow&entity=1",
  };
  const cases = Object.entries(views).map(([name, link]) => [name, link, false]);
  for (const [name, link, isRasterised] of [...cases, ["Orbiting, rasterised in software", views.Orbiting, true]]) {
    const figures = await playing(browser, `${url}#t=1&${link}`, isRasterised);
    console.log(`| ${name} | ${figures.map((figure) => figure.toFixed(1)).join(" | ")} |`);
  }

  console.log(
    `\n| The demo, ${LONG_SECONDS / 60} minutes long | Median of ${OPENINGS}, ms | Slowest, ms |\n|---|--:|--:|`,
  );
  console.log(
    `| From navigating to the first picture | ${quantile(times, 0.5).toFixed(0)} | ${Math.max(...times).toFixed(0)} |`,
  );
} finally {
  await browser.close();
  desk.clear();
}
