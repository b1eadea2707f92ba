// The three forms that the app is published in.

import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { address, dist } from "../../scripts/site.js";
import { CEILING_KB, firstLoad, weigh } from "../../scripts/weight.js";

function watch(page) {
  const seen = { errors: [], requests: [] };
  page.on("pageerror", (error) => seen.errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && seen.errors.push(message.text()));
  page.on("request", (request) => seen.requests.push(request.url()));
  return seen;
}

async function expectStarted(page) {
  await expect(page.locator("h1").first()).toBeVisible();
  await expect(page.locator("#loading")).toHaveCount(0);
}

test("the site starts under a sub-path and a strict policy", async ({ page }) => {
  const seen = watch(page);
  const response = await page.goto("./");
  expect(response.headers()["content-security-policy"]).toContain("script-src 'self' 'wasm-unsafe-eval'");
  await expectStarted(page);
  await expect(page.getByText("What the SAA-C03 exam would say")).toBeVisible();
  expect(seen.errors).toEqual([]);
  expect(seen.requests.filter((url) => !url.startsWith(address))).toEqual([]);
});

test("the first load is within its ceiling, and is all that Calculate needs to answer", async ({ page }) => {
  expect(weigh().total).toBeLessThanOrEqual(CEILING_KB);
  const weighed = [address, ...firstLoad().map((name) => address + name)];
  await page.route((url) => !weighed.includes(url.href), () => {});
  await page.goto("./");
  await expectStarted(page);
  await page.getByLabel("Peak writes", { exact: true }).fill("4000");
  // The example's items are 2 KB.
  await expect(page.locator('[data-figure="wcu"]')).toHaveAttribute("value", "8000");
  await expect(page.locator('[data-figure="verdict"], [data-figure="cost.tuned"]')).toHaveCount(2);
  await expect(page.locator('[data-stale="true"]')).toHaveCount(0);
});

test("what a link shows before the wasm arrives is right, and nothing jumps when it does", async ({ page }) => {
  let arrive;
  const arrival = new Promise((resolve) => (arrive = resolve));
  await page.route("**/*.wasm", (route) => arrival.then(() => route.continue()));
  await page.goto("./#reads=10&read-size=6KB&consistency=strong&writes=10&write-size=1.5KB", { waitUntil: "commit" });
  await expect(page.getByText("20 RCU, and 10 writes a second of 1.5 KB need 20 WCU")).toBeVisible();
  arrive();
  await expect(page.locator('[data-figure="rcu"], [data-figure="wcu"]')).toHaveText(["20", "20"]);
  await expect(page.getByText("No saving found").or(page.locator(".findings"))).toBeVisible();
  const shift = await page.evaluate(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    return observer.takeRecords().reduce((sum, entry) => sum + entry.value, 0);
  });
  expect(shift).toBeLessThan(0.01);
});

test("the single file runs from disk and asks for nothing else", async ({ page }) => {
  const seen = watch(page);
  const file = pathToFileURL(resolve(dist, "calculator.html")).href;
  await page.goto(file);
  await expectStarted(page);
  expect(seen).toEqual({ errors: [], requests: [file] });
});

test("the single file runs in a sandbox with no CORS header", async ({ page, request }) => {
  expect((await request.get("calculator.html")).headers()).not.toHaveProperty("access-control-allow-origin");
  await page.setContent(`<iframe sandbox="allow-scripts" src="${address}calculator.html"></iframe>`);
  await expectStarted(page.frameLocator("iframe"));
});

test("the SCORM manifest launches a page that carries the practice link", async ({ page }, info) => {
  const files = unzipSync(readFileSync(join(dist, "scorm.zip")));
  const manifest = await page.evaluate((xml) => {
    const root = new DOMParser().parseFromString(xml, "text/xml");
    const resource = root.querySelector("resource");
    return {
      version: root.querySelector("schemaversion").textContent,
      type: resource.getAttribute("adlcp:scormtype"),
      launch: resource.getAttribute("href"),
    };
  }, strFromU8(files["imsmanifest.xml"]));
  expect(manifest).toMatchObject({ version: "1.2", type: "sco" });
  writeFileSync(info.outputPath(manifest.launch), files[manifest.launch]);
  await page.goto(pathToFileURL(info.outputPath(manifest.launch)).href);
  await expect(page.locator("html")).toHaveAttribute("data-link", "embed=practice&scorm=yes");
  await expect(page.locator("#loading")).toHaveCount(0);
});
