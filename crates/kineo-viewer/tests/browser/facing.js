// Checks that the viewer shows an engine's files the right way up, and facing the right way. Its arguments are the files.
//
// In 3D, everything in the file is 5 units up and faces east. In 2D, it is 5 units up the screen and faces that way.

import { Desk } from "./support.js";
import assert from "node:assert/strict";

/** A position and a direction. The view has x to the right and y up, and lays a 2D game down with its top along -z. */
const EXPECTED = { "3d": [0, 5, 0, 1, 0, 0], "2d": [0, 0, -5, 0, 0, -1] };

const desk = new Desk();
try {
  assert.ok(process.argv.length > 2, "there are no files");
  for (const file of process.argv.slice(2)) {
    const { url } = await desk.serve("view", 0, file);
    const get = async (route) => (await fetch(new URL(`/api/${route}`, url))).json();
    const [{ rows }] = await get(`frames?time=${(await get("replay")).end}`);
    // A row that is not drawn has only its track and its id.
    const drawn = rows.filter((row) => row.length > 2);
    assert.ok(drawn.length > 0, file);
    for (const row of drawn) {
      const pose = row.filter((cell) => typeof cell === "number").slice(1, 7);
      const expected = EXPECTED[/facing-(\w+)\.kineo$/.exec(file)[1]];
      assert.ok(
        pose.length === 6 && pose.every((part, index) => Math.abs(part - expected[index]) < 0.02),
        `${file}: ${row}`,
      );
    }
  }
} finally {
  desk.clear();
}
