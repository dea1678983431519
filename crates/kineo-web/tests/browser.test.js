import { desk, origin } from "./site.js";
import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { findChromium } from "../../kineo-viewer/tests/browser/support.js";
import { folder } from "./installed.js";
import { join } from "node:path";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

/** Runs a browser on a profile, and hands over a way to open tabs. In each, `run(score, size)` makes a replay. */
async function withBrowser(profile, work) {
  const [browser, faults] = [await chromium.launchPersistentContext(join(desk.folder, profile), findChromium()), []];
  browser.on("weberror", (error) => faults.push(error.error()));
  const tab = async () => {
    const page = await browser.newPage();
    await page.goto(`${origin}/index.html`);
    await page.evaluate(async () => {
      const kineo = await import("kineo");
      await kineo.init();
      const run = (metadata, size = 0) => {
        const recorder = new kineo.Recorder("");
        recorder.setMetadata(metadata);
        recorder.addParticipant(`p${metadata.score % 2}`);
        recorder.attach(
          "noise",
          Uint8Array.from({ length: size }, () => 256 * Math.random()),
        );
        return recorder.finish();
      };
      const sample = async (name) => new Uint8Array(await (await fetch(`/conformance/${name}`)).arrayBuffer());
      Object.assign(globalThis, { kineo, run, sample, store: new kineo.Store("test") });
    });
    return page;
  };
  await work(tab).finally(() => browser.close());
  assert.deepEqual(faults, []);
}

const json = async (name) => (await fetch(`${origin}/conformance/${name}`)).json();

/* global kineo, run, sample, store */
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

async function play(page, until) {
  await page.getByRole("button", { name: "Play" }).click();
  await page.keyboard.down("ArrowLeft");
  await shows(page, "#clock", until);
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.press("Escape");
  await page.locator("#menu").waitFor();
}

test("a best outlives the browser, replays, and is not replaced by a worse run", async () => {
  let best;
  await withBrowser("player", async (tab) => {
    const page = await tab();
    await shows(page, "#best", "No best yet");
    await play(page, /^3\.[1-9]|^[4-9]\./);
    await shows(page, "#verdict", "new best");
    best = await page.locator("#best").textContent();
    assert.match(best, /^Best: [3-9][.\d]* s/);
  });
  await withBrowser("player", async (tab) => {
    const page = await tab();
    await shows(page, "#best", best);
    await play(page, /^0\.[2-9]|^1\./);
    await shows(page, "#verdict", "Your best stands");
    assert.equal(await page.locator("#best").textContent(), best);
    for (const speed of ["3×", "1×"]) {
      const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
      const before = await picture();
      await page.getByRole("button", { name: speed }).click();
      await shows(page, "#verdict", `at ${speed}`);
      const watched = Number(/Watched ([\d.]+)/.exec(await page.locator("#verdict").textContent())[1]);
      assert.ok(Math.abs(watched - parseFloat(best.slice(6))) < 0.15);
      // Both speeds end on the best run's last moment, which is not the worse run's.
      assert.equal((await picture()) === before, speed === "1×");
    }
  });
});

test("a worker records, plays and stores", () =>
  withBrowser("worker", async (tab) => {
    const code = `import { Player, Recorder, Replay, Store, init } from "${origin}/node_modules/kineo/js/index.js";
      await init();
      const recorder = new Recorder("tracks.a.fields.x.kind = 'float'");
      for (const time of [0, 1]) recorder.tick(time), recorder.record("a", [{ id: 1, x: 10 * time }]);
      const player = new Player(new Replay(await new Store().get((await new Store().put(recorder.finish())).id)));
      player.seek(0.5);
      postMessage(player.entities("a")[0].value.x);`;
    const start = (code) =>
      new Promise((resolve, reject) => {
        const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), {
          type: "module",
        });
        Object.assign(worker, {
          onmessage: ({ data }) => resolve(data),
          onerror: ({ message }) => reject(new Error(message)),
        });
      });
    assert.equal(await (await tab()).evaluate(start, code), 5);
  }));

