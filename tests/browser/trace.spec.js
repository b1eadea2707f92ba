import { Calculator, expect, test } from "./calculator.js";
import { choose, drop, file, metrics, noisy } from "./files.js";

const MONTH = 30 * 1440;

async function stranger(browser, address) {
  const other = new Calculator(await browser.newPage());
  await other.page.goto(address);
  await other.started();
  return other;
}

test("a trace can be scaled, removed and brought back", async ({ calculator }) => {
  await calculator.open();
  await drop(calculator, metrics(1));
  await calculator.field("Scale the traffic by").fill("2");
  await calculator.expectFigure("rcu", 200);
  await calculator.button("Remove the trace").click();
  await expect(calculator.field("Usual reads")).toBeVisible();
  await expect(calculator.button("Undo")).toBeFocused();
  await calculator.button("Undo").click();
  await calculator.expectFigure("rcu", 200);
});

test("a short trace travels in the link", async ({ calculator, browser }) => {
  await calculator.open();
  await drop(calculator, noisy(1440));
  await calculator.expectFigure("rcu", 1000);
  await calculator.button("Share").click();
  const other = await stranger(browser, await calculator.field("Link to this scenario").inputValue());
  await other.expectFigure("rcu", 1000);
});

test("a long trace survives a reload and saving, and travels as a file", async ({ calculator, page, browser }) => {
  await calculator.open();
  await drop(calculator, noisy(MONTH));
  await calculator.expectFigure("rcu", 1000);
  await calculator.reload();
  await calculator.expectFigure("rcu", 1000);
  await expect(page.getByRole("alert")).toHaveCount(0);
  const cost = await calculator.figure("cost.auto-scaling").getAttribute("value");

  await calculator.button("Share").click();
  await expect(calculator.dialog).toContainText("does not fit in a link");
  const saved = await calculator.download(calculator.button("Download the scenario file"));
  await page.keyboard.press("Escape");
  const other = await stranger(browser, page.url());
  await expect(other.page.getByRole("alert")).toContainText("Ask for the scenario file");
  await choose(other, file("scenario.json", saved));
  await other.expectFigure("cost.auto-scaling", cost);
  await expect(other.page.getByRole("alert")).toHaveCount(0);
  await other.expectAddress("trace=");
  await other.reload();
  await other.expectFigure("cost.auto-scaling", cost);

  await calculator.save("June");
  await calculator.open("reads=10");
  await calculator.button("Saved").click();
  await calculator.button("Open June").click();
  await calculator.expectFigure("cost.auto-scaling", cost);
  await calculator.expectAddress("trace=");
  await calculator.reload();
  await calculator.expectFigure("cost.auto-scaling", cost);
});

test("a trace that storage cannot hold says so, and offers the file", async ({ calculator, page }) => {
  await calculator.open();
  await page.evaluate(() => {
    try {
      for (let at = 0; ; at++) localStorage.setItem(`filler${at}`, "x".repeat(50_000));
    } catch {
      // Full.
    }
  });
  await drop(calculator, noisy(MONTH));
  await expect(page.getByRole("alert")).toContainText("does not fit in this browser's storage");
  const saved = await calculator.download(calculator.button("Download the scenario file"));
  await calculator.reload();
  await expect(page.getByRole("alert")).toContainText("trace");
  await drop(calculator, file("scenario.json", saved));
  await calculator.expectFigure("rcu", 1000);
});
