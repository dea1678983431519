// The real recordings under KINEO_CORPUS and the skeletons beside it, packed as their games would describe them.

import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";

const corpus = process.env.KINEO_CORPUS && resolve(process.env.KINEO_CORPUS);
const skeletons = corpus && join(corpus, "../skeletons");
const having = (folder, file) =>
  (folder && existsSync(folder) ? readdirSync(folder) : []).filter((name) => existsSync(join(folder, name, file)));

export const TRACES = having(corpus, "schema.toml");
export const SKELETONS = having(skeletons, "rig.json");

/** Writes NAME.kineo. */
export function packTrace(desk, name, ...flags) {
  const [samples, schema, events] = ["samples.csv.gz", "schema.toml", "events.csv"].map((file) =>
    join(corpus, name, file),
  );
  desk.kineo(
    `pack -o ${name}.kineo`,
    samples,
    "--schema",
    schema,
    ...(existsSync(events) ? ["--events", events] : []),
    ...flags,
  );
}

export function packSkeleton(desk, name) {
  const bones = JSON.parse(readFileSync(join(skeletons, name, "rig.json"), "utf8"));
  const list = (key) => JSON.stringify(bones.map((bone) => bone[key]));
  desk.write(
    "rig.toml",
    `[tracks.dancers.fields]
    position = { kind = "vec3", tolerance = 0.01, columns = ["x", "y", "z"] }
    bones = { kind = "rotation", count = ${bones.length}, tolerance = 0.5, rig = "body" }
    [rigs.body]
    parents = ${list("parent")}
    offsets = ${list("offset")}`,
  );
  desk.kineo(`pack --schema rig.toml -o ${name}.kineo`, join(skeletons, name, "samples.csv.gz"));
}