test("tabs that submit at once leave the best score with its own replay", () =>
  withBrowser("tabs", async (tab) => {
    const pages = [await tab(), await tab(), await tab()];
    const submit = (first) =>
      Promise.all(
        Array.from({ length: 30 }, (_, index) =>
          store.keepIfBest("laps", run({ score: 1 + ((37 * (3 * index + first)) % 90) }), { wins: "lower" }),
        ),
      );
    const outcomes = (await Promise.all(pages.map((page, first) => page.evaluate(submit, first)))).flat();
    assert.equal(outcomes.filter(({ kept, best }) => kept && best.score === 1).length, 1);
    const found = await pages[1].evaluate(async () => {
      const { entry, bytes } = await store.best("laps");
      const refusals = [
        store.keepIfBest("laps", bytes, { wins: "higher" }),
        store.keepIfBest("laps", bytes, { wins: "higher", account: "another" }),
        store.put(bytes, { id: entry.id }),
        store.put(new Uint8Array(9)),
      ];
      const statuses = (await Promise.allSettled(refusals)).map(({ status }) => status);
      return [
        entry.score,
        new kineo.Replay(bytes).metadata.score,
        (await store.keepIfBest("laps", bytes)).kept,
        (await store.search()).length,
        ...new Set(statuses),
      ];
    });
    assert.deepEqual(found, [1, "1", false, 1, "rejected"]);
  }));

