// Working through a store as a team of moderators.

import { Desk, click, launch, shows, visitor } from "./support.js";
import { after, test } from "node:test";
import assert from "node:assert/strict";
import { join } from "node:path";
import { readFileSync } from "node:fs";

const [desk, browser] = [new Desk(), await launch()];
after(() => browser.close().then(() => desk.clear()));
const visit = visitor(browser);

// Bob has the id 2 for two seconds, and comes back as 3.
const rows = Array.from({ length: 61 }, (_, tick) => [
  `${tick / 10},1,0,0,0`,
  ...(tick <= 20 ? [`${tick / 10},2,${tick},0,5`] : tick >= 30 ? [`${tick / 10},3,-${tick},0,5`] : []),
]);
desk.write("round.csv", ["time,entity,x,y,z", ...rows.flat()].join("\n"));
desk.write("labels.csv", "entity,name,account\n1,Ann,user-1\n2,Bob,user-2\n3,Bob,user-2");
const pack = (name, date) => desk.kineo(`pack round.csv --labels labels.csv --meta date=${date} -o ${name}.kineo`);
pack("round", "2020-05-05T12:00Z");

async function serve(store) {
  const { url } = await desk.serve(`serve ${store} --uploads`);
  const link = (account, id = "") => `${url}#id=${id}&token=${desk.kineo(`token ${account} --rank 100`)}`;
  const report = async (reason, rank = 0) => {
    const headers = { authorization: `Bearer ${desk.kineo(`token user-1 --rank ${rank}`)}` };
    const body = readFileSync(join(desk.folder, "round.kineo"));
    const response = await fetch(`${url}api/v1/reports?accused=user-2&reason=${reason}`, {
      method: "POST",
      headers,
      body,
    });
    return (await response.json()).id;
  };
  return { url, link, report };
}

const verdictsIn = (store) =>
  JSON.parse(desk.kineo(`store search ${store} --json`)).report.history.map((it) =>
    `${it.moderator} ${it.status} ${it.note ?? ""}`.trim(),
  );
const cells = (page, column) => page.locator(`tbody td:nth-child(${column})`).allTextContents();

test("the second moderator is shown the first verdict, and must choose to overrule", async (context) => {
  const { link, report } = await serve("team");
  const id = await report("flies");
  const [one, two] = [await visit(context, link("one", id)), await visit(context, link("two", id))];
  await two.getByLabel("Note").fill("only lag");
  await one.getByLabel("Note").fill("see 1 s");
  await click(one, "Uphold");
  await shows(one, ".history li", "see 1 s");

  await two.getByRole("button", { name: "Dismiss" }).dblclick({ delay: 100 });
  await shows(two, "[role=alert]", "another moderator gave one first");
  await shows(two, ".history li", /Upheld one · .*see 1 s/);
  assert.deepEqual(verdictsIn("team"), ["one upheld see 1 s"]);
  await click(two, "Overrule and dismiss");
  await shows(two, ".report h2", "Dismissed");
  assert.deepEqual(verdictsIn("team"), ["one upheld see 1 s", "two dismissed only lag"]);
});

test("a double click upholds, however slow it is", async (context) => {
  const { link, report } = await serve("double");
  const page = await visit(context, link("mod", await report("flies")));
  await click(page, "Uphold");
  // The second click comes just as the new buttons do, wherever they are.
  await page.waitForFunction(() => {
    const reopen = document.querySelector("button.open");
    reopen?.click();
    return reopen;
  });
  await page.locator("button.open:enabled").waitFor();
  assert.deepEqual(verdictsIn("double"), ["mod upheld"]);
});

test("the queue has the dates and sources of reports, and finds them by the name that it shows", async (context) => {
  const { link, report } = await serve("queue");
  await report("earlier", 200);
  await report("later");
  const page = await visit(context, link("mod"));
  await page.getByRole("tab", { name: "Reports" }).click();
  await page.getByLabel("Accused").fill("bob");
  await page.keyboard.press("Enter");
  await shows(page, "tbody", "later");
  assert.deepEqual(
    [await cells(page, 1), await cells(page, 4)],
    [
      ["Bob", "Bob"],
      ["Game server", "Player's client"],
    ],
  );
  const year = new RegExp(String(new Date().getFullYear()));
  assert.match((await cells(page, 5))[0], year);

  await page.getByText("later").click();
  await shows(page, ".warnings", "player's own machine (user-1)");
  await shows(page, ".others", /Other reports against this account: 1.*earlier/);
  await click(page, "Dismiss");
  await page.locator(".others a").click();
  await shows(page, ".others li", /Dismissed.*later/);
  assert.equal(await page.locator(".warnings p").count(), 0);
  await page.keyboard.press("F4");
  await page.getByLabel("Status").selectOption("dismissed");
  await shows(page, "tbody td:nth-child(7)", year);
});

