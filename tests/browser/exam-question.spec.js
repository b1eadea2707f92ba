// A student types a question's numbers over the opening example.

import { SHOP, expect, test } from "./calculator.js";

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 740 } });

  test("a question about reads and writes takes five taps and its digits", async ({ calculator, page }) => {
    await calculator.open();
    const enter = async (label, digits) => {
      await calculator.field(label).tap();
      await expect(calculator.field(label)).toHaveAttribute("inputmode", "decimal");
      await page.keyboard.type(digits);
    };
    // 6 KB is 2 read units, and 1.5 KB is 2 write units.
    await enter("Usual reads", "20");
    await expect(page.getByText("The example's peak was removed.")).toBeInViewport();
    await enter("Read item size", "6");
    await page.getByRole("radio", { name: "Strong" }).tap();
    await enter("Usual writes", "5");
    await enter("Write item size", "1.5");
    await calculator.expectFigure("rcu", 40);
    await calculator.expectFigure("wcu", 10);
    await expect(page.locator(".pinned")).toContainText(/40 RCU\s*10 WCU/);
    await calculator.expectAccessible();
  });

  test("one tap on the first screen leads to the fields, and the verdict's warnings stay in sight", async ({ calculator, page }) => {
    await calculator.open();
    await expect(page.getByText("The schedule works only if the peak comes on time")).toBeInViewport();
    await expect(calculator.button("Type your numbers")).toBeInViewport();
    await calculator.button("Type your numbers").tap();
    await expect(calculator.field("Usual reads")).toBeFocused();
    await expect(calculator.field("Usual reads")).toBeInViewport({ ratio: 1 });
    // The example's reads are eventually consistent, and of 8 KB.
    await page.keyboard.type("20");
    await calculator.expectFigure("rcu", 20);
  });
});

test("the peak comes back with one click, even after a reload, and then stays", async ({ calculator }) => {
  await calculator.open();
  const place = await calculator.field("Usual writes").boundingBox();
  await calculator.type("Usual reads", "80");
  await expect(calculator.field("Peak writes")).toHaveValue("");
  expect(await calculator.field("Usual writes").boundingBox()).toEqual(place);
  expect(await calculator.shared()).not.toContain("peak-reads");
  await calculator.reload();
  await calculator.button("Bring it back").click();
  await calculator.type("Usual reads", "90");
  await calculator.expectAddress("reads=90&peak-reads=5000");
  await expect(calculator.button("Bring it back")).toHaveCount(0);
});

test("a link's peak stays", async ({ calculator }) => {
  await calculator.open(SHOP);
  await calculator.type("Usual reads", "80");
  await calculator.expectAddress("reads=80&peak-reads=5000");
});

test("the first click selects a number, and the next places the caret", async ({ calculator, page }) => {
  await calculator.open("writes=123");
  await calculator.field("Usual writes").click();
  await page.keyboard.type("45");
  await calculator.field("Usual writes").click();
  await page.keyboard.type("6");
  await calculator.expectFigure("wcu", 456);
});
