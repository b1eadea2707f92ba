// The parts of the wasm that load after the first.

import { test as plain } from "@playwright/test";
import { Calculator, SHOP, expect, test } from "./calculator.js";

/** The names of the parts that the page asks for, apart from the code that they share. */
function watchParts(page) {
  const parts = [];
  page.on("request", (request) => parts.push(...(request.url().match(/\/(?!shared)([a-z]+)-[0-9a-f]+\.wasm$/)?.slice(1) ?? [])));
  return parts;
}

test("the whole page fetches every part but the template reader without being asked", async ({ calculator, page }) => {
  const parts = watchParts(page);
  await calculator.open();
  await expect.poll(() => parts.toSorted()).toEqual(["account", "app", "details", "files", "items", "learn", "simulate"]);
});

for (const [panel, own] of [
  ["units", []],
  ["costs", []],
  ["break-even", ["details"]],
  ["timeline", ["simulate"]],
  ["item-size", ["items"]],
  ["practice", ["learn"]],
  ["lesson", ["learn"]],
]) {
  test(`the ${panel} embed loads only what it needs`, async ({ calculator, page }) => {
    const parts = watchParts(page);
    await page.clock.install();
    await calculator.open(`${SHOP}&embed=${panel}`);
    await page.clock.runFor(60_000);
    await expect(page.locator(".on-its-way")).toHaveCount(0);
    expect(parts).toEqual(["app", ...own]);
  });
}

// These make the browser log errors, so they do without the fixture that fails on one.
for (const [fault, answer] of [
  ["does not arrive", (route) => route.abort()],
  ["is gone", (route) => route.fulfill({ status: 404 })],
  ["is damaged", (route) => route.fulfill({ contentType: "application/wasm", body: "damaged" })],
]) {
  plain(`a part that ${fault} says so, loses nothing, and can be tried again`, async ({ page }) => {
    const calculator = new Calculator(page);
    await page.route("**/simulate-*.wasm", answer);
    await calculator.open("writes=7");
    await calculator.type("Usual writes", "8");
    await calculator.button("Simulate").click();
    await expect(page.getByRole("alert")).toContainText("could not be loaded");
    await calculator.expectAccessible();
    await calculator.button("Calculate").click();
    await calculator.expectFigure("wcu", 8);
    await calculator.button("Simulate").click();
    await expect(calculator.button("Try again")).toBeVisible();
    await page.unrouteAll();
    await calculator.button("Try again").click();
    await expect(page.locator(".timeline")).toBeVisible();
    await expect(calculator.field("Usual writes")).toHaveValue("8");
  });
}

plain("a file that is dropped while its reader cannot be loaded is read once it can", async ({ page }) => {
  const calculator = new Calculator(page);
  await page.route("**/files-*.wasm", (route) => route.abort());
  await calculator.open();
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    const scenario = { format: "dynamodb-capacity-scenario", version: 1, name: "Dropped", link: "writes=42" };
    dataTransfer.items.add(new File([JSON.stringify(scenario)], "dropped.json"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await expect(page.getByRole("alert")).toBeInViewport();
  await page.unrouteAll();
  await calculator.button("Try again").click();
  await calculator.expectFigure("wcu", 42);
});

test("a host that does not know the media type of wasm still works", async ({ calculator, page }) => {
  await page.route("**/*.wasm", async (route) => route.fulfill({ response: await route.fetch(), contentType: "application/octet-stream" }));
  await calculator.open("writes=7&view=simulate");
  await expect(page.locator(".timeline")).toBeVisible();
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

plain("a link to an imported table shows no figure until the part that plans it has come", async ({ page }) => {
  const calculator = new Calculator(page);
  await page.route("**/details-*.wasm", (route) => route.abort());
  await page.goto("./#writes=7&current=provisioned&read-current=1&write-current=100");
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await expect(page.locator("[data-figure]")).toHaveCount(0);
  await page.unrouteAll();
  await calculator.button("Try again").click();
  // 100 WCU at $0.00065 an hour and 1 RCU at $0.00013, for 730 hours.
  await calculator.expectFigure("today", (100 * 0.00065 + 0.00013) * 730);
});

plain("one message stands for every view that failed, moves nothing, and its button brings them all", async ({ page }) => {
  const calculator = new Calculator(page);
  await page.setViewportSize({ width: 360, height: 740 });
  await page.route("**/details-*.wasm", (route) => route.abort());
  await calculator.open();
  await expect(page.getByRole("alert")).toBeInViewport();
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await page.evaluate(() => (location.hash = "writes=7&current=on-demand"));
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText("Updating…");
  await page.unrouteAll();
  await calculator.button("Try again").click();
  await calculator.expectFigure("wcu", 7);
  await expect(page.locator(".not-loaded, .missing")).toHaveCount(0);
  await expect(page.locator("#patterns")).toBeVisible();
});

plain("an export holds no code while the plan is of an earlier scenario", async ({ page }) => {
  const calculator = new Calculator(page);
  await page.route("**/details-*.wasm", (route) => route.abort());
  await calculator.open();
  await page.evaluate(() => (location.hash = "writes=7&current=on-demand"));
  await calculator.button("Export").click();
  await expect(calculator.dialog).toBeVisible();
  await expect(calculator.dialog.locator("textarea")).toHaveCount(0);
});

test("Forward returns to a place far down the page", async ({ calculator, page }) => {
  await calculator.open(`${SHOP}&view=item-size`);
  await calculator.button("Calculate").click();
  await calculator.started();
  await page.evaluate(() => scrollTo(0, 1400));
  await page.goBack();
  await expect(page.locator("#item-text")).toBeVisible();
  await page.goForward();
  await calculator.started();
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(1400);
});
