// Pictures of the demo, the shooter, every trace and skeleton, and any replays that are named after the folder, to be looked at.
// Each is as it opens, with no config, at desktop and at phone width.

import { Desk, launch, settled } from "./support.js";
import { SKELETONS, TRACES, packSkeleton, packTrace } from "./traces.js";
import { basename, join, resolve } from "node:path";
import { mkdirSync } from "node:fs";

const VIEWPORTS = { desktop: { width: 1280, height: 760 }, phone: { width: 390, height: 780 } };
/** The picture is of the first recorded moment after this share of the replay. */
const SHARE = 0.43;

const [desk, browser] = [new Desk(), await launch()];
const [folder, ...others] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });
try {
  desk.kineo("demo -o demo.kineo");
  desk.example("shooter", "shooter.kineo");
  TRACES.forEach((name) => packTrace(desk, name));
  SKELETONS.forEach((name) => packSkeleton(desk, name));
  for (const file of ["demo", "shooter", ...TRACES, ...SKELETONS].map((name) => `${name}.kineo`).concat(others)) {
    const name = basename(file, ".kineo");
    const { url, server } = await desk.serve("view", 0, file);
    desk.kineo("plot", file, "-o", resolve(folder, `${name}.svg`));
    const ask = async (route) => (await fetch(`${url}api/${route}`)).json();
    const { start, end } = await ask("replay");
    const from = Math.round(start + SHARE * (end - start));
    const time = (await ask(`find?from=${from}`)).events[5]?.[0] ?? from;
    for (const [size, viewport] of Object.entries(VIEWPORTS)) {
      const page = await browser.newPage({ viewport });
      page.on("pageerror", (error) => {
        console.error(name, error);
        process.exitCode = 1;
      });
      await page.goto(`${url}#t=${time / 1e6}`);
      await settled(page);
      await page.screenshot({ path: join(folder, `${name}-${size}.png`) });
      await page.close();
    }
    server.kill();
  }
} finally {
  await browser.close();
  desk.clear();
}
