import { Desk, click, ghosts, launch, seconds, settled, shows, visitor } from "./support.js";
import { MARKUP, packWalk } from "./walk.js";
import { after, test } from "node:test";
import { mkdirSync, readFileSync, readdirSync } from "node:fs";
import assert from "node:assert/strict";
import { join } from "node:path";
import { once } from "node:events";

const [desk, browser] = [new Desk(), await launch()];
after(() => browser.close().then(() => desk.clear()));

packWalk(desk);
desk.kineo("demo --seconds 20 -o demo.kineo");

const visit = visitor(browser);

test("plays, pauses, steps, reverses and seeks", async (context) => {
  const page = await visit(context, (await desk.serve("view walk.kineo")).url);
  await shows(page, ".time", /^0:01/);
  await page.keyboard.press("Space");
  await click(page, "Ann");
  await settled(page);
  const paused = await seconds(page);
  await shows(page, ".details tr", `position±0.05${paused.toFixed(2)}, 0.00, 0.00`);
  await page.waitForTimeout(300);
  assert.equal(await seconds(page), paused);

  await page.keyboard.press("]");
  await shows(page, ".time", "0:42.25");
  await shows(page, ".details tr", "42.25, 0.00, 0.00interpolated");
  await shows(page, ".events", "wave: Ann");
  await shows(page, "figcaption", "Speed1 /s");
  await page.keyboard.press(".");
  await shows(page, ".details tr", "42.30, 0.00, 0.00recorded");
  await click(page, "Previous frame");
  await shows(page, ".time", "0:42.20");

  await page.getByLabel("Speed").selectOption("3×");
  await click(page, "Reverse");
  await click(page, "Play");
  await shows(page, ".time", /^0:3/);
  await click(page, "Pause");
  const bar = await page.getByRole("slider").boundingBox();
  await page.mouse.click(bar.x + 0.755 * bar.width, bar.y + 20);
  await shows(page, ".time", /^1:15/);

  await click(page, "Copy a link");
  await page.waitForURL(/t=75/);
  const second = await visit(context, page.url());
  await shows(second, ".time", await page.locator(".time").textContent());
  await shows(second, ".details h2", "Ann");
});

test("each camera shows the ghosts where they are", async (context) => {
  const page = await visit(context, `${(await desk.serve("view walk.kineo")).url}#t=10&camera=top`);
  await click(page, MARKUP);
  const [early, other] = await ghosts(page);
  assert.ok(
    early.x < 0.3 && Math.abs(other.x - 0.5) < 0.02 && other.y > early.y,
    `west is left, and south is down: ${JSON.stringify([early, other])}`,
  );
  await page.keyboard.press("End");
  const [late] = await ghosts(page);
  assert.ok(late.x > 0.8 && Math.abs(late.y - early.y) < 0.01);

  await click(page, "First person");
  await page.keyboard.press("Home");
  assert.deepEqual(await ghosts(page), [null, null]);
  for (let count = 0; count < 4; count++) await page.keyboard.press("l");
  const [passing] = await ghosts(page);
  assert.ok(Math.abs(passing.x - 0.25) < 0.04, "10 to the left and 20 ahead is a quarter across 90°");

  await click(page, "Ann");
  await page.keyboard.press("3");
  const [followed] = await ghosts(page);
  assert.ok(Math.abs(followed.x - 0.5) < 0.02 && Math.abs(followed.y - 0.5) < 0.08);
  await click(page, "Orbit");
  const [before] = await ghosts(page);
  await page.mouse.move(300, 400);
  await page.mouse.down();
  await page.mouse.move(700, 400, { steps: 3 });
  await page.mouse.up();
  assert.notDeepEqual((await ghosts(page))[0], before);
  await shows(page, "button[aria-pressed=true]", "Orbit");
});

test("an entity has the label that it had at the time", async (context) => {
  const { url } = await desk.serve("view", 0, join(import.meta.dirname, "../../../../conformance/notes.kineo"));
  const page = await visit(context, `${url}#t=1&entity=1`);
  await shows(page, ".inspector h2", /Ada.*user-1/);
  await page.goto(`${url}#t=3&entity=1`);
  await shows(page, ".inspector h2", /Bo.*user-2/);
  await shows(page, ".inspector button", "Bo");
});

test("a selected span downloads as a clip", async (context) => {
  const page = await visit(context, `${(await desk.serve("view walk.kineo")).url}#t=20`);
  await shows(page, ".time", "0:20.00");
  for (const key of ["i", "ArrowRight", "o"]) await page.keyboard.press(key);
  await shows(page, ".clipping", "0:20.00 to 0:25.00");
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download clip")]);
  const lines = desk.kineo("unpack", await download.path()).split("\n");
  assert.deepEqual([lines.length, lines[1].split(",")[0], lines.at(-1).split(",")[0]], [103, "20", "25"]);
});

