// Measures the release build against the budgets in docs/performance.md.
// Usage: node scripts/bench/main.js [PART OF A CASE'S NAME]

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { address, launchOptions } from "../site.js";
import { BUDGET_KB, weigh, weighTheRest } from "../weight.js";
import { timeAccount } from "./analysing.js";
import { timeCourse } from "./course.js";
import { FILES, written } from "./files.js";
import { LARGEST, SHOP, traceFile, traffic } from "./inputs.js";
import * as user from "./interactions.js";
import { arrivals, lighthouse, publish } from "./loading.js";
import { installProbe, percentile } from "./probe.js";

const CASES = [
  { name: "Opening example", link: `${SHOP}&ramp=60` },
  { name: "Costs embed", link: `${SHOP}&ramp=60&embed=costs` },
  { name: "Office hours", link: `${SHOP}&shape=office` },
  { name: "A sale", link: `${SHOP}&shape=sale&ramp=5` },
  { name: "Spikes, 2 GSIs", link: `${SHOP}&shape=spikes&gsi2=gsi-2` },
  { name: "30-day trace", days: 30, gsis: 0 },
  { name: "30-day trace, 2 GSIs", days: 30, gsis: 2 },
  { name: "DAX", link: `${SHOP}&ramp=60&dax-hits=90` },
  { name: "Growth", link: `${SHOP}&ramp=60&traffic-growth=8` },
  { name: "DAX, 30 days", days: 30, gsis: 2, link: "dax-hits=90" },
  { name: "Growth, 30 days", days: 30, gsis: 2, link: "traffic-growth=8" },
  { name: "300-day trace", days: 300, gsis: 0 },
  { name: "100 operations, 20 GSIs", link: LARGEST },
  { name: "455-day trace, 2 GSIs", days: 455, gsis: 2 },
];

/** @type {(what: string, figure: string) => void} */
const say = (what, figure) => console.log(`  ${what.padEnd(26)}${figure}`);

/**
 * @param {import("@playwright/test").Page} page
 * @param {(typeof CASES)[number]} input
 */
async function measure(page, { name, link = "v=1", days, gsis = 0 }) {
  /** @type {(what: string, timing: Promise<import("./interactions.js").Timing>) => Promise<void>} */
  const report = async (what, timing) => {
    const { blocked, settled } = await timing;
    // Saving and the search for savings follow a pause, and their tasks count too.
    await page.waitForTimeout(700);
    const task = Number(await page.evaluate("probe.longestTask()"));
    say(what, `${blocked.toFixed(1).padStart(7)} ms, current at ${settled.toFixed(1)} ms${task ? `, longest task ${task} ms` : ""}`);
  };
  const memory = async () => {
    await page.requestGC();
    const bytes = Number(await page.evaluate("probe.wasmBytes() + performance.memory.usedJSHeapSize"));
    say("Memory", `${(bytes / 1e6).toFixed(0).padStart(7)} MB`);
  };
  console.log(name);
  await page.addInitScript(installProbe);
  await page.goto(`${address}#${link}`);
  await page.waitForSelector("[data-figure]");
  // The rest of the wasm, and the service worker, come first.
  await page.waitForTimeout(2000);
  await page.evaluate("probe.longestTask()");
  if (days) await report("Open the CSV", user.open(page, traceFile(days, gsis)));
  const [key, times] = [days ? "scale" : "writes", (days ?? 0) > 30 ? 20 : 60];
  await report("Keystroke", user.type(page, key, times));
  if (link.includes("embed")) return;
  if (await page.locator(".awaited").count()) {
    await user.type(page, key, 1);
    const start = performance.now();
    await page.waitForSelector(".awaited .plot");
    say("Its chart", `${(performance.now() - start).toFixed(0).padStart(7)} ms after the verdict, longest task ${await page.evaluate("probe.longestTask()")} ms`);
  }
  await memory();
  await report("Switch view", user.switchView(page, 8));
  await report("Back to Simulate", user.click(page, "Simulate", 1));
  await report("Keystroke in Simulate", user.type(page, key, times));
  await report("Zoom", user.steer(page, [..."----------++++++++++"]));
  await user.click(page, "Week", 1);
  await report("Pan", user.steer(page, [...Array(5).fill("PageDown"), ...Array(5).fill("PageUp")]));
  await memory();
  await user.click(page, "Saved", 1);
  await report("Save", user.click(page, "Save", 3));
}

