import { expect, test } from "./calculator.js";
import { drop, file } from "./files.js";

/** A plain item of exactly this many bytes. */
const item = (bytes) => JSON.stringify({ a: "x".repeat(bytes - 1) });

test.beforeEach(({ calculator }) => calculator.open("reads=10&writes=10&view=item-size"));

test("an item shows its bytes, units and distances", async ({ calculator, page }) => {
  await expect(page.getByText("This is an example")).toBeVisible();
  await calculator.expectAccessible();
  await calculator.field("Items as JSON").fill(item(1025));
  await calculator.expectFigure("item-bytes", 1025);
  await expect(page.getByRole("row", { name: /Transactional writes/ }).getByRole("cell").last()).toHaveText("4");
  const answer = page.getByRole("region", { name: "Size" });
  await expect(answer).toContainText("can grow by 1,023 bytes before it costs more. With 1 byte less, it would cost one step less.");
  await expect(answer).toContainText("408,575 bytes under the limit");
});

test("the size is the largest text on the page", async ({ calculator, page }) => {
  await calculator.field("Items as JSON").fill(item(1025));
  await expect(page.getByRole("region", { name: "Size" })).toContainText("A write uses 2 units, and a strongly consistent read uses 1.");
  const largest = await page.locator("body *").evaluateAll((all) => {
    const size = (element) => parseFloat(getComputedStyle(element).fontSize);
    const most = Math.max(...all.map(size));
    return all.filter((element) => size(element) === most).map((element) => element.textContent);
  });
  expect(largest).toEqual(["1,025"]);
});

test("the calculator gets the mean of the rounded units, and the text survives the trip", async ({ calculator }) => {
  const text = [100, 100, 100, 1100].map(item).join("\n");
  await calculator.field("Items as JSON").fill(text);
  await calculator.expectFigure("item-bytes", 350);
  await calculator.expectAccessible();
  await calculator.button("Use in calculator").click();
  // 10 writes a second of (1 + 1 + 1 + 2) / 4 units, rounded up.
  await calculator.expectFigure("wcu", 13);
  await calculator.button("Undo").click();
  await calculator.expectFigure("wcu", 10);
  await calculator.button("Item size").click();
  await expect(calculator.field("Items as JSON")).toHaveValue(text);
});

test("the other notation is on offer, and slips are pointed out", async ({ calculator, page }) => {
  await calculator.field("Items as JSON").fill('{"a":{"S":"x"}}');
  await calculator.expectFigure("item-bytes", 2);
  await calculator.button("Read it as plain JSON").click();
  await calculator.expectFigure("item-bytes", 7);
  await expect(calculator.button("Read it as DynamoDB JSON")).toBeFocused();
  await calculator.field("Items as JSON").fill('{"a":{"S":"x"},\n"b":1,\n"c":2,"c":3}');
  await expect(page.locator(".warning")).toContainText("Line 2 has no DynamoDB type");
  await expect(page.locator(".warning")).toContainText("Line 3 repeats the name ‘c’");
});

test("no figure stands beside an error", async ({ calculator, page }) => {
  await calculator.field("Items as JSON").fill('{"a":\n}');
  await expect(calculator.field("Items as JSON")).toHaveAccessibleDescription(/Line 2/);
  await expect(page.locator("[data-figure], .bars, table")).toHaveCount(0);
  await expect(calculator.button("Use in calculator")).toHaveCount(0);
  await calculator.expectAccessible();
});

test("an oversized item gets its size, and its file stays out of the box", async ({ calculator, page }) => {
  await drop(calculator, file("large.json", item(3_000_000)));
  await calculator.expectFigure("item-bytes", 3_000_000);
  await expect(page.getByRole("region", { name: "Size" })).toContainText("too large for DynamoDB");
  await expect(calculator.field("Items as JSON")).toHaveValue("");
  await expect(calculator.field("Items as JSON")).toHaveAttribute("placeholder", /large.json/);
  await expect(calculator.button("Use in calculator")).toHaveCount(0);
});

test("names stay text, on a phone and in the chart's file", async ({ calculator, page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await calculator.field("Items as JSON").fill(JSON.stringify({ [`<b>&\u0001${"w".repeat(200)}`]: 1, other: 2 }));
  await calculator.unfold("Numbers and download");
  await calculator.expectNoSidewaysScroll();
  const svg = await calculator.download(calculator.button("Download as SVG"));
  const text = await page.evaluate((svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.textContent, svg);
  expect(text).toMatch(/^“<b>& w+…” takes/);
});
