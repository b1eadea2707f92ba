// Ordinary edits, made key by key.

import { expect, test } from "./calculator.js";

test("a digit is added to a number and deleted from one, with or without commas", async ({ calculator, page }) => {
  await calculator.open();
  await calculator.field("Peak reads").press("End");
  await page.keyboard.type("0");
  await calculator.expectFigure("rcu", 50_000);
  await calculator.type("Peak reads", "5,000");
  await page.keyboard.press("Tab");
  await calculator.field("Peak reads").press("End");
  await page.keyboard.type("00");
  await calculator.expectFigure("rcu", 500_000);
  await expect(page.getByText("Read as 500,000.")).toBeVisible();
  await calculator.type("Peak writes", "1,500");
  await page.keyboard.press("Backspace");
  await calculator.expectFigure("wcu", 300);
});

test("the caret stays where the user put it", async ({ calculator, page }) => {
  await calculator.open("writes=19");
  await calculator.field("Usual writes").press("Home");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("234", { delay: 20 });
  await calculator.expectFigure("wcu", 12_349);
});

test("refused text stays in its field, and no part of it reaches the link", async ({ calculator, page }) => {
  await calculator.open("writes=500&write-size=2KB");
  await calculator.type("Write item size", "512");
  await calculator.field("Usual writes").press("End");
  for (let digit = 0; digit < 3; digit++) await page.keyboard.press("Backspace");
  expect(await calculator.shared()).toBe("v=1&writes=500&write-size=2KB");
  await expect(calculator.field("Write item size")).toHaveValue("512");
  await calculator.field("Unit for Write item size").selectOption("B");
  await calculator.expectFigure("wcu", 500);
});

test("a minimum that waits for a higher maximum is taken with it", async ({ calculator, page }) => {
  await calculator.open("reads=100&read-max=2000&view=simulate&timeline=read");
  await calculator.type("Minimum", "5000");
  await expect(page.getByText("The minimum, 5000, is above the maximum, 2000.")).toBeVisible();
  await calculator.type("Maximum", "8000");
  await expect(page.getByText("is above the maximum")).toHaveCount(0);
  await calculator.expectAddress("read-min=5000&read-max=8000");
});

test("a number and its unit stay as they were typed", async ({ calculator }) => {
  await calculator.open("writes=1");
  await calculator.type("Write item size", "0.5");
  await calculator.button("Simulate").click();
  await expect(calculator.field("Write item size")).toHaveValue("0.5");
  await calculator.type("Write item size", "3");
  await calculator.unfold("Region and storage");
  await calculator.type("Storage", "2048");
  await calculator.unfold("Growth");
  await calculator.type("Storage growth a month", "2k");
  await expect(calculator.field("Storage")).toHaveValue("2048");
  await expect(calculator.field("Unit for Storage")).toHaveValue("GB");
  await calculator.expectAddress("write-size=3KB&storage=2TB&growth=2000GB");
});

test("arrowing through the kinds changes nothing else, and removing a GSI says where its query went", async ({ calculator, page }) => {
  const query = "v=1&gsi1=by-date&op3=Query&op3-items=500&op3-index=by-date";
  await calculator.open(query);
  await calculator.row("Access pattern 3").field("Operation").press("ArrowUp");
  await expect(page.locator(".toast")).toContainText("BatchGetItem cannot have 500 items");
  for (const key of ["ArrowUp", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  expect(await calculator.shared()).toBe(query);
  await calculator.row("GSI 1").open();
  await calculator.button("Remove GSI 1").click();
  await expect(page.locator(".toast")).toContainText("now reads from the table");
});

test("a lock on consistency holds in the list of operations", async ({ calculator }) => {
  await calculator.open("reads=10&consistency=strong&embed=all&lock=consistency");
  await calculator.row("Access pattern 1").open();
  await expect(calculator.row("Access pattern 1").field("Operation")).toBeDisabled();
  await expect(calculator.field("Strongly consistent")).toBeDisabled();
  await expect(calculator.row("Access pattern 1").field("Operation")).toHaveCSS("border-style", "dashed");
});
