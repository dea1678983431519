// Serves the example, with the package as installed, to a browser.

import { extname, join } from "node:path";
import { Desk } from "../../kineo-viewer/tests/browser/support.js";
import { after } from "node:test";
import { createServer } from "node:http";
import { folder } from "./installed.js";
import { once } from "node:events";
import { readFile } from "node:fs/promises";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
/** These folders are served from the repository. */
const SOURCES = ["/conformance/", "/crates/kineo-web/tests/three/"];

const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, "http://localhost");
  const isSource = SOURCES.some((source) => pathname.startsWith(source));
  const root = isSource ? join(import.meta.dirname, "../../..") : folder;
  const content = await readFile(join(root, pathname)).catch(() => undefined);
  response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(pathname)] ?? "text/plain" }).end(content);
});
await once(server.listen(0, "127.0.0.1"), "listening");

export const desk = new Desk();
export const origin = `http://127.0.0.1:${server.address().port}`;
after(() => {
  server.close();
  desk.clear();
});
