// What the page does when things go wrong around it, and that links keep their meaning.

import { ANN, packWalk } from "./walk.js";
import { Desk, click, ghosts, launch, seconds, settled, shows, visitor } from "./support.js";
import { after, test } from "node:test";
import { readFileSync, truncateSync } from "node:fs";
import assert from "node:assert/strict";
import { join } from "node:path";
import { once } from "node:events";

const [desk, browser] = [new Desk(), await launch()];
after(() => browser.close().then(() => desk.clear()));
const visit = visitor(browser);
packWalk(desk);
const walk = (await desk.serve("view walk.kineo")).url;

test("when another file is viewed on the same port, the old tab loads it afresh", async (context) => {
  const { url, server } = await desk.serve("view walk.kineo");
  const page = await visit(context, `${url}#t=1`);
  await settled(page);
  server.kill();
  await once(server, "exit");
  desk.kineo("demo --seconds 20 -o demo.kineo");
  await desk.serve("view demo.kineo", url.port);
  await page.keyboard.press("ArrowRight");
  await shows(page, "h1", "Kineo arena");
  await shows(page, ".entities", "Player");
});

test("a reload while playing keeps the time, the angle, the zoom and the speed, and plays on", async (context) => {
  const page = await visit(context, `${walk}#t=20`);
  await settled(page);
  for (const key of ["d", "e", "+", "Space"]) await page.keyboard.press(key);
  await shows(page, ".time", /^0:2[3-9]/);
  const before = await seconds(page);
  await page.reload();
  await page.getByRole("button", { name: "Pause" }).waitFor();
  assert.ok((await seconds(page)) >= before - 0.2);
  assert.match(page.url(), /view=0\.2,0,1\.25,0,0,0&speed=2/);
});

test("the links and the config of the first release mean what they did", async (context) => {
  const keys = "language = 'en'\nghost_size = 4\neye_height = 1\nfield_of_view = 100\ninvert_pitch = true";
  const strings = "strings.legend_event = 'x'\nstrings.damaged = 'y'\nstrings.camera_top = 'Map'\nicons.play = '>'";
  desk.write("old.toml", `[viewer]\n${keys}\n${strings}\ncolours.gap = '#112233'\n[roles]\nclip = 0`);
  const page = await visit(
    context,
    `${(await desk.serve("view walk.kineo --config old.toml")).url}#id=&t=12.5&entity=${ANN}&camera=top`,
  );
  await shows(page, ".time", "0:12.50");
  await shows(page, "button[aria-pressed=true]", "Map");
  await shows(page, ".details h2", "Ann");

  const garbled = await visit(
    context,
    `${walk}#t=x&entity=-1&camera=y&view=1,,z&zoom=9,1&span=1&speed=0&tab=z&focus=,x`,
  );
  assert.ok((await ghosts(garbled)).every(Boolean));
});

test(
  "a suspended server gets a message, which goes when it wakes",
  { skip: process.platform === "win32" },
  async (context) => {
    const { url, server } = await desk.serve("view walk.kineo");
    const page = await visit(context, `${url}#t=1`);
    await settled(page);
    server.kill("SIGSTOP");
    await page.keyboard.press("ArrowRight");
    await shows(page, "[role=alert]", "Check that it is still running");
    server.kill("SIGCONT");
    await shows(page, ".time", "0:06.00");
    await page.getByRole("alert").waitFor({ state: "hidden" });
  },
);

test("a file that is cut short while it is open gets a message", async (context) => {
  desk.kineo("repack walk.kineo -o cut.kineo");
  const page = await visit(context, `${(await desk.serve("view cut.kineo")).url}#t=1`);
  await settled(page);
  truncateSync(join(desk.folder, "cut.kineo"), 100);
  await page.evaluate(() => (location.hash = "t=75"));
  await shows(page, ".warnings", "is lost");
  await shows(page, ".notice", "This part of the file is lost");
});

test("losses are counted truly, and a file with nothing left says so", async (context) => {
  desk.kineo("pack walk.csv --schema schema.toml --codec plain --block-seconds 10 -o blocks.kineo");
  const whole = readFileSync(join(desk.folder, "blocks.kineo"));
  const damaged = async (shares) => {
    const bytes = Buffer.from(whole);
    for (const share of shares) bytes[Math.round(share * bytes.length)] ^= 0xff;
    desk.write(`lost-${shares.length}.kineo`, bytes);
    return visit(context, `${(await desk.serve(`view lost-${shares.length}.kineo`)).url}#t=1`);
  };
  const some = await damaged([0.2, 0.4, 0.6, 0.8]);
  await shows(some, ".warnings", /the rest plays.*Losses: 4/);
  assert.equal(await some.locator(".losses small").count(), 4);
  const all = await damaged(Array.from({ length: 300 }, (_, index) => 0.04 + (0.95 * index) / 300));
  await shows(all, ".warnings", "No frame of this replay can be read");
  assert.doesNotMatch(await all.locator(".warnings").textContent(), /the rest plays/);
});

test("Esc deselects, and Space presses a focused button", async (context) => {
  const page = await visit(context, `${walk}#t=5&entity=${ANN}`);
  await shows(page, ".details h2", "Ann");
  await page.keyboard.press("Escape");
  await shows(page, ".details", "Select an entity");
  await page.getByRole("button", { name: "Top" }).focus();
  await page.keyboard.press("Space");
  await shows(page, "button[aria-pressed=true]", "Top");
  await settled(page);
  assert.equal(await seconds(page), 5);
  assert.doesNotMatch(await page.locator(".legend").textContent(), /damage|jump/i);
  await click(page, "Play");
  await shows(page, ".time", /^0:06/);
});

test("axes come from a config that is asked for, and not from one that lies in the folder", async (context) => {
  const other = new Desk();
  context.after(() => other.clear());
  other.kineo("init");
  other.write("z.csv", "time,entity,x,y,z\n0,1,0,0,0");
  other.kineo("pack z.csv --up z -o z.kineo");
  const up = async (line) => (await (await fetch(`${(await other.serve(line)).url}api/replay`)).json()).axes.up;
  assert.deepEqual([await up("view z.kineo"), await up("view z.kineo --config kineo.toml")], ["z", "y"]);
});
