// Understanding a match: teams, health, the score, events in words, links and framing.

import { Desk, click, ghosts, launch, pixels, seconds, settled, shows, visitor, where } from "./support.js";
import { MARKUP, packWalk } from "./walk.js";
import { TRACES, packTrace } from "./traces.js";
import { after, test } from "node:test";
import assert from "node:assert/strict";

const [desk, browser] = [new Desk(), await launch()];
after(() => browser.close().then(() => desk.clear()));
const visit = visitor(browser);
const tab = (page, name) => page.getByRole("tab", { name }).click();
const link = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1));

desk.example("shooter", "shooter.kineo");
packWalk(desk);
desk.write("plain.toml", "");
const shooter = (await desk.serve("view shooter.kineo --config plain.toml")).url;

/** Finds the killer's first kill, follows them, and checks that a copied link gives the same picture. */
async function findAndFollow(context, url, killer) {
  const page = await visit(context, `${url}#t=1`, { permissions: ["clipboard-read", "clipboard-write"] });
  await settled(page);
  await page.keyboard.press("/");
  await page.keyboard.type(`${killer} killed`);
  await page.locator(".event-list[aria-busy=false]").waitFor();
  const sentences = await page.locator(".listed .sentence").allTextContents();

  await page.locator(".listed button").first().click();
  await settled(page);
  const time = await seconds(page);
  const inPicture = await page.locator(".stage canvas[role]").getAttribute("aria-description");
  const [, victim] = /killed (.+?)( with .*)?$/.exec(sentences[0]);
  assert.ok(inPicture.includes(killer) && inPicture.includes(victim), `${inPicture} should have both`);

  await click(page, "Follow");
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(420, 330);
  await page.mouse.up();
  await page.mouse.wheel(0, 200);
  await settled(page);
  await click(page, "Copy a link");
  const second = await visit(context, await page.evaluate(() => navigator.clipboard.readText()));
  await settled(second);
  await shows(second, "button[aria-pressed=true]", "Follow");
  assert.equal(await seconds(second), time);
  const [own, linked] = [await pixels(page), await pixels(second)];
  const differing = own.data.filter((byte, at) => Math.abs(byte - linked.data[at]) > 40).length;
  assert.ok(own.data.length === linked.data.length && differing < 200, `${differing} bytes differ`);
  await shows(second, ".listed .sentence", sentences[0]);
  await tab(second, "Entities");
  await shows(second, ".details h2", killer);
  return { sentences, time };
}

const skip = !TRACES.includes("cs2-dust2") && "KINEO_CORPUS has no cs2-dust2";
test("in a real match, a kill is found by the killer's name, followed and shared", { skip }, async (context) => {
  const names = "Alfa Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliett".split(" ");
  desk.write("labels.csv", ["entity,name", ...names.map((name, id) => `${id},${name}`)].join("\n"));
  desk.write("cs.toml", "viewer.event_text.kill = '{2} killed {1}'");
  packTrace(desk, "cs2-dust2", "--labels", "labels.csv");
  const { sentences, time } = await findAndFollow(
    context,
    (await desk.serve("view cs2-dust2.kineo --config cs.toml")).url,
    "Hotel",
  );

  const events = desk
    .kineo("unpack cs2-dust2.kineo --events")
    .split("\n")
    .map((line) => line.split(","));
  const kills = events.filter(([, kind, , killer]) => kind === "kill" && killer === "7");
  assert.deepEqual(
    sentences,
    kills.map(([, , victim]) => `Hotel killed ${names[victim]}`),
  );
  assert.ok(kills[0][0] - 1.501 < time && time < kills[0][0], `${time} is just before ${kills[0][0]}`);
});

test("a replay's own wording serves as well", async (context) => {
  const { sentences } = await findAndFollow(context, shooter, "Bot 2");
  assert.match(sentences[0], /^Bot 2 killed Bot \d+ with \w+$/);
});

test("teams have their own colours, and the scoreboard has the score", async (context) => {
  const page = await visit(context, `${shooter}#t=2`);
  await settled(page);
  const colourOf = (name) =>
    page
      .getByRole("button", { name, exact: true })
      .evaluate((button) => getComputedStyle(button, "::before").backgroundColor);
  const colours = await Promise.all([1, 2, 3, 4].map((number) => colourOf(`Bot ${number}`)));
  assert.deepEqual(colours, ["rgb(255, 107, 107)", "rgb(94, 170, 255)", colours[0], colours[1]]);
  const image = await pixels(page);
  const counts = [(r, g, b) => r > 180 && g < 120 && b < 120, (r, g, b) => b > 200 && r < 110].map(
    (is) => where(image, is).length,
  );
  assert.ok(Math.min(...counts) > 200, `red and blue have ${counts} pixels`);
  assert.ok(where(image, (r, g, b) => r === 126 && g === 224 && b === 138).length > 200, "health bars are green");
  await shows(page, ".scoreboard", /Blue\d alive.*Red\d alive.*score\d+ : \d+round1timer3[78]/);
});