/** @param {import("@playwright/test").Page} page */
async function measureSimulation(page) {
  console.log("One policy over 30 days, reads and writes");
  const wasm = readFileSync("target/bench/simulation_bg.wasm").toString("base64");
  await page.evaluate(`${readFileSync("target/bench/simulation.js", "utf8")}; void (window.wasm_bindgen = wasm_bindgen)`);
  await page.evaluate(`wasm_bindgen({ module_or_path: Uint8Array.from(atob("${wasm}"), (byte) => byte.charCodeAt(0)) }).then(() => 0)`);
  for (const noise of [0, 0.2, 0.9]) {
    await page.evaluate(`void (minutes = ${JSON.stringify([1, 2].map((seed) => traffic(30, seed, noise)))})`);
    const run = "{ const start = performance.now(); wasm_bindgen.simulate_times(...minutes, 200); (performance.now() - start) / 200 }";
    const times = [];
    for (let round = 0; round < 7; round++) times.push(Number(await page.evaluate(run)));
    say(`Noise of ${100 * noise}%`, `${percentile(times, 0.5).toFixed(2).padStart(7)} ms`);
  }
}

/** @param {import("@playwright/test").Browser} browser */
async function measureLoading(browser) {
  const { files, total } = weigh();
  console.log(`First load, brotli: ${total.toFixed(1)} kB, against a budget of ${BUDGET_KB} kB`);
  for (const [name, kb] of files) say(name, `${kb.toFixed(1).padStart(7)} kB`);
  say("The parts that follow", `${weighTheRest().total.toFixed(1).padStart(7)} kB`);

  const site = await publish();
  /** @type {(what: string, arrival: import("./loading.js").Arrival) => void} */
  const report = (what, { shown, live, whole, shift }) =>
    say(what, `answer at ${shown.toFixed(0)} ms, live at ${live.toFixed(0)} ms, whole at ${whole.toFixed(0)} ms, layout shift ${shift.toFixed(3)}`);
  console.log("Slow phone");
  const [first, second] = await arrivals(browser, site.address, true);
  report("First visit", first);
  report("Second visit, offline", second);
  report("A link", (await arrivals(browser, `${site.address}#${SHOP}`, false))[0]);
  report("Costs embed", (await arrivals(browser, `${site.address}#${SHOP}&embed=costs`, false))[0]);
  console.log("Lighthouse, mobile");
  for (const [name, score] of await lighthouse(site.address)) say(name, String(score).padStart(7));
  site.close();
}

/** @param {import("@playwright/test").Browser} browser */
async function measureCourse(browser) {
  for (const [name, keys] of [["Course", ""], ["Course embed", "&embed=lesson"]]) {
    console.log(name);
    const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
    await page.addInitScript(installProbe);
    await page.goto(`${address}#lesson=contents${keys}`);
    await page.waitForSelector(".contents");
    await page.waitForTimeout(2000);
    for (const [what, times] of await timeCourse(page, keys)) say(what, times);
    await page.close();
  }
}

/** @param {import("@playwright/test").Browser} browser */
async function measureAccounts(browser) {
  for (const tables of [50, 500]) {
    console.log(`Account of ${tables} tables`);
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    await page.addInitScript(installProbe);
    await page.goto(`${address}#view=account`);
    await page.waitForSelector(".welcome");
    await page.waitForTimeout(2000);
    for (const [what, result] of await timeAccount(page, tables)) say(what, result);
    await page.close();
  }
}

/** @param {import("@playwright/test").Browser} browser */
async function measureFiles(browser) {
  console.log("Large files");
  /** @type {(what: string, page: import("@playwright/test").Page, took: number) => Promise<void>} */
  const report = async (what, page, took) => {
    await page.waitForTimeout(700);
    say(what, `${took.toFixed(0).padStart(7)} ms, longest task ${await page.evaluate("probe.longestTask()")} ms`);
    await page.close();
  };
  const fresh = async () => {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    await page.addInitScript(installProbe);
    await page.goto(`${address}#v=1`);
    await page.waitForTimeout(2500);
    await page.evaluate("probe.longestTask()");
    return page;
  };
  for (const file of FILES) {
    const page = await fresh();
    await report(file.name, page, (await user.open(page, written(file), file.shows)).settled);
  }
  const page = await fresh();
  await user.open(page, traceFile(300, 0));
  await page.waitForTimeout(1000);
  await page.reload();
  await page.waitForSelector("[name=scale]");
  await report("300 days, from storage", page, Number(await page.evaluate("performance.now()")));
}

/** @type {(name: string) => boolean} */
const isWanted = (name) => name.includes(process.argv[2] ?? "");

const server = spawn("node", ["scripts/serve.js"]);
await once(server.stdout, "data");
const browser = await chromium.launch(launchOptions);
try {
  if (isWanted("Loading")) await measureLoading(browser);
  for (const input of CASES.filter(({ name }) => isWanted(name))) {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    await measure(page, input);
    await page.close();
  }
  if (isWanted("Files")) await measureFiles(browser);
  if (isWanted("Account")) await measureAccounts(browser);
  if (isWanted("Course")) await measureCourse(browser);
  if (isWanted("Simulation")) await measureSimulation(await browser.newPage());
} finally {
  await browser.close();
  server.kill();
}
