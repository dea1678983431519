// Pictures of the demo, of the shooter and of every trace under KINEO_CORPUS, at desktop and phone width, to be looked at.

import { Desk, launch, settled } from "./support.js";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";

const MOMENTS = { demo: "182.53&entity=1&camera=follow", shooter: "29.43&entity=1&camera=follow" };

const [desk, browser, folder] = [new Desk(), await launch(), process.argv[2]];
const corpus = process.env.KINEO_CORPUS && resolve(process.env.KINEO_CORPUS);
const traces = (corpus ? readdirSync(corpus) : []).filter((name) => existsSync(join(corpus, name, "schema.toml")));
mkdirSync(folder, { recursive: true });
try {
  desk.kineo("demo -o demo.kineo");
  desk.example("shooter", "shooter.kineo");
  for (const name of traces) {
    const [samples, schema, events] = ["samples.csv.gz", "schema.toml", "events.csv"].map((file) =>
      join(corpus, name, file),
    );
    desk.kineo(
      `pack -o ${name}.kineo`,
      samples,
      "--schema",
      schema,
      ...(existsSync(events) ? ["--events", events] : []),
    );
  }
  for (const name of ["demo", "shooter", ...traces]) {
    const { url } = await desk.serve(`view ${name}.kineo`);
    desk.kineo(`plot ${name}.kineo -o`, resolve(folder, `${name}.svg`));
    for (const [size, viewport] of Object.entries({
      desktop: { width: 1280, height: 760 },
      phone: { width: 390, height: 780 },
    })) {
      const page = await browser.newPage({ viewport });
      page.on("pageerror", (error) => console.error(name, error));
      await page.goto(`${url}#t=${MOMENTS[name] ?? 41.23}`);
      await page.locator(".entities button").first().dispatchEvent("click");
      await settled(page);
      await page.screenshot({ path: join(folder, `${name}-${size}.png`) });
      await page.close();
    }
  }
} finally {
  await browser.close();
  desk.clear();
}
