// What a visitor meets first, and what stays in sight.

import { SHOP, expect, test } from "./calculator.js";

for (const width of [320, 360]) {
  test(`at ${width} px the header is one row and the tabs, and the answer is on the first screen`, async ({ calculator, page }) => {
    await page.setViewportSize({ width, height: 640 });
    await calculator.open();
    const title = await page.getByRole("heading", { level: 1 }).boundingBox();
    for (const name of ["Undo the last change", "Redo the last change", "Share", "More actions"]) {
      const { x, y } = await calculator.button(name).boundingBox();
      expect(y, name).toBeLessThan(title.y + title.height);
      expect(x, name).toBeGreaterThanOrEqual(title.x + title.width);
    }
    await expect(page.locator(".verdict .amounts")).toBeInViewport({ ratio: 1 });
    await calculator.button("More actions").click();
    for (const name of ["Open file", "Saved", "Export"]) {
      await calculator.button(name).click();
      await expect(calculator.dialog).toBeVisible();
      await page.keyboard.press("Escape");
      await expect(calculator.button(name)).toBeFocused();
    }
    await calculator.expectAccessible();
    await calculator.expectNoSidewaysScroll();
  });
}

test("a chip opens its example, and shows which one is open", async ({ calculator, page }) => {
  const pressed = page.getByRole("button", { pressed: true });
  await calculator.open();
  await expect(pressed).toHaveText("Online shop");
  await calculator.button("Exam question").click();
  // 20 strong reads of 10 KB take 3 units each.
  await calculator.expectFigure("rcu", 60);
  await expect(pressed).toHaveText("Exam question");
  await calculator.type("Usual reads", "7");
  await expect(pressed).toHaveText("My own workload");
  await calculator.button("Start from nothing").click();
  await expect(calculator.field("Usual reads")).toBeFocused();
  await calculator.button("My own table…").click();
  await expect(calculator.dialog).toContainText("Choose files");
});

test("an example's lesson is one click away, and goes with the example", async ({ calculator, page }) => {
  await calculator.open();
  await calculator.unfold("About this example");
  await expect(page.getByText("The peak builds up over an hour")).toBeVisible();
  await calculator.type("Usual reads", "7");
  await expect(page.getByText("About this example")).toHaveCount(0);
});

test("advice that still throttles says so beside its saving", async ({ calculator, page }) => {
  await page.setViewportSize({ width: 360, height: 480 });
  await calculator.open("writes=3000&hot-key=80");
  await expect(page.getByText("No option prevents that")).toBeInViewport();
  await calculator.expectAccessible();
});

test("the verdict's button gives the code for the advice", async ({ calculator }) => {
  await calculator.open(SHOP);
  await calculator.button("Get the settings").click();
  await expect(calculator.dialog.getByRole("radio", { name: "Tuned auto scaling" })).toBeChecked();
});

for (const width of [360, 1400]) {
  test(`at ${width} px the answer follows an input that is far below it`, async ({ calculator, page }) => {
    await page.setViewportSize({ width, height: 600 });
    await calculator.open("writes=100");
    await calculator.unfold("Assumptions");
    await calculator.field("Headroom").evaluate((field) => field.scrollIntoView({ block: "center" }));
    await calculator.field("Headroom").fill("0");
    // 100 WCU and 1 RCU, for 730 hours.
    await expect(page.locator(".pinned")).toContainText("Fixed capacity: $47.54 a month");
    await expect(page.locator(".pinned")).toBeInViewport();
    await calculator.expectAccessible();
  });
}

test("throughput has a column only where the bill holds more than it", async ({ calculator }) => {
  await calculator.open("writes=100");
  await calculator.expectFigure("cost.on-demand", 164.25);
  await expect(calculator.figure("cost.on-demand")).toBeHidden();
  await calculator.open("writes=100&storage=100GB");
  await expect(calculator.figure("cost.on-demand")).toBeVisible();
});

test("the exam's card is folded away for a table that exists", async ({ calculator, page }) => {
  await calculator.open("writes=700&current=provisioned&read-current=1&write-current=900");
  await expect(page.getByLabel("Varies gradually")).toHaveCount(0);
  await calculator.unfold("What the SAA-C03 exam would say");
  await expect(page.getByLabel("Varies gradually")).toBeVisible();
});

test("a chart's keys are explained only to the keyboard", async ({ calculator, page }) => {
  await calculator.open(`${SHOP}&embed=break-even`);
  const help = page.getByText("Use the arrow keys to read the chart.");
  await expect(help).toBeHidden();
  await page.keyboard.press("Tab");
  await page.getByRole("slider").focus();
  await expect(help).toBeVisible();
});

test("a link's preview names an image that the site has, at the size that it says", async ({ calculator, page, request }) => {
  await calculator.open();
  const tag = (name) => page.locator(`meta[property="og:${name}"]`).getAttribute("content");
  const png = await (await request.get((await tag("image")).split("/").at(-1))).body();
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([Number(await tag("image:width")), Number(await tag("image:height"))]);
});