test("the README's personal best is kept", () =>
  withBrowser("readme", async (tab) => {
    const samples = (await readFile(join(folder, "node_modules/kineo/README.md"), "utf8")).split("```js\n");
    const sample = samples.find((text) => text.startsWith("const store"));
    const script = `(async ({ Store, Recorder }) => {
      const [recorder, seconds] = [new Recorder(""), 61.5];
      ${sample.split("```")[0]}
      return [kept, best.entry.score];
    })(kineo)`;
    assert.deepEqual(await (await tab()).evaluate(script), [true, 61.5]);
  }));

test("a search filters and pages", () =>
  withBrowser("search", async (tab) => {
    const found = await (
      await tab()
    ).evaluate(async () => {
      for (let score = 1; score <= 6; score++) {
        await store.put(run({ score, map: score > 4 ? "Pit" : "Ice", date: `2026-03-0${Math.ceil(score / 2)}` }), {
          id: `../${score}`,
        });
      }
      await store.remove("../1");
      const [, after] = await store.search({ limit: 3 }).then((page) => page.slice(1));
      const day = new Date("2026-03-02");
      const queries = [
        {},
        { after },
        { map: "pit" },
        { map: "ice", participant: "p0" },
        { since: day, until: day },
        { minScore: 3, maxScore: 5 },
        { since: 9, until: 1 },
      ];
      return Promise.all(queries.map(async (query) => (await store.search(query)).map(({ score }) => score).join("")));
    });
    assert.deepEqual(found, ["65432", "32", "65", "42", "43", "543", ""]);
  }));

test("a full quota is reported, and loses nothing", () =>
  withBrowser("quota", async (tab) => {
    const page = await tab();
    const session = await page.context().newCDPSession(page);
    await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1_000_000 });
    // Chromium remembers how much room there was when a database was opened.
    await page.evaluate(() => new Promise((resolve) => (indexedDB.deleteDatabase("the-pit").onsuccess = resolve)));
    const fresh = await tab();
    const found = await fresh.evaluate(async () => {
      await store.keepIfBest("points", run({ score: 1 }, 1000));
      const error = await store.keepIfBest("points", run({ score: 2 }, 3_000_000)).catch((error) => error);
      const { entry, bytes } = await store.best("points");
      return [
        error.name,
        error.message,
        entry.score,
        new kineo.Replay(bytes).verify(),
        (await store.keepIfBest("points", run({ score: 3 }))).kept,
      ];
    });
    assert.deepEqual(found, [
      "QuotaExceededError",
      "the browser's storage is full, so nothing was changed; remove some replays and try again",
      1,
      [],
      true,
    ]);
  }));

test("scores, dates and entries are as the store vectors say", () =>
  withBrowser("vectors", async (tab) => {
    const page = await tab();
    for (const [text, score] of await json("stores/scores.json")) {
      assert.equal((await page.evaluate((score) => store.put(run({ score })), text)).score, score ?? undefined, text);
    }
    for (const [text, date] of await json("stores/dates.json")) {
      const before = Date.now();
      const entry = await page.evaluate((date) => store.put(run({ date })), text);
      assert.ok(date === null ? entry.date >= before && entry.date <= Date.now() : entry.date === date, text);
    }
    for (const [file, expected] of Object.entries(await json("stores/entries.json"))) {
      const entry = await page.evaluate(async (file) => store.put(await sample(`stores/${file}`)), file);
      const accounts = expected.participants.map(({ account }) => account);
      assert.deepEqual(
        [entry.seconds, entry.map, entry.score, entry.date, entry.tags, entry.participants.toSorted()],
        [expected.seconds, expected.map, expected.score, expected.date ?? entry.date, expected.tags, accounts],
      );
    }
  }));

test("erasure leaves what the store vectors say", () =>
  withBrowser("erasure", async (tab) => {
    const { account, stored } = await json("stores/erasure.json");
    // This store keeps no reports.
    const cases = stored.filter(({ report }) => !report);
    const erase = async ({ account, cases }) => {
      const files = await Promise.all(cases.map(({ file }) => sample(`stores/${file}`)));
      await Promise.all(files.map((file, index) => store.put(file, { id: `${index}` })));
      await store.keepIfBest("laps", files.at(-1), { account, score: 1 });
      const { warnings } = await store.erase(account);
      const describe = (replay) => ({
        metadata: replay.metadata,
        participants: replay.participants,
        tags: replay.tags,
        attachments: Object.fromEntries(
          replay.attachments.map((name) => [name, new TextDecoder().decode(replay.attachment(name))]),
        ),
        rows: [...replay.frames("players")].flatMap(({ time, entities }) =>
          entities.map(({ id, value }) => [time, id, replay.labelAt(id, time).name, ...Object.values(value)]),
        ),
        events: [...replay.events()].map(({ kind, entities, value }) => [kind, entities, value.line ?? ""]),
      });
      const entries = await store.search();
      const outcome = async (file, index) => {
        const bytes = await store.get(`${index}`);
        if (!bytes) return { body: "removed" };
        const participants = entries.find(({ id }) => id === `${index}`).participants.toSorted();
        return { participants, body: `${bytes}` === `${file}` ? "unchanged" : describe(new kineo.Replay(bytes)) };
      };
      return { outcomes: await Promise.all(files.map(outcome)), best: await store.best("laps", account), warnings };
    };
    const { outcomes, best, warnings } = await (await tab()).evaluate(erase, { account, cases });
    assert.deepEqual(
      outcomes.map((outcome, index) => ({ file: cases[index].file, ...outcome })),
      cases,
    );
    assert.equal(best, undefined);
    assert.ok(warnings.some((warning) => warning.includes("`thumbnail.png` was dropped")));
  }));

test("a database that an earlier release wrote opens, whole", () =>
  withBrowser("frozen", async (tab) => {
    const frozen = await json("indexeddb.json");
    for (const [, { entry }] of frozen.stores.entries.rows) {
      for (const member in entry) if (entry[member] === "$undefined") entry[member] = undefined;
    }
    const page = await tab();
    await page.evaluate(async ({ version, stores }) => {
      const files = await Promise.all(stores.bodies.rows.map(([, file]) => sample(file)));
      stores.bodies.rows.forEach((row, index) => (row[1] = files[index]));
      const request = indexedDB.open("test", version);
      request.onupgradeneeded = () => {
        for (const [name, { keyPath, indexes, rows }] of Object.entries(stores)) {
          const made = request.result.createObjectStore(name, { keyPath });
          indexes.forEach((index) => made.createIndex(index.name, index.keyPath, index));
          rows.forEach(([key, value]) => made.put(value, keyPath ? undefined : key));
        }
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
      request.result.close();
    }, frozen);

    const byId = (entries) => entries.toSorted((one, other) => (one.id < other.id ? -1 : 1));
    assert.deepEqual(
      byId(await page.evaluate(() => store.search())),
      byId(frozen.stores.entries.rows.map(([, row]) => row.entry)),
    );
    for (const [id, file] of frozen.stores.bodies.rows) {
      assert.ok(
        await page.evaluate(async ([id, file]) => `${await store.get(id)}` === `${await sample(file)}`, [id, file]),
      );
    }
    const found = await page.evaluate(async () => [
      (await store.search({ participant: "user-1", tag: "RANKED", map: "zürich", minScore: 12 })).map(({ id }) => id),
      (await store.best("laps", "Zoë")).entry.score,
      (await store.keepIfBest("laps", run({ score: 62 }), { account: "Zoë" })).kept,
      (await store.keepIfBest("laps", run({ score: 60 }), { account: "Zoë" })).kept,
    ]);
    assert.deepEqual(found, [["Round 1/a"], 61.5, false, true]);
  }));
