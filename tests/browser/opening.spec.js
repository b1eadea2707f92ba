// The opening screen, which is in the page before the wasm arrives.

import { SHOP, expect, test } from "./calculator.js";

/** Opens the page with the wasm held back. The result lets it come. */
async function openSlowly(page, address = "./") {
  const { promise, resolve } = Promise.withResolvers();
  await page.route("**/app-*.wasm", (route) => promise.then(() => route.continue()));
  await page.goto("about:blank");
  await page.goto(address, { waitUntil: "domcontentloaded" });
  return resolve;
}

const verdict = (page) => page.getByRole("region", { name: "Verdict" });

for (const width of [360, 1400]) {
  test(`at ${width} px it is the screen that the app then draws, with no live figure`, async ({ calculator, page }) => {
    await page.setViewportSize({ width, height: 760 });
    const arrive = await openSlowly(page);
    await expect(verdict(page)).toContainText(/\$\d+ a month/);
    await expect(page.locator("[data-figure]")).toHaveCount(0);
    await calculator.expectAccessible();
    const places = () =>
      page.locator("header, .verdict, .form input, .costs summary").filter({ visible: true }).evaluateAll((all) =>
        all.map((element) => [element.textContent, element.value, element.checked, element.getBoundingClientRect().toJSON()]),
      );
    const before = await places();
    expect(before.length).toBeGreaterThan(15);
    arrive();
    await calculator.started();
    await expect(page.getByText("What the SAA-C03 exam would say")).toBeVisible();
    expect(await places()).toEqual(before);
  });
}

test("a link never shows the example's answer", async ({ page }) => {
  await openSlowly(page, `./#${SHOP}`);
  await expect(page.getByText("Loading the calculator…")).toBeVisible();
  await expect(verdict(page)).toHaveCount(0);
});

test("nor does a visit with stored work", async ({ calculator, page }) => {
  await calculator.open();
  await calculator.type("Peak reads", "7777");
  await calculator.expectAddress("7777");
  const arrive = await openSlowly(page);
  await expect(page.getByText("Loading the calculator…")).toBeVisible();
  await expect(verdict(page)).toHaveCount(0);
  arrive();
  await calculator.started();
  await expect(calculator.field("Peak reads")).toHaveValue("7777");
});

test("what is typed and chosen before the wasm arrives is kept, and typing goes on where it was", async ({ calculator, page }) => {
  const arrive = await openSlowly(page);
  await page.getByRole("radio", { name: "Strong" }).check();
  await calculator.field("Unit for Peak writes").selectOption("/min");
  await calculator.type("Peak writes", "120000");
  await calculator.type("Peak reads", "600");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await expect(verdict(page)).toContainText("Updating…");
  arrive();
  await calculator.started();
  await page.keyboard.type("5");
  await expect(calculator.field("Peak reads")).toHaveValue("6500");
  // The example reads 8 KB and writes 2 KB.
  await calculator.expectFigure("rcu", 6500 * 2);
  await calculator.expectFigure("wcu", (120000 / 60) * 2);
  await calculator.expectAddress("peak-reads=6500");
});

test("a button that is pressed before the wasm arrives acts when it does", async ({ calculator, page }) => {
  const arrive = await openSlowly(page);
  await calculator.type("Peak reads", "6000");
  await calculator.button("Simulate").click();
  arrive();
  await calculator.expectAddress("view=simulate");
  await calculator.expectAddress("peak-reads=6000");
  await expect(page.locator(".timeline")).toBeVisible();
});

test("a reader who has scrolled stays in the same place", async ({ calculator, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  const arrive = await openSlowly(page);
  await page.locator(".costs").scrollIntoViewIfNeeded();
  const before = await page.locator(".costs").boundingBox();
  arrive();
  await calculator.started();
  expect(await page.locator(".costs").boundingBox()).toEqual(before);
});

test("a number that is typed early replaces the one in its field, and the example's peak gives way", async ({ calculator, page }) => {
  const arrive = await openSlowly(page);
  await calculator.field("Usual reads").click();
  await page.keyboard.type("40");
  arrive();
  await calculator.started();
  // Eventually consistent reads of 8 KB take one unit each.
  await calculator.expectFigure("rcu", 40);
});

test("after an early press the screen takes no typing, which would be meant for another one", async ({ calculator, page }) => {
  const arrive = await openSlowly(page);
  const field = await calculator.field("Peak reads").boundingBox();
  await calculator.button("Simulate").click();
  await page.mouse.click(field.x + 5, field.y + 5);
  await page.keyboard.type("7");
  await expect(page.locator('[name="peak-reads"]')).toHaveValue("5000");
  arrive();
  await expect(page.locator(".timeline")).toBeVisible();
});

test("a file that is dropped early is opened", async ({ calculator, page }) => {
  const arrive = await openSlowly(page);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['{"format":"dynamodb-capacity-scenario","version":1,"link":"writes=42"}'], "early.json"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  arrive();
  await calculator.expectFigure("wcu", 42);
});

test("a link that is opened over the opening screen takes its place, without the typing", async ({ calculator, page }) => {
  const arrive = await openSlowly(page);
  await calculator.type("Peak reads", "7777");
  await page.evaluate(() => (location.hash = "reads=4&consistency=strong"));
  await expect(verdict(page)).toHaveCount(0);
  arrive();
  await calculator.started();
  await calculator.expectFigure("rcu", 4);
});

test("if the wasm never comes, the opening screen gains advice", async ({ page }) => {
  await openSlowly(page);
  const advice = page.getByText("check your connection and reload the page");
  await expect(advice).toBeHidden();
  await page.evaluate(() => document.getAnimations().forEach((each) => each.finish()));
  await expect(advice).toBeInViewport();
  await expect(advice).toBeVisible();
});

test("on a phone, the way to the form works early, the old figures fade, and the field stays still", async ({ calculator, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const arrive = await openSlowly(page);
  await calculator.button("Type your numbers").click();
  await page.keyboard.type("40");
  await expect(page.getByText("Loading the calculator…")).toBeInViewport();
  await expect(page.locator(".results .card > *").first()).toHaveCSS("opacity", "0.25");
  const before = await calculator.field("Usual reads").boundingBox();
  arrive();
  await calculator.started();
  await calculator.expectFigure("rcu", 40);
  await calculator.expectFigure("verdict", "provisioned");
  expect(Math.abs((await calculator.field("Usual reads").boundingBox()).y - before.y)).toBeLessThan(3);
});

test("an early press acts on the answer to what was typed", async ({ calculator, page }) => {
  const arrive = await openSlowly(page);
  await calculator.type("Usual reads", "40");
  await calculator.button("See it minute by minute").click();
  arrive();
  // Without its peak the traffic is steady, which suits fixed capacity.
  await calculator.expectAddress("option=provisioned");
});
