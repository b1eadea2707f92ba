import { SHOP, expect, test } from "./calculator.js";

const timeline = (page) => page.locator(".timeline").getByRole("slider").first();
/** The reading's first part, such as "Time Mon 1, 12:03". */
const moment = async (chart) => (await chart.getAttribute("aria-valuetext")).split(" · ")[0];

/** Presses a key, and waits until the chart is drawn over other minutes. */
async function zoom(chart, key) {
  const before = await chart.innerHTML();
  await chart.press(key);
  await expect.poll(() => chart.innerHTML()).not.toBe(before);
}

for (const [zoomIn, zoomOut] of [["+", "-"], ["ArrowUp", "ArrowDown"]]) {
  test(`${zoomIn} and ${zoomOut} keep the reading on its minute`, async ({ calculator, page }) => {
    await calculator.open(`${SHOP}&view=simulate`);
    const chart = timeline(page);
    await calculator.button("All").click();
    // Four weeks in 360 points are 112 minutes each, so the eighth starts at 13:04.
    await chart.press("Home");
    for (let step = 0; step < 7; step++) await chart.press("ArrowRight");
    await expect.poll(() => moment(chart)).toBe("Time Mon 1, 13:04");

    // Twelve halvings reach the shortest view, of 10 minutes.
    for (let step = 0; step < 12; step++) await zoom(chart, zoomIn);
    expect(await moment(chart)).toBe("Time Mon 1, 13:04");
    for (let step = 0; step < 5; step++) {
      await zoom(chart, zoomOut);
      expect(await moment(chart)).toBe("Time Mon 1, 13:04");
    }
  });
}

test("the last minute in view stays in view, also after a move", async ({ calculator, page }) => {
  await calculator.open(`${SHOP}&view=simulate`);
  const chart = timeline(page);
  await calculator.button("Hour").click();
  await chart.press("End");
  await zoom(chart, "PageUp");
  const last = await moment(chart);
  for (const key of ["+", "+", "-", "-", "-"]) {
    await zoom(chart, key);
    expect(await moment(chart)).toBe(last);
  }
});
