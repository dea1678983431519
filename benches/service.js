// `kineo serve` on one core, under people who watch as the page does, and under uploads. `cargo xtask bench-service` runs this.

import { Agent, request } from "node:http";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import assert from "node:assert/strict";
import { join } from "node:path";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { tmpdir } from "node:os";

const isQuick = process.argv.includes("--quick");
const WATCHERS = isQuick ? 2 : 50;
const WATCH_SECONDS = isQuick ? 1 : 30;
/** The watchers arrive over this long. */
const ARRIVAL_SECONDS = isQuick ? 0 : 10;
const UPLOAD_SECONDS = isQuick ? 0.5 : 10;
const UPLOADERS = isQuick ? 1 : 8;
const OTHER_ROUNDS = isQuick ? 10 : 2000;
const PROBE_MILLISECONDS = 20;
/** As in the page's `feed.js`, `trails.js` and `ticker.js`. Times are microseconds. */
const [BATCH, STEP] = [30, 16_667];
const STRETCHES = { paths: 5e6, events: 3e6 };
const CLOCK_TICKS_PER_SECOND = 100;

const folder = mkdtempSync(join(tmpdir(), "kineo-"));
const options = { cwd: folder, env: { ...process.env, KINEO_SECRET: "s".repeat(32) } };
const kineo = (line) =>
  execFileSync(process.env.KINEO, line.split(" "), { ...options, encoding: "utf8", stdio: "pipe" }).trim();
const headers = { authorization: `Bearer ${kineo("token bench --rank 200")}` };
const agent = new Agent({ keepAlive: true });

async function serve(store) {
  const words = [process.env.KINEO, "serve", store, "--uploads", "--port", "0"];
  const [program, ...rest] = isQuick ? words : ["taskset", "-c", "0", ...words];
  const server = spawn(program, rest, { ...options, stdio: ["ignore", "pipe", "ignore"] });
  const url = String((await once(server.stdout, "data"))[0]).trim();
  const call = (path, body) =>
    new Promise((resolve, reject) => {
      const sending = request(url + path, { method: body ? "POST" : "GET", headers, agent }, async (response) => {
        const content = Buffer.concat(await response.toArray());
        if (response.statusCode < 300) resolve(content);
        else reject(new Error(`${path}: ${response.statusCode} ${content}`));
      });
      sending.on("error", reject).end(body);
    });
  const cpuSeconds = () => {
    const [user, system] = readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ").slice(13, 15).map(Number);
    return (user + system) / CLOCK_TICKS_PER_SECOND;
  };
  const peakMegabytes = () => /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1] / 1000;
  return { call, cpuSeconds, peakMegabytes, stop: () => server.kill() && once(server, "exit") };
}

/** Plays a replay as the page does, a batch ahead. Returns the milliseconds for which the picture stood still. */
async function watch({ call }, id, place) {
  await sleep((1000 * ARRIVAL_SECONDS * place) / WATCHERS);
  const ask = (route, values) => call(`api/${route}?${new URLSearchParams({ id, ...values })}`);
  const { start, end, survey_span: span } = JSON.parse(await ask("replay"));
  const first = start + Math.floor((Math.max(end - start - 1e6 * WATCH_SECONDS, 0) * place) / WATCHERS);
  const batch = (index) => ask("frames", { time: first + index * BATCH * STEP, step: STEP, count: BATCH });
  let next = batch(0);
  await next;

  const survey = async () => {
    for (let from = start; from <= end; from += span) await ask("survey", { from, to: from + span - 1 });
  };
  const others = [survey(), ask("kinds")];
  let [due, stalled] = [performance.now(), 0];
  for (let index = 0; index * BATCH * STEP < 1e6 * WATCH_SECONDS; index++) {
    const asked = performance.now();
    await next;
    const waited = performance.now() - asked;
    stalled += waited;
    due += waited + (BATCH * STEP) / 1000;
    next = batch(index + 1);
    const from = first + index * BATCH * STEP;
    for (const [route, length] of Object.entries(STRETCHES)) {
      if ((from - first) % length < BATCH * STEP) others.push(ask(route, { from, to: from + length }));
    }
    await sleep(due - performance.now());
  }
  await Promise.all([next, ...others]);
  return stalled;
}

