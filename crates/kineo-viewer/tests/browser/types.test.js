// A game's own types in the page: parents, rich fields, global tracks, chapters and events. `fixtures.rs` has the game.

import { Desk, click, ghosts, launch, seconds, settled, shows, visitor } from "./support.js";
import { after, test } from "node:test";
import assert from "node:assert/strict";

const [desk, browser] = [new Desk(), await launch()];
after(() => browser.close().then(() => desk.clear()));
const visit = visitor(browser);

const MARKUP = "<img src=x onerror=alert(1)>";
const JEEP = "18446744073709551615";
const [ROAD_RADIUS, SEAT_RADIUS] = [20, 28];

desk.example("viewer-fixtures");
desk.example("shooter", "shooter.kineo");
// Ann is green and the jeep is red.
const COLOURS = "[viewer]\nghost_colours = ['#00ff00', '#ff0000']\n";
desk.write("kineo.toml", `${COLOURS}trail_seconds = 0`);
desk.write("trails.toml", `${COLOURS}trail_seconds = 30`);
const ride = (await desk.serve("view ride.kineo")).url;

/** Goes to a time, and waits for its picture. */
async function go(page, time, more = "") {
  await page.evaluate((hash) => (location.hash = hash), `t=${time}${more}`);
  await shows(page, ".time", `0:${time.toFixed(2).padStart(5, "0")}`);
}

const row = (page, name) => page.locator(".details tr", { has: page.locator("th", { hasText: name }) }).first();
const value = (page, name) => row(page, name).locator(".value").textContent();
const position = async (page, name) => (await value(page, name)).split(", ").map(Number);
const entities = (page) => page.locator(".entities button").allTextContents();

function assertClose(found, expected, tolerance) {
  const message = `${found} is not within ${tolerance} of ${expected}`;
  assert.ok(Math.hypot(...found.map((number, axis) => number - expected[axis])) < tolerance, message);
}

async function assertSeated(page, time) {
  const seat = [SEAT_RADIUS * Math.cos(time), 0, -SEAT_RADIUS * Math.sin(time)];
  assertClose(await position(page, "body.position"), seat, 0.01);
}

/** Waits until red (0) or green (1) lies all round the middle of the scene. Returns its least and greatest radius. */
async function ring(page, channel) {
  const measure = (channel) => {
    const canvas = document.querySelector(".stage canvas[role]");
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const quadrants = new Set();
    let [least, greatest] = [Infinity, 0];
    for (let at = 0; at < width * height; at++) {
      if (data[4 * at + channel] < 200 || data[4 * at + 1 - channel] > 60 || data[4 * at + 2] > 60) continue;
      const [x, y] = [(at % width) - width / 2, at / width - height / 2];
      quadrants.add(`${x > 0} ${y > 0}`);
      least = Math.min(least, Math.hypot(x, y));
      greatest = Math.max(greatest, Math.hypot(x, y));
    }
    return quadrants.size === 4 && [least, greatest];
  };
  return (await page.waitForFunction(measure, channel, { polling: 200 })).jsonValue();
}

test("a passenger is drawn and followed in the seat, between samples and after getting out", async (context) => {
  const page = await visit(context, `${ride}#t=0`);
  await settled(page);
  const { width, height } = await page.locator(".stage").boundingBox();
  const fromMiddle = ({ x, y }) => [(x - 0.5) * width, (y - 0.5) * height];
  for (const time of [3.27, 13.98]) {
    await go(page, time, "&camera=top");
    const [jeep, ann] = (await ghosts(page)).map(fromMiddle);
    const radius = (Math.hypot(...jeep) * SEAT_RADIUS) / ROAD_RADIUS;
    assertClose(ann, [radius * Math.cos(time), -radius * Math.sin(time)], 12);
  }

  await go(page, 5.27, "&entity=1&camera=follow");
  const [jeep, followed] = await ghosts(page);
  assertClose(fromMiddle(followed), [0, 0], 5);
  assert.ok(jeep, "the jeep is beside her");
  await assertSeated(page, 5.27);
  await shows(page, ".details tr", `In the world. Local to Jeep (#${JEEP}): 8.000, 0.000, 0.000`);
  await shows(page, "figcaption", "Speed28 /s");

  await go(page, 14.25, "&entity=1");
  await assertSeated(page, 14);
  assert.equal(await page.getByText("Local to").count(), 0);
});

test("a passenger's trail is the circle of the seat", async (context) => {
  const { url } = await desk.serve("view ride.kineo --config trails.toml");
  const page = await visit(context, `${url}#t=14.5&camera=top`);
  await settled(page);
  const [, road] = await ring(page, 0);
  const [inner, outer] = await ring(page, 1);
  assert.ok(inner > 1.2 * road && outer < 1.1 * inner, `${road}, ${inner}, ${outer}`);
});

