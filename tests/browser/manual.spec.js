// What the docs and earlier releases promise.

import { readFileSync, readdirSync } from "node:fs";
import { expect, test } from "./calculator.js";

test("every example link in the manual opens with no complaint", async ({ calculator, page }) => {
  const pages = ["README.md", ...readdirSync("docs").filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`)];
  const links = pages.flatMap((path) => [...readFileSync(path, "utf8").matchAll(/#([a-z][\w-]*=[^\s`"')]+)/g)].map(([, link]) => link));
  expect(links.length).toBeGreaterThan(5);
  for (const link of links) {
    await calculator.open(link.replaceAll("&amp;", "&"));
    await expect(page.locator(".card").first(), link).toBeVisible();
    await expect(page.getByRole("alert").filter({ hasText: /\w/ }), link).toHaveCount(0);
  }
});

test("a store in the first format opens", async ({ calculator, page }) => {
  await calculator.open();
  await page.evaluate((items) => Object.assign(localStorage, items), JSON.parse(readFileSync("tests/fixtures/store-v1.json", "utf8")));
  await calculator.open();
  await calculator.expectFigure("wcu", 77);
  await calculator.button("Saved").click();
  await calculator.button("Open Orders").click();
  await calculator.expectFigure("rcu", 20);
});