test("the camera follows the accused's account through a respawn", async (context) => {
  const { link, report } = await serve("respawn");
  const page = await visit(context, link("mod", await report("flies")));
  await page.locator("button[aria-pressed=true]", { hasText: "Follow" }).waitFor();
  for (const [key, entity, position] of [
    ["End", 3, "-60"],
    ["Home", 2, "0"],
  ]) {
    await page.keyboard.press(key);
    await page.waitForURL(new RegExp(`entity=${entity}&camera=follow`));
    await shows(page, ".details h2", "user-2");
    if (key === "End") await shows(page, ".details tr", position);
  }
});

test("a fresh link opens in an expired page, and a row opens in a new tab", async (context) => {
  const { url, link, report } = await serve("tabs");
  await report("flies");
  const profile = await browser.newContext();
  context.after(() => profile.close());
  const page = await profile.newPage();
  await page.goto(`${url}#token=expired`);
  await shows(page, "[role=alert]", "expired");
  await page.goto(link("mod"));
  await page.getByRole("tab", { name: "Reports" }).click();
  for (const text of ["Bob", "flies"]) {
    const [tab] = await Promise.all([profile.waitForEvent("page"), page.getByText(text).click({ button: "middle" })]);
    await shows(tab, ".report dd", "flies");
  }
  await shows(page, "tbody", "flies");
});

test("a long list keeps its place, survives a failure, and has unscored rounds", async (context) => {
  desk.kineo(`store put long${" round.kineo".repeat(220)}`);
  const page = await visit(context, (await serve("long")).link("mod"));
  const row = (number) => page.locator(`tbody tr:nth-child(${number})`);
  await page.getByLabel("Order").selectOption("highest");
  await row(50).waitFor();
  await page.route("**/api/search?*", (route) => route.fulfill({ status: 503, json: { code: "store", detail: "" } }), {
    times: 1,
  });
  await click(page, "Show more");
  await shows(page, "[role=alert]", "not answering");
  await page.getByRole("alert").getByRole("button").click();
  for (const last of [100, 150, 200]) {
    await click(page, "Show more");
    await row(last).waitFor();
  }

  await row(171).scrollIntoViewIfNeeded();
  const { y } = await row(171).boundingBox();
  for (const goBack of [() => page.goBack(), () => page.keyboard.press("F4")]) {
    await row(171).click();
    await page.locator(".time:not(:empty)").waitFor();
    const refreshed = page.waitForResponse(/api\/search/);
    await goBack();
    await refreshed;
    await page.waitForTimeout(500);
    assert.deepEqual([await page.locator("tbody tr").count(), (await row(171).boundingBox()).y], [200, y]);
  }
});

test("a day is that day in any zone, and a year of five digits gets a message", async (context) => {
  const dates = { day: "2026-03-01", next: "2026-03-02", late: "2026-03-02T06:00Z" };
  for (const [name, date] of Object.entries(dates)) {
    pack(name, date);
    desk.kineo(`store put days ${name}.kineo`);
  }
  const page = await visit(context, (await serve("days")).link("mod"), {
    timezoneId: "America/Los_Angeles",
    locale: "en-US",
  });
  const search = async (since, until) => {
    await page.getByLabel("From").fill(since);
    await page.getByLabel("Until").fill(until);
    await page.getByRole("button", { name: "Search" }).click();
  };
  await page.locator("tbody").waitFor();
  await search("2026-03-01", "2026-03-01");
  await page.locator("tbody", { hasNotText: "Mar 2" }).waitFor();
  assert.deepEqual(
    (await cells(page, 1)).map((text) => text.replace(/\s/g, " ")),
    ["Mar 1, 2026, 10:00 PM", "Mar 1, 2026"],
  );

  await search("20266-03-01", "");
  await shows(page, "[role=alert]", "four digits");
  assert.equal(await page.getByText("Loading").count(), 0);
  await search("0001-01-01", "9999-12-31");
  await page.locator("tbody tr:nth-child(3)").waitFor();
});

test("on a phone the verdict is within reach, and a link leads to the next report", async (context) => {
  const { link, report } = await serve("phone");
  const first = await report("flies");
  await report("teleports");
  const page = await visit(context, link("mod", first), { viewport: { width: 390, height: 700 } });
  const { y, height } = await page.getByRole("button", { name: "Uphold" }).boundingBox();
  assert.ok(y + height <= 700);
  await click(page, "Uphold");
  await page.getByRole("link", { name: "Next open report" }).click();
  await shows(page, ".report dd", "teleports");
});
