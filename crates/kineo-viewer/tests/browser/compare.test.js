// Several replays together: from the command line, and from a leaderboard.

import { Desk, click, ghosts, launch, shows, visitor } from "./support.js";
import { after, test } from "node:test";
import assert from "node:assert/strict";

const [desk, browser] = [new Desk(), await launch()];
after(() => browser.close().then(() => desk.clear()));
const visit = visitor(browser);

// Each runs 100 units east, on a clock of its own. Their tolerances differ, as those of two logs may.
for (const [name, start, seconds, tolerance] of [
  ["Ann", 0, 10, 0.01],
  ["Bo", 700, 12.5, 0.02],
]) {
  const rows = Array.from(
    { length: 10 * seconds + 1 },
    (_, tick) => `${start + tick / 10},1,${(10 * tick) / seconds},0,0`,
  );
  desk.write("run.csv", ["time,entity,x,y,z", ...rows].join("\n"));
  desk.write("labels.csv", `entity,name,account\n1,${name},user-${name}`);
  desk.write(
    "run.toml",
    `tracks.run.fields.position = { kind = 'vec3', tolerance = ${tolerance}, columns = ['x', 'y', 'z'] }`,
  );
  desk.kineo(`pack run.csv --schema run.toml --labels labels.csv -o ${name}.kineo`);
  desk.kineo(`store board vault sprint --submit ${name}.kineo --account user-${name} --score ${seconds} --wins lower`);
}
desk.write("kineo.toml", "[viewer]\nghost_colours = ['#ff0000', '#00ff00']\ntrail_seconds = 0");

test("two files play together, with an offset that the page can change", async (context) => {
  const page = await visit(
    context,
    `${(await desk.serve("view Ann.kineo Bo.kineo --offset 2=-1")).url}#t=8&camera=top`,
  );
  await shows(page, ".scoreboard", "B against A+1.00 s");
  await shows(page, ".compare", "Bo (B): +1.50 s at the last place");
  const [ann, bo] = await ghosts(page);
  assert.ok(ann.x > bo.x + 0.03, "Ann is at 80, and Bo at 72");

  await page.getByLabel("Start B later").fill("-3");
  await page.keyboard.press("Enter");
  await shows(page, ".scoreboard", "−1.00 s");
  await shows(await visit(context, page.url()), ".scoreboard", "−1.00 s");
  await page.getByRole("tab", { name: "Entities" }).click();
  await click(page, "Bo (B)");
  await shows(page, ".details tr", "88.00, 0.00, 0.00");
  await shows(page, "figcaption", "Speed8 /s");
  assert.throws(() => desk.kineo("view Ann.kineo --offset 2=1"), /the last is number 1/);
});

test("a player picks two runs from a leaderboard", async (context) => {
  const { url } = await desk.serve("serve vault --host replays.test");
  const page = await visit(context, `${url}#token=${desk.kineo("token someone")}`, {
    viewport: { width: 390, height: 780 },
  });
  await page.getByRole("tab", { name: "Leaderboards" }).click();
  await page.getByLabel("Compare 1. Ann").check();
  assert.ok(await page.getByRole("button", { name: "Compare the ticked" }).isDisabled());
  await page.getByLabel("Compare 2. Bo").check();
  await click(page, "Compare the ticked");
  await shows(page, "section.compare", /A: Ann, 10.*B: Bo, 12.5.*\+2.50 s/);
  await shows(page, ".titles", "B against A");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});