test("a role and the axes can be changed on the page, and stay in the link", async (context) => {
  const page = await visit(context, `${shooter}#t=2&tab=display`);
  await shows(page, ".scoreboard", "Red");
  await page.getByRole("combobox", { name: "Team" }).selectOption("None");
  await page.locator(".scoreboard", { hasText: "round", hasNotText: "Red" }).waitFor();
  await shows(await visit(context, page.url()), ".scoreboard", /^score/);
  await click(page, "Undo my changes");
  await shows(page, ".scoreboard", "Red");

  const walk = await visit(context, `${(await desk.serve("view walk.kineo")).url}#t=10&camera=top&tab=display`);
  await walk.getByLabel("Axes").selectOption("Left-handed");
  await walk.locator(".display button:enabled").waitFor();
  const [ann, other] = await ghosts(walk);
  assert.ok(other.y < ann.y, "south is now up");
});

test("the timeline zooms and has a row for each kind, and a mark leads to its event", async (context) => {
  const page = await visit(context, `${shooter}#t=30`);
  await settled(page);
  assert.deepEqual((await page.locator(".titles button").allTextContents()).sort(), [
    "Chat",
    "Explosion",
    "Kill",
    "RoundStart",
    "Teleported",
  ]);
  for (const key of "zz") await page.keyboard.press(key);
  await page.waitForURL(/zoom=/);
  const [from, to] = link(page).get("zoom").split(",").map(Number);
  assert.ok(Math.abs(from - 22.5) < 0.1 && Math.abs(to - 37.5) < 0.1, `${from} to ${to}`);

  const { events } = await (await fetch(`${shooter}api/find?kind=Kill&from=24000000`)).json();
  const [bar, row] = [
    await page.getByRole("slider").boundingBox(),
    await page.locator(".titles").getByText("Kill").boundingBox(),
  ];
  await page.mouse.click(bar.x + (bar.width * (events[0][0] / 1e6 - from)) / (to - from) + 2, row.y + row.height / 2);
  await page.waitForURL(/focus=/);
  assert.deepEqual(
    [Math.round(1e6 * link(page).get("t")), link(page).get("focus")],
    [events[0][0] - 1.5e6, events[0][2].join()],
  );
});

test("an entity that is far away does not set the scale, and a crowd is seen from above", async (context) => {
  const row = (tick, id) => [
    tick / 10,
    id,
    id ? 10 * Math.sin(7 * id) + tick / 10 : 1e5 + tick,
    0,
    10 * Math.cos(3 * id),
  ];
  for (const [count, camera] of [
    [8, "Orbit"],
    [400, "Top"],
  ]) {
    const rows = Array.from({ length: 50 * count }, (_, at) => row(Math.floor(at / count), at % count));
    desk.write("far.csv", ["time,entity,x,y,z", ...rows].join("\n"));
    desk.kineo("pack far.csv --up y -o far.kineo");
    const page = await visit(context, `${(await desk.serve("view far.kineo")).url}#t=2`);
    await settled(page);
    await shows(page, "button[aria-pressed=true]", camera);
    const image = await pixels(page);
    const columns = where(image, (red, green, blue) => Math.max(red, green) > 170 && blue < 60).map(({ x }) => x);
    const spread = columns.reduce((most, x) => Math.max(most, x)) - columns.reduce((least, x) => Math.min(least, x));
    assert.ok(spread > 0.3 * image.width, `${count} entities take ${spread} pixels`);
  }
});

test("markup in names, kinds, wordings and teams stays text", async (context) => {
  desk.write("m.csv", `time,entity,x,y,z,team\n0,${MARKUP},0,0,0,${MARKUP}\n1,${MARKUP},1,0,0,${MARKUP}`);
  desk.write("e.csv", `time,kind,entity\n0.5,${MARKUP},${MARKUP}\n0.6,said,${MARKUP}`);
  desk.kineo("pack m.csv --events e.csv -o", `${MARKUP}.kineo`, "--meta", "event_text.said=<b>{1}</b>");
  const { url } = await desk.serve("view", 0, `${MARKUP}.kineo`, `${MARKUP}.kineo`);
  const page = await visit(context, `${url}#t=0.7&entity=0`);
  await shows(page, ".events", `<b>${MARKUP} (A)</b>`);
  await shows(page, ".titles", MARKUP);
  for (const name of ["Compare", "Entities", "Events", "Evidence"]) {
    await tab(page, name);
    await shows(page, "aside > section:not([hidden])", MARKUP);
  }
  assert.equal(await page.locator("main img, h1 img, .sentence b").count(), 0);
});

test("everything can be reached by keyboard", async (context) => {
  const page = await visit(context, `${shooter}#t=10`);
  await settled(page);
  for (const key of ["n", "n", "Shift+N", "3", "a", "e"]) await page.keyboard.press(key);
  await page.waitForURL(/entity=1&camera=follow&view=-0\.2,0,1\.25/);
  await page.keyboard.press("/");
  await page.keyboard.type("rush");
  await page.keyboard.press("Enter");
  await shows(page, ".listed [aria-pressed=true]", "rush");
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.locator(".listed button:nth-child(2)[aria-pressed=true]").waitFor();
  await shows(page, ".listed [aria-pressed=true]", "rush");
});
