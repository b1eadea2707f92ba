// What a user does, each timed on one open page.

import { percentile } from "./probe.js";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {{ blocked: number, settled: number }} Timing */

/**
 * The 95th percentile of doing something several times.
 * @param {Page} page
 * @param {number} times
 * @param {string} action Script for the page, with `n` counting the times.
 * @param {string} [done] A condition to wait for.
 * @returns {Promise<Timing>}
 */
async function repeat(page, times, action, done = "true") {
  /** @type {Timing[]} */
  const timings = [];
  for (let n = 0; n < times; n++) timings.push(await page.evaluate(`(n => probe.time(() => { ${action} }, () => ${done}))(${n})`));
  return {
    blocked: percentile(timings.map(({ blocked }) => blocked), 0.95),
    settled: percentile(timings.map(({ settled }) => settled), 0.95),
  };
}

/** @type {(label: string) => string} */
const press = (label) => `[...document.querySelectorAll("button")].findLast((button) => button.textContent === ${label}).click()`;

/** @type {(page: Page, key: string, times: number) => Promise<Timing>} */
export const type = (page, key, times) =>
  repeat(page, times, `const field = document.querySelector("[name=${key}]");
    field.value = ${key === "scale" ? "1 + (n + 1) / 128" : "101 + 7 * n"};
    field.dispatchEvent(new Event("input", { bubbles: true }));`);

/** @type {(page: Page, times: number) => Promise<Timing>} */
export const switchView = (page, times) => repeat(page, times, press(`["Simulate", "Learn", "Item size", "Calculate"][n % 4]`));

/** @type {(page: Page, keys: string[]) => Promise<Timing>} */
export const steer = (page, keys) =>
  repeat(page, 2 * keys.length, `document.querySelector(".timeline .plot").dispatchEvent(
    new KeyboardEvent("keydown", { bubbles: true, key: ${JSON.stringify(keys)}[n % ${keys.length}] }));`);

/** @type {(page: Page, label: string, times: number) => Promise<Timing>} */
export const click = (page, label, times) => repeat(page, times, press(JSON.stringify(label)));

/**
 * From dropping a file to its charts.
 * @param {Page} page
 * @param {string} path
 * @param {string} [shows] A selector for what shows that the file has been read.
 * @returns {Promise<Timing>}
 */
export async function open(page, path, shows = "[name=scale]") {
  await page.evaluate(`document.body.append(Object.assign(document.createElement("input"), { type: "file", id: "staged" }))`);
  await page.setInputFiles("#staged", path);
  const drop = `const dataTransfer = new DataTransfer();
    dataTransfer.items.add(staged.files[0]);
    dispatchEvent(new DragEvent("drop", { dataTransfer }));`;
  return repeat(page, 1, drop, `document.querySelector("${shows}")`);
}
