import { SHOP, expect, test } from "./calculator.js";
import { drop } from "./files.js";

const SALE = "writes=500&peak-writes=10000&shape=sale&ramp=2&peak-hours=6";

async function value(calculator, name) {
  await expect(calculator.page.locator('[aria-busy="true"]')).toHaveCount(0);
  return calculator.figure(name).getAttribute("value");
}

test("the verdict, Simulate and the export give one figure, and the tuned policy can be edited", async ({ calculator, page }) => {
  await calculator.open(SHOP);
  await calculator.expectFigure("verdict", "tuned");
  const cost = Number(await value(calculator, "cost.tuned"));
  const bill = `$${Math.round(Number(await value(calculator, "total.tuned")))} a month`;
  await expect(page.locator(".headline")).toContainText(bill);
  await calculator.button("Export").click();
  await expect(calculator.dialog).toContainText(`The bill comes to ${bill}`);
  await page.keyboard.press("Escape");

  await calculator.button("See it minute by minute").click();
  await calculator.expectAddress("option=tuned");
  await expect(page.getByLabel("Conclusion")).toContainText(bill);
  await calculator.expectFigure("tuned-cost", cost);
  await expect(page.getByRole("group", { name: "What each safety margin costs" })).toContainText("Scaling takes 2 minutes longer");
  await calculator.expectAccessible();

  await calculator.button("Edit the tuned policy").first().click();
  await expect(page.locator(".headline")).toHaveText("Auto scaling does not throttle");
  await expect(page.getByLabel("Conclusion")).toContainText(bill);
  await calculator.field("Minimum").fill("1500");
  await expect(page.getByLabel("Conclusion")).not.toContainText(bill);
  await calculator.button("Export").click();
  await expect(calculator.dialog.getByRole("radio", { name: "Auto scaling", exact: true })).toBeChecked();
});

test("the recommended keys pin the recommendation", async ({ calculator }) => {
  await calculator.open(SHOP);
  const [keys, cost] = [await value(calculator, "recommended"), Number(await value(calculator, "cost.tuned"))];
  await calculator.open(`${SHOP}&${keys}`);
  await calculator.expectFigure("verdict", "auto-scaling");
  await calculator.expectFigure("cost.auto-scaling", cost);
});

test("during a long search the units are new, and the verdict is marked as out of date", async ({ calculator, page }) => {
  const gsis = Array.from({ length: 20 }, (_, at) => `&gsi${at + 1}-share=${40 + at}`).join("");
  await calculator.open(`writes=100&peak-writes=900&shape=spikes&spikes=24&ramp=20&peak-hours=0.2${gsis}`);
  const busyWhenUnitsChange = page.evaluate(() => new Promise((resolve) => {
    new MutationObserver(() => {
      if (document.querySelector('[data-figure="wcu"]').value !== "950") return;
      resolve(document.querySelector('[data-figure="verdict"]').closest("[aria-busy]").ariaBusy);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
  }));
  await calculator.field("Peak writes").fill("950");
  expect(await busyWhenUnitsChange).toBe("true");
  await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
});

test("a sale gets its own cost, a dated checklist and one-off actions", async ({ calculator, page }) => {
  await calculator.open(SALE);
  await expect(page.getByLabel("The sale", { exact: true })).toContainText("14 days before");
  await calculator.button("Export").click();
  await expect(calculator.dialog.getByRole("alert").filter({ hasText: "date" })).toBeVisible();
  await calculator.dialog.getByLabel("Date of the sale").fill("26 Nov 2027");
  await expect(calculator.field("Paste into a terminal")).toHaveValue(/at\(2027-11-26T11:45:00\)/);
  await page.keyboard.press("Escape");
  await expect(page.getByLabel("The sale", { exact: true })).toContainText("Fri 12 Nov 2027");
  await calculator.expectAccessible();
  await calculator.unfold("Assumptions");
  await page.getByLabel("Peak times are predictable").uncheck();
  await calculator.expectFigure("verdict", "pre-warmed");
  await calculator.expectFigure("recommended", "write-warm=12000");
});

test("a recorded incident leads both views, and the timeline opens on it", async ({ calculator, page }) => {
  // A week at 500 writes a second on 1,000 WCU, with 25 minutes held at that capacity while requests are refused.
  const rows = Array.from({ length: 7 * 1440 }, (_, minute) => {
    const throttled = minute >= 5000 && minute < 5025;
    return [1_793_577_600 + 60 * minute, 600, throttled ? 60_000 : 30_000, 100, 1000, throttled ? 40_000 : 0].join(",");
  });
  const head = "time,ConsumedReadCapacityUnits Sum,ConsumedWriteCapacityUnits Sum,ProvisionedReadCapacityUnits Average," +
    "ProvisionedWriteCapacityUnits Average,WriteThrottleEvents Sum";
  await calculator.open("v=1&size=1KB");
  const buffer = Buffer.from([head, ...rows].join("\n"));
  await drop(calculator, { name: "orders.csv", buffer });
  await calculator.expectFigure("recorded-throttling", 25);
  await expect(page.locator(".answer .card").first()).toContainText("were throttled");
  await expect(page.locator(".headline")).not.toContainText("Leave the table");
  await calculator.button("Simulate").click();
  await expect(page.locator(".timeline").getByRole("slider").first()).toHaveAccessibleName(/Writes were throttled on 5 Nov from 11:20/);
  await calculator.expectAccessible();
});

test("a working table is left as it is", async ({ calculator, page }) => {
  await calculator.open("writes=700&current=provisioned&read-current=1&write-current=900");
  await expect(page.locator(".headline")).toHaveText("Leave the table as it is: $427 a month");
  await calculator.expectFigure("saving", 0);
  await calculator.expectFigure("today", 427.14);
  await calculator.button("Export").click();
  await expect(calculator.dialog).toContainText("there is nothing to run");
  await expect(calculator.field("Paste into a terminal")).toHaveCount(0);
  await calculator.dialog.getByRole("radio", { name: "On-demand" }).check();
  await expect(calculator.field("Paste into a terminal")).toHaveValue(/PAY_PER_REQUEST/);
});
