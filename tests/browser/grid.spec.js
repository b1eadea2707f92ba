// The grid of access patterns and indexes.

import { expect, test } from "./calculator.js";

// A write unit costs five read units. So 250 of each thousand dollars go on reads, and 750 on writes, a third of it in the GSI.
const ORDERS = "reads=500&read-size=8KB&writes=100&write-size=2KB&gsi1=by-date&gsi1-entry=200B";

test("access patterns and indexes add to the units, and a removal can be undone", async ({ calculator, page }) => {
  await calculator.open("writes=10");
  await calculator.button("Add an access pattern").click();
  const row = calculator.row("Access pattern 3");
  await expect(row.field("Name")).toBeFocused();
  await row.field("Operation").selectOption("BatchWriteItem");
  await row.field("Usual rate").fill("1");
  await row.field("Item size").fill("200 B");
  await row.field("Items in a request").fill("25");
  await calculator.expectFigure("wcu", 35);
  await calculator.button("Add a GSI").click();
  await expect(calculator.row("GSI 1").locator).toContainText("35 WCU");
  await calculator.expectAccessible();
  await calculator.button("Remove access pattern 3").click();
  await calculator.expectFigure("wcu", 10);
  await page.locator(".toast .undo").click();
  await calculator.expectFigure("wcu", 35);
});

test("each row has its units and its share, and the form edits the same first two", async ({ calculator }) => {
  await calculator.open(ORDERS);
  const writes = calculator.row("Access pattern 2");
  await expect(calculator.row("Access pattern 1").locator).toContainText(/1 read unit.*25% of request costs/);
  await expect(writes.locator).toContainText(/2 write units each \+ 1 in indexes.*75% of request costs/);
  await expect(calculator.row("GSI 1").locator).toContainText(/100 WCU.*25% of request costs/);
  await writes.field("Usual rate").fill("300");
  await expect(calculator.field("Usual writes")).toHaveValue("300");
  await expect(writes.locator).toContainText("90% of request costs");
});

test("a bad value names its row, and Undo takes it away", async ({ calculator, page }) => {
  await calculator.open(ORDERS);
  const share = calculator.row("GSI 1").field("Items in the index");
  await share.fill("200");
  await expect(share).toHaveAccessibleDescription(/It must be from 0 to 100/);
  await expect(page.locator(".pinned")).toContainText("GSI 1: Items in the index");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(share).toHaveValue("100");
});

test("the last of 100 access patterns can be edited", async ({ calculator }) => {
  await calculator.open("op100=PutItem&gsi20=last");
  await calculator.row("Access pattern 100").field("Usual rate").fill("7");
  await calculator.expectFigure("wcu", 7);
  await expect(calculator.row("GSI 20").locator).toContainText("7 WCU");
  await expect(calculator.button("Add an access pattern")).toHaveCount(0);
});

test("on a phone, the form leads to the rows, and a row opens to its fields", async ({ calculator, page }) => {
  await page.setViewportSize({ width: 320, height: 740 });
  await calculator.open(`${ORDERS}&view=simulate`);
  await calculator.button("Access patterns 2 patterns, 1 index").click();
  const row = calculator.row("Access pattern 1");
  await expect(row.locator).toBeInViewport();
  await expect(row.field("Item size")).toBeHidden();
  await row.open();
  await row.field("Strongly consistent").check();
  await row.field("Item size").fill("12");
  await calculator.expectFigure("rcu", 1500);
  await calculator.row("GSI 1").open();
  await calculator.expectAccessible();
  await calculator.expectNoSidewaysScroll();
});

test("a closed card names the items and the peak that its figures follow from", async ({ calculator, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await calculator.open("reads=5&op3=Query&op3-rate=20&op3-peak=90&op3-items=40");
  await expect(calculator.row("Access pattern 1").locator.getByText("5/s of 1 KB", { exact: true })).toBeVisible();
  await expect(calculator.row("Access pattern 3").locator.getByText("20/s of 40 × 1 KB, 90/s at peak")).toBeVisible();
});
