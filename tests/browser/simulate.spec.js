import { SHOP, expect, test } from "./calculator.js";

test.use({ hasTouch: true });

const SIMULATE = `${SHOP}&view=simulate`;
const timeline = (page) => page.getByRole("slider", { name: / from .* UTC/ });

test("the timeline opens on the throttling, and the log gives its cause and remedy", async ({ calculator, page }) => {
  await calculator.open(SIMULATE);
  await page.getByRole("radio", { name: "Writes" }).check();
  await expect(page.locator(".headline")).toContainText("28 times, for 5 minutes each");
  await expect(timeline(page)).toHaveAccessibleName(/from Mon 1, 11:50 to Mon 1, 12:24/);
  await expect(page.locator(".log")).toContainText("286 → 2,452 WCU. After 2 minutes above 70%");
  await expect(page.locator(".log")).toContainText("Lower the target, raise the minimum");
  await calculator.button("All").click();
  await expect(page.locator(".log li").first()).toContainText("The same 28 times");
  await calculator.button("Mon 1, 16:18").click();
  await expect(timeline(page)).toHaveAccessibleName(/from Mon 1, 15:48 to Mon 1, 16:47/);
});

test("the timeline zooms and moves by keyboard, pointer and touch", async ({ calculator, page }) => {
  await calculator.open(SIMULATE);
  const chart = timeline(page);
  await calculator.button("Hour").click();
  await chart.press("PageDown");
  await expect(chart).toHaveAccessibleName(/12:08 to Mon 1, 13:07/);
  await chart.press("+");
  await expect(chart).toHaveAccessibleName(/12:23 to Mon 1, 12:52/);
  const { x, y, width } = await chart.boundingBox();
  await page.mouse.move(x + 0.2 * width, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 0.8 * width, y + 100, { steps: 4 });
  await page.mouse.up();
  await expect(chart).toHaveAccessibleName(/from Mon 1, 12:0\d to/);
  await calculator.button("All").click();
  await chart.scrollIntoViewIfNeeded();
  const box = await chart.boundingBox();
  const client = await page.context().newCDPSession(page);
  const fingers = (gap) => [-gap, gap].map((offset, id) => ({ x: box.x + box.width / 2 + offset, y: box.y + 100, id }));
  await client.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
  for (const gap of [80, 160, 320]) await client.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(gap) });
  await expect(chart).toHaveAccessibleName(/from \w+ 1\d, .* to \w+ 1\d, /);
});

test("a scheduled minimum ends the throttling", async ({ calculator, page }) => {
  await calculator.open("writes=200&peak-writes=2000&view=simulate");
  await calculator.unfold("Scheduled actions");
  await calculator.button("Add an action").click();
  await calculator.field("At (UTC)").fill("11:50");
  await calculator.field("New minimum").fill("2k");
  await expect(page.locator(".headline")).toHaveText("Auto scaling does not throttle");
  await calculator.expectAddress("write-action1=11:50&write-action1-min=2000");
});

test("a day is drawn by pointer and by keyboard", async ({ calculator, page }) => {
  await calculator.open(`writes=0&peak-writes=100&shape=curve&curve=${Array(24).fill(0)}`);
  const curve = page.getByRole("slider", { name: "Drag to draw the day" });
  await curve.press("ArrowUp");
  await calculator.expectFigure("wcu", 5);
  await curve.click({ position: { x: 150, y: 5 } });
  await calculator.expectFigure("wcu", 100);
});

test("Calculate offers the tuner, whose policy then wins at the cost it promised", async ({ calculator, page }) => {
  await calculator.open(SHOP);
  await calculator.button("Find the cheapest safe policy").click();
  const cost = Number(await calculator.figure("tuned-cost").getAttribute("value"));
  expect(cost).toBeLessThan(600);
  await calculator.expectAccessible();
  await calculator.button("Apply this policy").click();
  await expect(page.locator(".headline")).toHaveText("Auto scaling does not throttle");
  await calculator.button("Calculate").click();
  await calculator.expectFigure("cost.auto-scaling", cost);
  await calculator.expectFigure("verdict", "auto-scaling");
});

test("the tuner says when on-demand wins, and an edit takes its answer away", async ({ calculator, page }) => {
  await calculator.open("writes=1&peak-writes=5000&shape=spikes&peak-hours=0.2&view=simulate");
  await calculator.button("Find the cheapest safe policy").click();
  await expect(page.locator(".found")).toContainText("beats every safe policy");
  await calculator.field("Usual writes").fill("2");
  await expect(calculator.figure("tuned-cost")).toHaveCount(0);
});

test("a long search can be cancelled", async ({ calculator, page }) => {
  await calculator.open("writes=100&peak-writes=900&shape=spikes&spikes=24&ramp=20&peak-hours=0.2&gsi20=last&view=simulate");
  await calculator.button("Find the cheapest safe policy").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await calculator.button("Cancel").click();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await expect(calculator.figure("tuned-cost")).toHaveCount(0);
});

test("commitments show the upfront payment and when it pays off", async ({ calculator, page }) => {
  await calculator.open("writes=300&headroom=0&view=simulate");
  await calculator.unfold("Commitments");
  await expect(page.getByText("You pay $450.00 upfront, and it pays off in month 4.")).toBeVisible();
  await calculator.field("Reserved WCU you own").fill("200");
  await expect(page.getByText("You pay $150.00 upfront")).toBeVisible();
});
