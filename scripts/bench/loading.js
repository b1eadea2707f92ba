// How long the page takes to arrive on a slow phone, the first time and the second.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { siteServer } from "../server.js";
import { base, dist } from "../site.js";
import { percentile } from "./probe.js";

const SLOW_NETWORK = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };
const SLOW_CPU = { rate: 4 };
const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
const ROUNDS = 5;
const LIGHTHOUSE = "lighthouse@13.9.1";

/** @typedef {{ shown: number, live: number, whole: number, shift: number }} Arrival Times are in ms from the request. */

/** Serves the site as GitHub Pages does: with gzip, and cached for ten minutes. */
export async function publish() {
  const folder = "target/bench/site";
  rmSync(folder, { recursive: true, force: true });
  cpSync(dist, folder, { recursive: true });
  for (const name of readdirSync(folder)) writeFileSync(join(folder, `${name}.gz`), gzipSync(readFileSync(join(folder, name))));
  const server = siteServer(folder, { gzip: true, maxAge: 600 }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { address: `http://127.0.0.1:${port}${base}`, close: () => server.close().closeAllConnections() };
}

/** Runs in the page before the app does. */
function noteArrival() {
  /** @type {(isSo: () => unknown) => Promise<number>} The time of the first frame that has been drawn with it. */
  const when = async (isSo) => {
    // Asking at every frame would itself slow the page down.
    await new Promise((resume) => {
      const observer = new MutationObserver(() => isSo() && resume(observer.disconnect()));
      observer.observe(document, { childList: true, subtree: true });
    });
    await new Promise(requestAnimationFrame);
    await new Promise((drawn) => setTimeout(drawn));
    return performance.now();
  };
  const isLive = () => document.querySelector("[data-figure]") && !document.getElementById("loading");
  const isShown = () => isLive() || document.querySelector(".opens-on-example #opening .verdict .small-print");
  const times = [isShown, isLive, () => isLive() && !document.querySelector(".on-its-way, .being-built")];
  let shift = 0;
  new PerformanceObserver((shifts) => shifts.getEntries().forEach((each) => (shift += each.toJSON().value))).observe({ type: "layout-shift" });
  Object.assign(window, { arrival: Promise.all(times.map(when)).then(([shown, live, whole]) => ({ shown, live, whole, shift })) });
}

/**
 * @param {import("@playwright/test").BrowserContext} context
 * @param {string} address
 * @returns {Promise<Arrival>}
 */
async function visit(context, address) {
  const page = await context.newPage();
  const session = await context.newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", SLOW_NETWORK);
  await session.send("Emulation.setCPUThrottlingRate", SLOW_CPU);
  await page.goto(address, { waitUntil: "commit" });
  return page.evaluate("arrival");
}

/** @type {(arrivals: Arrival[]) => Arrival} */
function median(arrivals) {
  /** @type {(key: keyof Arrival) => number} */
  const of = (key) => percentile(arrivals.map((arrival) => arrival[key]), 0.5);
  return { shown: of("shown"), live: of("live"), whole: of("whole"), shift: of("shift") };
}

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {string} address
 * @param {boolean} returns Whether to measure a second visit, which has no connection.
 * @returns {Promise<Arrival[]>} The first visit, and any second.
 */
export async function arrivals(browser, address, returns) {
  /** @type {Arrival[][]} */
  const visits = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const context = await browser.newContext(PHONE);
    await context.addInitScript(noteArrival);
    visits[0].push(await visit(context, address));
    if (returns) {
      await context.pages()[0].waitForFunction(() => navigator.serviceWorker.controller);
      await context.pages()[0].close();
      await context.setOffline(true);
      visits[1].push(await visit(context, address));
    }
    await context.close();
  }
  return visits.filter((each) => each.length).map(median);
}

/**
 * @param {string} address
 * @returns {Promise<[string, number][]>} Each mobile score, out of 100.
 */
export async function lighthouse(address) {
  const flags = `--headless --disable-quic --disable-background-networking${process.getuid?.() === 0 ? " --no-sandbox" : ""}`;
  const command = ["--yes", LIGHTHOUSE, address, "--quiet", "--no-enable-error-reporting", "--output=json", `--chrome-flags=${flags}`];
  const { stdout } = await promisify(execFile)("npx", command, { env: { ...process.env, CHROME_PATH: process.env.CHROMIUM }, maxBuffer: 1e8 });
  writeFileSync("target/bench/lighthouse.json", stdout);
  return Object.values(JSON.parse(stdout).categories).map(({ title, score }) => [title, Math.round(100 * score)]);
}