test("staff search and settle a report, and a player sees only their own", async (context) => {
  ["walk", "demo"].forEach((name) => desk.kineo(`store put vault ${name}.kineo`));
  desk.kineo("store board vault kills --submit demo.kineo --account demo --score 77");
  desk.kineo("store report vault demo.kineo --reporter ann --accused demo --reason", MARKUP);
  const { url } = await desk.serve("serve vault --host replays.test");
  const page = await visit(context, `${url}#token=${desk.kineo("token mod --rank 100")}`);
  await shows(page, "tbody", "the pit");
  assert.ok(!page.url().includes("token"));
  await page.getByLabel("Map").fill("FIELD");
  await page.keyboard.press("Enter");
  await page.locator("tbody", { hasText: "field", hasNotText: "the pit" }).waitFor();
  await page.getByLabel("Tag").fill("nothing");
  await page.keyboard.press("Enter");
  await shows(page, ".empty", "Try fewer filters");

  await page.getByRole("tab", { name: "Reports" }).click();
  await page.getByText(MARKUP).click();
  await shows(page, ".report dd", MARKUP);
  await shows(page, "button[aria-pressed=true]", "Follow");
  await shows(page, ".details h2", "Player player · demo");
  await page.getByLabel("Note").fill("<b>flies</b> ok");
  await click(page, "Uphold");
  await shows(page, ".report", "Upheld");
  await shows(page, ".history li", "<b>flies</b> ok");
  assert.equal(await page.locator(".body img, .body b").count(), 0);
  const { report } = JSON.parse(desk.kineo("store search vault --status upheld --json"));
  assert.deepEqual([report.moderator, report.note], ["mod", "<b>flies</b> ok"]);
  const secret = page.url();
  await page.keyboard.press("F4");
  await shows(page, ".empty", "No reports are waiting");
  await page.keyboard.press("F4");
  await page.locator(".browser").waitFor({ state: "hidden" });

  const player = await visit(context, `${url}#token=${desk.kineo("token ann")}`, {
    viewport: { width: 390, height: 780 },
  });
  await player.locator("tbody", { hasText: "field", hasNotText: "the pit" }).waitFor();
  assert.deepEqual(await player.getByRole("tab").allTextContents(), ["My rounds", "Leaderboards"]);
  await player.getByRole("tab", { name: "Leaderboards" }).click();
  await player.getByText("77", { exact: true }).click();
  await shows(player, ".details h2", "Player");
  assert.equal(await player.evaluate(() => document.documentElement.scrollWidth), 390);
  await player.goto(secret);
  await shows(player, "[role=alert]", "not yours to watch");
  await shows(await visit(context, url), "[role=alert]", "Get a new one from the game");
});

test("an empty store, damage and a lost connection each say what to do", async (context) => {
  mkdirSync(join(desk.folder, "empty"));
  const page = await visit(context, (await desk.serve("serve empty")).url);
  await shows(page, ".empty", "kineo store put");
  desk.kineo("store put empty walk.kineo --id torn");
  desk.write(
    join(
      "empty",
      readdirSync(join(desk.folder, "empty")).find((name) => name.startsWith("b-")),
    ),
    "rubbish",
  );
  await page.evaluate(() => (location.hash = "id=torn"));
  await shows(page, "[role=alert]", "Store it again from a good copy");

  const bytes = readFileSync(join(desk.folder, "walk.kineo"));
  desk.write("damaged.kineo", bytes.fill(0, bytes.length >> 1, (bytes.length >> 1) + 60));
  const { url, server } = await desk.serve("view damaged.kineo");
  const watcher = await visit(context, `${url}#t=1`);
  await shows(watcher, ".warnings", "run kineo repair");
  await settled(watcher);
  server.kill();
  await once(server, "exit");
  await watcher.keyboard.press("ArrowRight");
  await shows(watcher, "[role=alert]", "Check that it is still running");
  await desk.serve("view damaged.kineo", url.port);
  await shows(watcher, ".time", "0:06.00");
  await watcher.getByRole("alert").waitFor({ state: "hidden" });
});

test("the config chooses strings, icons and colours, and the browser the language", async (context) => {
  desk.write(
    "own.toml",
    "[viewer]\nstrings.fit = 'Whole <map>'\nicons.link = '@'\ncolours.panel = '#123456'\nevent_icons.wave = '~'",
  );
  const page = await visit(context, `${(await desk.serve("view walk.kineo --config own.toml")).url}#t=43`, {
    locale: "es-MX",
  });
  for (const text of ["Órbita", "Whole <map>", "@"]) await shows(page, "button", text);
  await shows(page, ".events", "~ wave");
  assert.equal(
    await page.locator("aside").evaluate((side) => getComputedStyle(side).backgroundColor),
    "rgb(18, 52, 86)",
  );
});