/** Sends searches and health checks on a clock, whether or not the last was answered, for as long as some work takes. */
async function probed(server, work) {
  const paths = ["api/v1/replays?player=demo", "healthz", "api/v1/replays?order=highest", "readyz"];
  const probes = [];
  const probe = async () => {
    const sent = performance.now();
    await server.call(paths[probes.length % paths.length]);
    return performance.now() - sent;
  };
  const [timer, started, cpu] = [
    setInterval(() => probes.push(probe()), PROBE_MILLISECONDS),
    performance.now(),
    server.cpuSeconds(),
  ];
  const result = await work().finally(() => clearInterval(timer));
  const seconds = (performance.now() - started) / 1000;
  const times = (await Promise.all(probes)).sort((one, other) => one - other);
  assert.ok(times.length > 0);
  const busy = (100 * (server.cpuSeconds() - cpu)) / seconds;
  return {
    result,
    seconds,
    cells: [busy.toFixed(0), times[Math.floor(0.99 * times.length)].toFixed(1), server.peakMegabytes().toFixed(0)],
  };
}

async function watchers(name, files) {
  const server = await serve("store");
  const ids = Array.from({ length: WATCHERS }, (_, place) => `${name}-${place}`);
  for (const [place, id] of ids.entries())
    await server.call(`api/v1/replays?id=${encodeURIComponent(id)}`, files[place % files.length]);
  const { result, cells } = await probed(server, () => Promise.all(ids.map((id, place) => watch(server, id, place))));
  await server.stop();
  const share = (stalled) => (stalled / (10 * WATCH_SECONDS)).toFixed(1);
  return [name, share(result.reduce((sum, stalled) => sum + stalled) / WATCHERS), share(Math.max(...result)), ...cells];
}

async function uploads(name, file) {
  const server = await serve("store");
  const end = performance.now() + 1000 * UPLOAD_SECONDS;
  let count = 0;
  const upload = async () => {
    for (; performance.now() < end; count++) await server.call("api/v1/replays", file);
  };
  const { seconds, cells } = await probed(server, () => Promise.all(Array.from({ length: UPLOADERS }, upload)));
  await server.stop();
  return [name, (file.length / 1000).toFixed(0), (count / seconds).toFixed(0), ...cells];
}

function printTable(titles, rows) {
  const header = [...titles, "Core in use, %", "Searches and health checks, 99th percentile, ms", "Peak memory, MB"];
  const rule = `|${header.map((_, column) => (column ? "--:" : "---")).join("|")}|`;
  const line = (cells) => `| ${cells.join(" | ")} |`;
  console.log([line(header), rule, ...rows.map(line)].join("\n"));
}

if (!isQuick) execFileSync("taskset", ["-a", "-p", "-c", "1", String(process.pid)]);
try {
  const demo = (seconds) => {
    kineo(`demo --seconds ${seconds} -o demo.kineo`);
    kineo("repack demo.kineo --codec balanced -o demo.kineo");
    return readFileSync(join(folder, "demo.kineo"));
  };
  const [round, clip] = [demo(isQuick ? 5 : 300), demo(isQuick ? 2 : 30)];
  kineo(`store put store${" demo.kineo".repeat(OTHER_ROUNDS)}`);
  const names = readdirSync(process.env.KINEO_TRACES).sort();
  const traces = names.map((name) => readFileSync(join(process.env.KINEO_TRACES, name)));
  const largest = traces.reduce((one, other) => (other.length > one.length ? other : one));

  const watched = [
    await watchers("The arena", [round]),
    await watchers("The traces in turn", traces),
    await watchers("The largest trace", [largest]),
  ];
  printTable([`${WATCHERS} watchers of`, "Time stalled, mean %", "Worst %"], watched);
  console.log();
  const sent = [
    await uploads("30 s of the arena", clip),
    await uploads("5 minutes of it", round),
    await uploads("The largest trace", largest),
  ];
  printTable(["Uploads of", "KB", "A second"], sent);
} finally {
  agent.destroy();
  rmSync(folder, { recursive: true });
}
