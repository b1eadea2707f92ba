import { SHOP, expect, test } from "./calculator.js";

test("the address follows the edits without adding history, and the page follows the address", async ({ calculator, page }) => {
  await calculator.open("reads=5");
  const entries = await page.evaluate(() => history.length);
  await calculator.field("Usual writes").fill("2k");
  await calculator.expectAddress("#v=1&reads=5&writes=2000");
  expect(await page.evaluate(() => history.length)).toBe(entries);
  await page.evaluate(() => (location.hash = "writes=7&size=2KB"));
  await calculator.expectFigure("wcu", 14);
  await expect(calculator.field("Usual writes")).toHaveValue("7");
});

test("Share copies the link", async ({ calculator, context, page }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await calculator.open(SHOP);
  await calculator.button("Share").click();
  await expect(calculator.dialog).toContainText("Copied.");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(page.url().replace("#", "#v=1&"));
});

test("a bad key is named as text, and the rest loads", async ({ calculator, page }) => {
  await calculator.open("writes=5&reads=<img src=x>&colour=red");
  await expect(page.getByRole("alert")).toContainText("reads=<img src=x> was left out");
  await expect(page.getByRole("alert")).toContainText("colour=red was left out");
  await calculator.expectFigure("wcu", 5);
});

test("a newer link is refused by name", async ({ calculator, page }) => {
  await calculator.open("v=2&writes=5");
  await expect(page.getByRole("alert")).toContainText("v=2");
  await calculator.expectFigure("wcu", 2000);
});

test("a link that arrives just as an edit is stored is not written over", async ({ calculator, page }) => {
  await calculator.open("reads=5");
  await page.evaluate(async () => {
    const field = document.querySelector("[name=reads]");
    field.value = "6";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    for (let turn = 0; turn < 100; turn++) await null;
    location.hash = "writes=7&size=2KB";
    // This stores the edit at once, before the browser has fired `hashchange`.
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  });
  await calculator.expectFigure("wcu", 14);
  await page.goBack();
  await expect(page.locator("[name=reads]")).toHaveValue("6");
});
