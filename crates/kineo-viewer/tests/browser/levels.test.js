// Levels, sight and evidence in the page, with WebGL and without. `fixtures.rs` has the levels.

import { MARKUP, OTHER, packWalk } from "./walk.js";
import { Desk, click, ghosts, isRed, launch, pixels, settled, shareLit, shows, visitor, where } from "./support.js";
import { after, test } from "node:test";
import assert from "node:assert/strict";

const desk = new Desk();
const browsers = { "with WebGL": await launch(), "without WebGL": await launch("--disable-webgl2") };
after(() => Promise.all(Object.values(browsers).map((browser) => browser.close())).then(() => desk.clear()));
const visit = visitor(browsers["with WebGL"]);

packWalk(desk);
desk.example("viewer-fixtures", "levels");
async function walkIn(level) {
  const [, extension] = level.split(".");
  desk.kineo(`repack walk.kineo --attach level.${extension}=${level} -o ${level}.kineo`);
  return (await desk.serve(`view ${level}.kineo`)).url;
}
const go = (page, hash) => page.evaluate((hash) => (location.hash = hash), hash);

for (const [name, browser] of Object.entries(browsers)) {
  for (const level of ["wall.glb", "wall.json"]) {
    test(`${level} ${name} is drawn, and hides Ann from the other's eyes in every camera`, async (context) => {
      const page = await visitor(browser)(context, `${await walkIn(level)}#t=30&entity=${OTHER}&camera=first`);
      await settled(page);
      assert.equal(await page.locator(".stage canvas[aria-hidden]").isVisible(), name === "with WebGL");
      // The wall is 5 wide and 10 high, and 10 ahead. Across 90°, that is a quarter of the picture's width.
      const { width, height } = await page.locator(".stage").boundingBox();
      const expected = Math.min(1, width / 2 / height) / 4;
      const lit = await shareLit(page);
      assert.ok(Math.abs(lit - expected) < 0.05, `${lit} is lit, and not ${expected}`);

      for (const [time, camera, caption] of [
        [44, "first", "Ann"],
        [46, "first", "Ann (out of sight)"],
        [56, "top", "Ann"],
        [54, "top", "Ann (out of sight)"],
        [50, "orbit", "Ann (out of sight)"],
      ]) {
        await go(page, `t=${time}&entity=${OTHER}&camera=${camera}`);
        await shows(page, ".time", `0:${time}.00`);
        const described = await page.locator(".stage canvas[role]").getAttribute("aria-description");
        assert.equal(
          described.split(", ").find((text) => text.startsWith("Ann")),
          caption,
        );
      }
      assert.equal(await page.locator("main img").count(), 0);
    });
  }
}

test("the level has depth, and a roof is cut away unless it is asked for", async (context) => {
  const page = await visit(context, `${await walkIn("room.glb")}#t=20&camera=top`);
  assert.ok((await ghosts(page)).every(Boolean) && (await shareLit(page)) < 0.1);
  const brightness = async () => where(await pixels(page), isRed).length;
  const bright = await brightness();
  await page.getByRole("tab", { name: "Display" }).click();
  await page.getByLabel("Draw roofs").check();
  await settled(page);
  assert.ok((await shareLit(page)) > 0.9);
  const dimmed = await brightness();
  assert.ok(dimmed < bright / 3, `under the roof, ${dimmed} of ${bright} pixels are still bright`);
});

test("a level that cannot be read is named, and the replay plays", async (context) => {
  desk.write("bad.glb", MARKUP);
  const page = await visit(context, `${await walkIn("bad.glb")}#t=20`);
  await shows(page, ".warnings", "level.glb: it is not whole binary glTF 2");
  assert.ok((await ghosts(page)).every(Boolean));
  desk.kineo("repack walk.kineo --attach house.glb=wall.glb -o house.kineo");
  await shows(
    await visit(context, (await desk.serve("view house.kineo")).url),
    ".warnings",
    "must be called level.glb",
  );
});

test("the evidence shows who followed whom through walls, and what it cannot show", async (context) => {
  const page = await visit(context, `${(await desk.serve("view cheat.kineo")).url}#t=5&tab=evidence`);
  await shows(page, ".evidence", "Select an entity");
  const followed = async (id) => {
    await go(page, `t=5&tab=evidence&entity=${id}`);
    await shows(page, ".evidence[aria-busy=false]", new RegExp(`Player ${id}Play examined120.0 s`));
    return parseFloat(await page.locator(".evidence dd").last().textContent());
  };
  const [honest, cheat] = [await followed(2), await followed(3)];
  assert.ok(cheat > 10 && cheat > 3 * honest, `${cheat} s against ${honest} s`);
  for (const text of ["no verdict", "Samples a second: 10.", "A flick can fit", "Only the attached level"]) {
    await shows(page, ".evidence", text);
  }
  const titles = await page.locator(".titles > *").allTextContents();
  assert.deepEqual(titles.slice(0, 2), ["Speed", "Turn rate"]);
  assert.match(titles[2], /^Player [0246]$/);

  await click(page, /Followed Player \d, unseen/);
  await shows(page, "button[aria-pressed=true]", "First person");
  await page.locator('.stage canvas[aria-description*="out of sight"]').waitFor();

  const bare = await visit(context, `${(await desk.serve("view walk.kineo")).url}#t=5&tab=evidence&entity=${OTHER}`);
  await shows(bare, ".evidence", /cannot tell.*so -z is assumed.*has no level/);
});

test("a yaw that has no unit is pointed out, and an angle is not", async (context) => {
  desk.write(
    "bare.toml",
    "[tracks.walk.fields]\nposition = { kind = 'vec3', columns = ['x', 'y', 'z'] }\nyaw.kind = 'float'",
  );
  desk.kineo("pack walk.csv --schema bare.toml -o bare.kineo");
  for (const [file, count] of Object.entries({ "bare.kineo": 1, "walk.kineo": 0 })) {
    const page = await visit(context, `${(await desk.serve(`view ${file}`)).url}#t=5&tab=evidence&entity=${OTHER}`);
    const cautions = (panel) => page.locator(`${panel} .caution`, { hasText: "“yaw” was recorded as a float" }).count();
    await shows(page, ".evidence", "no verdict");
    assert.equal(await cautions(".evidence"), count, file);
    await page.getByRole("tab", { name: "Display" }).click();
    await shows(page, ".display", "Yaw");
    assert.equal(await cautions(".display"), count, file);
  }
});

test("a report that names an entity, and no account, has its evidence", async (context) => {
  const id = desk.kineo("store report vault cheat.kineo --reporter someone --accused 3");
  const page = await visit(context, `${(await desk.serve("serve vault")).url}#id=${id}&tab=evidence`);
  await shows(page, ".evidence", "Player 3Play examined120.0 s");
});
