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

export function launch(...flags) {
  const { executablePath, args } = findChromium();
  return chromium.launch({ executablePath, args: [...args, ...flags] });
}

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
    this.#servers.forEach((server) => server.kill("SIGKILL"));
    rmSync(this.folder, { recursive: true });
  }
}

/** Waits until the whole timeline is known, and the picture has stopped changing. */
export async function settled(page) {
  await page.locator(".time:not(:empty)").waitFor();
  await page.locator(".timeline[aria-busy=false]").waitFor();
  await page.locator(".stage[aria-busy=false]").waitFor();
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

/** Returns the scene's pixels as the visitor sees them, without the buttons and words over them. */
export async function pixels(page) {
  const covers = page.locator(".stage > div");
  const show = (visibility) =>
    covers.evaluateAll((all, visibility) => all.forEach((it) => (it.style.visibility = visibility)), visibility);
  await show("hidden");
  const picture = await page.locator(".stage").screenshot();
  await show("");
  const { data, width, height } = await page.evaluate(async (text) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]));
    const { width, height } = bitmap;
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.drawImage(bitmap, 0, 0);
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([pen.getImageData(0, 0, width, height).data]));
    await new Promise((resume) => (reader.onload = resume));
    return { data: reader.result.split(",")[1], width, height };
  }, picture.toString("base64"));
  return { data: Buffer.from(data, "base64"), width, height };
}

/** Returns the places of the pixels whose colour passes a test. */
export function where({ data, width }, test) {
  const places = [];
  for (let at = 0; at < data.length / 4; at++) {
    if (test(data[4 * at], data[4 * at + 1], data[4 * at + 2]))
      places.push({ x: at % width, y: Math.floor(at / width) });
  }
  return places;
}

export const isRed = (red, green, blue) => red > 170 && green < 60 && blue < 60;
export const isGreen = (red, green, blue) => isRed(green, red, blue);

/** The share of the scene that is not the background. */
export async function shareLit(page) {
  const image = await pixels(page);
  return where(image, (red, green, blue) => red + green + blue > 70).length / image.width / image.height;
}

/** The middle of the red ghost and of the green one, as shares of the scene's size, or null for one not drawn. */
export async function ghosts(page) {
  await settled(page);
  const image = await pixels(page);
  return [isRed, isGreen].map((test) => {
    const places = where(image, test);
    const mean = (axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length;
    return places.length ? { x: mean("x") / image.width, y: mean("y") / image.height } : null;
  });
}
