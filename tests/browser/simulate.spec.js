import { SHOP, expect, test } from "./calculator.js";

test.use({ hasTouch: true });

const SIMULATE = `${SHOP}&view=simulate`;
const timeline = (page) => page.locator(".timeline").getByRole("slider").first();

/** The first and last rows of the chart's table are the minutes in view. */
async function expectInView(page, pattern) {
  const times = page.locator(".timeline .chart").first().locator("tbody th");
  await expect.poll(async () => `from ${await times.first().textContent()} to ${await times.last().textContent()}`).toMatch(pattern);
}

async function openTimeline(calculator, page) {
  await calculator.open(SIMULATE);
  await page.locator(".timeline .chart summary").first().click();
}

test("the timeline opens on the throttling, and the log gives its cause and remedy", async ({ calculator, page }) => {
  await openTimeline(calculator, page);
  await page.getByRole("radio", { name: "Writes" }).check();
  await expect(page.locator(".headline")).toHaveText("Auto scaling throttles reads and writes for 140 minutes in 28 days");
  await expect(page.getByLabel("Conclusion")).toContainText("28 times, for 5 minutes each");
  await expect(timeline(page)).toHaveAccessibleName(/Writes throttle on Mon 1 from 12:00 to 12:0[45] UTC/);
  await expectInView(page, /from Mon 1, 11:50 to Mon 1, 12:24/);
  await expect(page.locator(".log")).toContainText("286 → 2,452 WCU. Utilization was above 70% for 2 minutes");
  await expect(page.locator(".log")).toContainText("Lower the target, raise the minimum");
  await calculator.button("All").click();
  await expect(page.locator(".log li").first()).toContainText("This happened 28 times");
  await calculator.button("Mon 1, 16:18").click();
  await expectInView(page, /from Mon 1, 15:48 to Mon 1, 16:47/);
});

test("the timeline zooms and moves by keyboard, pointer and touch", async ({ calculator, page }) => {
  await openTimeline(calculator, page);
  const chart = timeline(page);
  await calculator.button("Hour").click();
  await chart.press("PageDown");
  await expectInView(page, /12:08 to Mon 1, 13:07/);
  await chart.press("+");
  await expectInView(page, /12:23 to Mon 1, 12:52/);
  const { x, y, width } = await chart.boundingBox();
  await page.mouse.move(x + 0.2 * width, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 0.8 * width, y + 100, { steps: 4 });
  await page.mouse.up();
  await expectInView(page, /from Mon 1, 12:0\d to/);
  await calculator.button("All").click();
  await chart.scrollIntoViewIfNeeded();
  const box = await chart.boundingBox();
  const client = await page.context().newCDPSession(page);
  const fingers = (gap) => [-gap, gap].map((offset, id) => ({ x: box.x + box.width / 2 + offset, y: box.y + 100, id }));
  await client.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
  for (const gap of [80, 160, 320]) await client.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(gap) });
  await expectInView(page, /from \w+ 1\d, .* to \w+ 1\d, /);
});

test("a scheduled minimum ends the throttling", async ({ calculator, page }) => {
  await calculator.open("writes=200&peak-writes=2000&view=simulate");
  await calculator.unfold("Scheduled actions");
  await calculator.button("Add an action").click();
  await calculator.field("At (UTC)").fill("11:50");
  await page.getByLabel("New minimum").fill("2.4k");
  await expect(page.locator(".headline")).toHaveText("Auto scaling does not throttle");
  await calculator.expectAddress("write-action1=11:50&write-action1-min=2400");
});

test("a day is drawn by pointer and by keyboard", async ({ calculator, page }) => {
  await calculator.open(`writes=0&peak-writes=100&shape=curve&curve=${Array(24).fill(0)}`);
  const curve = page.getByRole("slider", { name: "Drag to draw the day" });
  await curve.press("ArrowUp");
  await calculator.expectFigure("wcu", 5);
  await curve.click({ position: { x: 150, y: 5 } });
  await calculator.expectFigure("wcu", 100);
});

test("commitments show the upfront payment and when it pays off", async ({ calculator, page }) => {
  await calculator.open("writes=300&headroom=0&view=simulate");
  await calculator.unfold("How much capacity to reserve");
  await expect(page.getByText("You pay $450.00 upfront, and the savings repay that in month 4.")).toBeVisible();
  await calculator.field("Reserved WCU you own").fill("200");
  await expect(page.getByText("You pay $150.00 upfront")).toBeVisible();
});
