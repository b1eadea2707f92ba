import { readFileSync } from "node:fs";
import { SHOP, expect, test } from "./calculator.js";

test("the page opens on a worked example, with the answer first", async ({ calculator, page }) => {
  await calculator.open();
  await expect(calculator.figure("verdict")).toHaveText(/^Use auto scaling with a schedule: \$\d{3} a month$/);
  await expect(page.getByText(/^\d+% less than on-demand$/)).toBeVisible();
  await expect(page.locator("footer")).toContainText("published on 20");
});

test("every worked link shows its figures", async ({ calculator, page }) => {
  await calculator.open();
  for (const { link, figures } of JSON.parse(readFileSync("tests/cases/links.json", "utf8")).cases) {
    await page.evaluate((fragment) => (location.hash = fragment), link);
    for (const [name, expected] of Object.entries(figures)) await calculator.expectFigure(name, expected);
  }
});

test("a student gets units with their working", async ({ calculator, page }) => {
  await calculator.open();
  await calculator.field("Usual reads").fill("10");
  await calculator.field("Read item size").fill("6");
  await page.getByRole("radio", { name: "Strong" }).check();
  await expect(page.getByText("6 KB ÷ 4 KB = 1.5, rounded up to 2 units")).toBeVisible();
  await expect(page.getByText("10 reads a second = 20 RCU")).toBeVisible();
  await calculator.expectFigure("rcu", 20);
  await calculator.unfold("How many requests can a capacity serve?");
  await calculator.field("Given RCU").fill("30");
  await expect(page.getByRole("row", { name: "Strongly consistent reads" })).toHaveText(/2\s*15$/);
});

test("fields take what people type, and leave the caret alone", async ({ calculator, page }) => {
  await calculator.open("writes=1");
  const writes = calculator.field("Usual writes");
  for (const [typed, wcu] of [["1,000", 1000], ["2 000", 2000], ["1,5", 2], ["3k", 3000], ["120/min", 2]]) {
    await writes.fill(typed);
    await calculator.expectFigure("wcu", wcu);
    await expect(writes).toHaveValue(typed);
  }
  await calculator.field("Write item size").fill("1536 b");
  await calculator.expectFigure("wcu", 4);
  await expect(calculator.field("Unit for Usual writes")).toBeHidden();
  await writes.focus();
  await expect(calculator.field("Write item size")).toHaveValue("1536 b");
  await page.keyboard.press("Home");
  await page.keyboard.type("54");
  await expect(writes).toHaveValue("54120/min");
});

test("a bad value is explained beside its field, and the figures are marked out of date", async ({ calculator, page }) => {
  await calculator.open(SHOP);
  const size = calculator.field("Read item size");
  await size.fill("500");
  await expect(size).toHaveAccessibleDescription("It must be from 1 B to 400 KB.");
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText("Out of date until you fix “Read item size”");
  await calculator.expectAccessible();
  await size.fill("4");
  await expect(page.locator('[data-stale="true"]')).toHaveCount(0);
});

test("each option opens to its working, and one that is not sold has no figure", async ({ calculator, page }) => {
  await calculator.open("writes=100&headroom=10&region=us-east-2");
  await calculator.unfold(/^Fixed capacity/);
  await expect(page.getByRole("row", { name: "Write capacity" })).toContainText("80,300 WCU-hours at $0.00065");
  await calculator.field("Usual writes").fill("200");
  await expect(page.getByRole("row", { name: "Write capacity" })).toContainText("160,600 WCU-hours");
  await expect(page.getByText("Not sold in us-east-2")).toBeVisible();
  await expect(calculator.figure("cost.reserved-3y")).toHaveCount(0);
});

test("where the exam and the numbers disagree, the page shows both", async ({ calculator, page }) => {
  await calculator.open(`${SHOP}&shape=spikes&spikes=0.2`);
  await page.getByLabel("Varies gradually").check();
  await expect(page.locator(".guide")).toContainText("Provisioned with auto scaling.");
  await expect(page.locator(".guide")).toContainText(/For your numbers, the calculator advises on-demand. It costs .* less than tuned auto scaling/);
});

test("a saving can be tried", async ({ calculator, page }) => {
  await calculator.open("writes=1000&size=1100B&headroom=0");
  await expect(page.locator(".findings li").first()).toContainText("$475 a month");
  await page.getByRole("button", { name: /^Try it: Make the item/ }).click();
  await calculator.expectFigure("wcu", 1000);
});

test("the whole page works by keyboard", async ({ calculator, page }) => {
  await calculator.open(SHOP);
  const tabTo = async (target) => {
    for (let presses = 0; presses < 80 && !(await target.evaluate((node) => node === document.activeElement)); presses++) {
      await page.keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
  };
  await tabTo(calculator.button("Share"));
  await page.keyboard.press("Enter");
  await expect(calculator.dialog).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(calculator.button("Share")).toBeFocused();
  await tabTo(page.getByRole("radio", { name: "Eventual" }));
  await page.keyboard.press("ArrowRight");
  await calculator.expectFigure("rcu", 10_000);
  const chart = page.getByRole("slider", { name: /on-demand costs less than/ });
  await tabTo(chart);
  await page.keyboard.press("End");
  await expect(chart).toHaveAttribute("aria-valuetext", /Utilization 100% · On-demand \$7,884.00/);
});

for (const [colorScheme, width] of [["light", 1400], ["dark", 320]]) {
  for (const view of ["calculate", "simulate"]) {
    test(`${view} is accessible with everything open: ${colorScheme}, ${width} px`, async ({ calculator, page }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      await calculator.open(`${SHOP}&gsi1=abc&read-action1=09:00&exam=steady&view=${view}`);
      for (let depth = 0; depth < 2; depth++) {
        await page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));
        await expect(calculator.field("Headroom")).toBeVisible();
      }
      await calculator.expectAccessible();
      await calculator.expectNoSidewaysScroll();
    });
  }
}