test("the inspector shows each kind, and a list as one field", async (context) => {
  const page = await visit(context, `${ride}#t=2&entity=1`);
  await shows(page, ".details h2", "Ann");
  assert.equal(await value(page, "parent"), `Jeep (#${JEEP})`);
  assert.equal(await value(page, "plane"), "1, 2, 3, 4");
  assert.equal(await value(page, "tint"), "1, 0, 1, 1");
  const swatch = row(page, "tint").locator(".swatch");
  assert.equal(await swatch.evaluate((swatch) => getComputedStyle(swatch).backgroundColor), "rgb(255, 0, 255)");
  assert.equal(await value(page, "state"), JSON.stringify({ Says: MARKUP }));
  assert.equal(await value(page, "ammo"), "[6, 2]");
  assert.equal(await page.locator(".details > table > tr").count(), 7);

  await page.getByText("route list of 2").click();
  await shows(page, ".details details tr", "1exact3, 4");
  assert.equal(await page.locator(".body img").count(), 0);
});

test("a global track has a panel, and is no entity", async (context) => {
  const page = await visit(context, `${ride}#t=3&entity=0`);
  await shows(page, ".globals summary", "match");
  await shows(page, ".globals tr", "scoreexact[3, 7]");
  await shows(page, ".globals tr", MARKUP);
  await shows(page, ".details", "#0 is not here");
  assert.deepEqual(await entities(page), ["Ann", "Jeep"]);
  await go(page, 11);
  await shows(page, ".globals tr", "[11, 7]");
});

test("chapters lie along the timeline, and a click or a key goes to one", async (context) => {
  const page = await visit(context, `${ride}#t=1`);
  await shows(page, ".chapters [aria-pressed=true]", "Warm-up");
  const bar = await page.getByRole("slider").boundingBox();
  const second = await page.getByRole("button", { name: MARKUP }).boundingBox();
  assertClose([second.x, second.width], [bar.x + 0.4 * bar.width, 0.4 * bar.width], 1);

  await click(page, "Last round");
  await shows(page, ".time", "0:16.00");
  await page.keyboard.press("PageUp");
  await shows(page, ".time", "0:08.00");
  assert.deepEqual(await page.locator(".chapters [aria-pressed=true]").allTextContents(), [MARKUP]);
  await page.keyboard.press("PageDown");
  await shows(page, ".time", "0:16.00");
});

test("a late event shows its fields at its own time, and a pause shows all of one moment", async (context) => {
  const page = await visit(context, `${ride}#t=4`);
  await settled(page);
  assert.equal(await page.locator(".events").textContent(), "");
  await page.keyboard.press("]");
  await shows(page, ".events p", "chat: Jeep 0:04.2");
  assert.equal(await seconds(page), 4.25);
  assert.deepEqual(await page.locator(".events dt").allTextContents(), ["from", "text", "dice"]);
  assert.deepEqual(await page.locator(".events dd").allTextContents(), [`Jeep (#${JEEP})`, MARKUP, "[4, 5]"]);

  await page.keyboard.press("]");
  await shows(page, ".events p", "firework 0");
  assert.equal(await page.locator(".events p").count(), 6);
});

test("a filtered clip plays its passenger on a nameless parent", async (context) => {
  const page = await visit(context, `${(await desk.serve("view filtered.kineo")).url}#t=1.27&entity=1`);
  await shows(page, ".details h2", "Ann");
  await assertSeated(page, 6.27);
  await click(page, `car #${JEEP}`);
  await shows(page, ".details tr", "fuelexactunknown");
  await click(page, "Play");
  await shows(page, ".time", "0:05.00");
});

test("a merged file plays each recording side by side", async (context) => {
  const page = await visit(context, `${(await desk.serve("view merged.kineo")).url}#t=1`);
  await shows(page, ".time", "0:01.00");
  assert.deepEqual(await entities(page), ["Ann", "Jeep"]);
  await go(page, 6.27);
  assert.deepEqual(await entities(page), ["Ann", "Ann", "Jeep", "Jeep"]);
  await page.getByRole("button", { name: "Ann" }).last().click();
  await shows(page, ".details h2", "Ann");
  await assertSeated(page, 6.27 - 2.512);

  const lanes = await page.locator(".chapters div").all();
  for (const lane of lanes) {
    assert.deepEqual(await lane.locator("button").allTextContents(), ["Warm-up", MARKUP, "Last round"]);
  }
  assert.equal(lanes.length, 2);
  await go(page, 21);
  await click(page, "Play");
  await shows(page, ".time", "0:22.51");
  assert.deepEqual(await entities(page), ["Ann", "Jeep"]);
});

test("the shooter's match opens, on a phone too", async (context) => {
  const { url } = await desk.serve("view shooter.kineo");
  const page = await visit(context, `${url}#t=10.03&entity=1`, { viewport: { width: 390, height: 780 } });
  await shows(page, ".details summary", "skeleton list of 20");
  // The jeep is 35 from the origin, and has turned by 0.7 radians a second. The seat is at (0.5, 1, 1).
  const [x, , z] = await position(page, "transform.translation");
  const [cos, sin] = [Math.cos(0.7 * 10.03), Math.sin(0.7 * 10.03)];
  assertClose([x, z], [35.5 * cos + sin, cos - 35.5 * sin], 0.05);

  await click(page, "Round 2");
  await shows(page, ".globals tr", "roundexact2");
  await shows(page, ".events", /RoundStart.*round2/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});
