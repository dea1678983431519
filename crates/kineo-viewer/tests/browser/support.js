// A real Chromium, and the `kineo` binary in a scratch folder.

import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import assert from "node:assert/strict";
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

  /** Runs one of the workspace's examples, which are built beside the binary. */
  example(name, ...more) {
    execFileSync(join(dirname(process.env.KINEO), "examples", name), more, { ...this.#options, stdio: "pipe" });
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

/** Returns a function that opens a page. The page fails its test on any script error, dialogue, or request to another host. */
export const visitor =
  (browser) =>
  async (context, url, options = {}) => {
    const [page, faults] = [await browser.newPage({ viewport: { width: 1200, height: 700 }, ...options }), []];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error));
    page.on("dialog", (dialogue) => faults.push(dialogue.message()));
    page.on(
      "request",
      (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
    );
    context.after(() => page.close().then(() => assert.deepEqual(faults, [])));
    await page.goto(String(url));
    return page;
  };

export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
export const click = (page, name) => page.getByRole("button", { name }).first().click();
export const seconds = async (page) => Number(await page.getByRole("slider").getAttribute("aria-valuenow"));

/** The middle of the red ghost and of the green one, as shares of the scene's size, or null for one not drawn. */
export async function ghosts(page) {
  await settled(page);
  return page.locator(".stage canvas").evaluate((canvas) => {
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return [0, 1].map((channel) => {
      const sum = { x: 0, y: 0, count: 0 };
      for (let at = 0; at < width * height; at++) {
        if (data[4 * at + channel] < 200 || data[4 * at + 1 - channel] > 60) continue;
        Object.assign(sum, { x: sum.x + (at % width), y: sum.y + at / width, count: sum.count + 1 });
      }
      return sum.count ? { x: sum.x / sum.count / width, y: sum.y / sum.count / height } : null;
    });
  });
}
