import { expect, test } from "./calculator.js";

test("a hit rate sizes a cache, charts where it pays, and stays in the link", async ({ calculator, page }) => {
  await calculator.open("reads=20000&size=4KB");
  await calculator.unfold("What a DAX cache would save");
  await calculator.type("Hit rate", "90%");
  // Four nodes at $0.255 an hour, in place of 10,800 RCU at $0.00013.
  await calculator.expectFigure("dax.cost", 744.6);
  await calculator.expectFigure("dax.saving", 280.32);
  await expect(page.getByRole("slider", { name: "DAX pays for itself from a hit rate of 82%" })).toBeVisible();
  await expect(page.getByText("76% of them would be throttled")).toBeVisible();
  await calculator.expectAccessible();
  await calculator.expectNoSidewaysScroll();

  await calculator.expectAddress("dax-hits=90");
  await calculator.reload();
  await calculator.expectFigure("dax.cost", 744.6);
});

test("a Region with no price for DAX says so, and shows no figure", async ({ calculator, page }) => {
  await calculator.open("reads=20000&dax-hits=90&region=ca-central-1");
  await expect(page.getByText("There is no price for DAX in ca-central-1.")).toBeVisible();
  await expect(calculator.figure("dax.cost")).toHaveCount(0);
});

test("growth is typed with its sign, prices a later month, and charts three years", async ({ calculator, page }) => {
  await calculator.open("writes=1000&storage=100GB");
  await calculator.unfold("Growth");
  await calculator.type("Traffic growth a month", "12%");
  await calculator.type("Storage growth a month", "8%");
  const card = page.getByRole("region", { name: "Three years of growth" });
  await expect(card).toContainText("After 31 months, it needs more than the default quota of 40,000 WCU");
  await calculator.expectFigure("wcu", 1000);
  await calculator.type("Price the table after", "2");
  await calculator.expectFigure("wcu", 1255);
  await expect(card.getByRole("slider")).toBeVisible();
  await calculator.expectAccessible();
  await calculator.expectNoSidewaysScroll();

  await calculator.button("Export").click();
  await calculator.unfold("The report, to print or as Markdown, CSV or a chart");
  await expect(calculator.field("Markdown")).toHaveValue(/After 31 months, it needs more than the default quota/);
  await page.keyboard.press("Escape");

  await calculator.expectAddress("months-ahead=2");
  await calculator.expectAddress("growth=8%25");
  await calculator.open("growth=7%25");
  await calculator.unfold("Growth");
  await expect(calculator.field("Storage growth a month")).toHaveValue("7");
  await expect(calculator.field("Unit for Storage growth a month")).toHaveValue("%");
});
