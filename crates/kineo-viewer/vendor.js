// Bundles the libraries that the page uses, so that building Kineo needs no JavaScript tools. With --check, it only compares.

import { readFileSync, writeFileSync } from "node:fs";
import assert from "node:assert/strict";
import { buildSync } from "esbuild";
import { join } from "node:path";

const LIBRARIES = ["three", "mediabunny"];
const folder = join(import.meta.dirname, "page/vendor");
const read = (/** @type {string[]} */ ...path) => readFileSync(join(...path), "utf8");

for (const name of LIBRARIES) {
  const source = join(import.meta.dirname, "../../node_modules", name);
  const { version, license } = JSON.parse(read(source, "package.json"));
  const banner = `/*! Part of ${name} ${version}, under ${license}. Its source is that version of the npm package. */`;
  const { outputFiles } = buildSync({
    stdin: { contents: read(folder, `${name}.d.ts`), resolveDir: folder },
    bundle: true,
    minify: true,
    format: "esm",
    banner: { js: banner },
    write: false,
  });
  const files = {
    [`${name}.js`]: outputFiles[0].text,
    [`${name}.LICENSE`]: read(source, "LICENSE").replaceAll("\r", ""),
  };
  for (const [file, content] of Object.entries(files)) {
    if (process.argv.includes("--check"))
      assert.ok(read(folder, file) === content, `${file} is stale: run cargo xtask vendor`);
    else writeFileSync(join(folder, file), content);
  }
}
