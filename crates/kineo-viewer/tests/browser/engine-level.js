// Checks that the viewer draws the level of a replay that an engine has recorded. Its argument is the file.

import { Desk, launch, settled, shareLit } from "./support.js";
import assert from "node:assert/strict";

const [desk, browser] = [new Desk(), await launch()];
try {
  const { url } = await desk.serve("view", 0, process.argv[2]);
  const { triangles, error } = await (await fetch(`${url}api/level`)).json();
  assert.ok(triangles > 0 && error === null, `${triangles} triangles, ${error}`);
  const page = await browser.newPage();
  await page.goto(`${url}#t=1`);
  await settled(page);
  const lit = await shareLit(page);
  assert.ok(lit > 0.3, `the level covers ${lit} of the picture`);
} finally {
  await browser.close();
  desk.clear();
}
