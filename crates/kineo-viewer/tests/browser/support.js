// A real Chromium, and the `kineo` binary in a scratch folder.

import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { once } from "node:events";
import { tmpdir } from "node:os";

export function findChromium() {
  const places = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
  if (!executablePath) throw new Error("install Chromium, or give its path in CHROMIUM");
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}

export const launch = () => chromium.launch(findChromium());

export class Desk {
  folder = mkdtempSync(join(tmpdir(), "kineo-"));
  #servers = [];
  #options = { cwd: this.folder, env: { ...process.env, KINEO_SECRET: "s".repeat(32) } };

  kineo(line, ...more) {
    const options = { ...this.#options, encoding: "utf8", stdio: "pipe" };
    return execFileSync(process.env.KINEO, [...line.split(" "), ...more], options).trim();
  }

  write(name, content) {
    writeFileSync(join(this.folder, name), content);
  }

  async serve(line, port = 0, ...more) {
    const words = [...line.split(" "), ...more, "--no-open", "--port", String(port)];
    const server = spawn(process.env.KINEO, words, { ...this.#options, stdio: ["ignore", "pipe", "ignore"] });
    this.#servers.push(server);
    const [first] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    return { server, url: new URL(String(first).trim()) };
  }

  clear() {
    this.#servers.forEach((server) => server.kill());
    rmSync(this.folder, { recursive: true });
  }
}

/** Waits until the whole timeline is known, and the picture has stopped changing. */
export async function settled(page) {
  await page.locator(".time:not(:empty)").waitFor();
  await page.locator(".timeline[aria-busy=false]").waitFor();
  await page.waitForTimeout(600);
}
