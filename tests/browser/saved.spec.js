import { Calculator, expect, test } from "./calculator.js";

const stored = (page) => page.evaluate(() => ({ ...localStorage }));

test("the current work survives an immediate reload, and a visit with no link", async ({ calculator }) => {
  await calculator.open("writes=1");
  await calculator.field("Usual writes").fill("77");
  await calculator.reload();
  await calculator.expectFigure("wcu", 77);
  await calculator.open();
  await calculator.expectFigure("wcu", 77);
});

test("someone else's link overwrites nothing, even once it is edited", async ({ calculator, page }) => {
  await calculator.open("writes=1");
  await calculator.field("Usual writes").fill("77");
  await calculator.expectAddress("writes=77");
  const before = await stored(page);
  await calculator.open("writes=5");
  await calculator.open();
  expect(await stored(page)).toEqual(before);
  await calculator.open("writes=5");
  await calculator.field("Usual writes").fill("6");
  await calculator.expectAddress("writes=6");
  await calculator.button("Saved").click();
  await calculator.unfold("Earlier work");
  await calculator.button("Open 0 reads and 77 writes a second").click();
  await calculator.expectFigure("wcu", 77);
});

test("a scenario is saved, renamed, duplicated, compared, deleted and brought back", async ({ calculator, page }) => {
  await calculator.open("writes=100");
  await calculator.save("<b>Orders</b>");
  await calculator.button("Rename <b>Orders</b>").click();
  await calculator.field("New name").fill("Orders");
  await page.keyboard.press("Enter");
  await calculator.button("Duplicate Orders").click();
  await calculator.button("Delete Orders").click();
  await expect(calculator.button("Open Orders")).toHaveCount(0);
  await calculator.button("Undo").click();
  await expect(calculator.button("Open Orders")).toBeVisible();
  await calculator.open("writes=200");
  await calculator.button("Saved").click();
  await page.getByRole("listitem").filter({ hasText: "Orders (copy)" }).getByLabel("Compare").check();
  await expect(page.getByRole("row", { name: "Fixed capacity $" })).toHaveText(/\$113.97\s*\$57.03/);
  await expect(page.getByRole("row", { name: "Usual writes 200/s 100/s" })).toBeVisible();
  await calculator.expectAccessible();
  const file = JSON.parse(await calculator.download(calculator.button("Download Orders")));
  expect(file).toMatchObject({ format: "dynamodb-capacity-scenario", version: 1, name: "Orders", link: "v=1&writes=100" });
});

test("a comparison has the form's words, and fits a phone", async ({ calculator, page }) => {
  await calculator.open("reads=5000&consistency=strong&gsi1=by-date&region=eu-west-1");
  await calculator.save("Orders");
  await calculator.open("reads=120/min");
  await calculator.button("Saved").click();
  await page.setViewportSize({ width: 360, height: 740 });
  await page.getByLabel("Compare").check();
  for (const name of ["Usual reads 120/min 5,000/s", "Consistency Eventual Strong", "Index name — by-date"]) {
    await expect(page.getByRole("row", { name })).toBeVisible();
  }
  await expect(page.getByRole("row", { name: "Usual writes" })).toHaveCount(0);
  expect(await page.locator(".compare .scroll").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await calculator.expectAccessible();
});

test("saving over a name can be undone", async ({ calculator }) => {
  await calculator.open("writes=100");
  await calculator.save("Orders");
  await calculator.open("writes=200");
  await calculator.save("Orders");
  await calculator.button("Undo").click();
  await calculator.button("Open Orders").click();
  await calculator.expectFigure("wcu", 100);
});

test("two tabs keep each other's work", async ({ calculator, context, page }) => {
  await calculator.open("writes=1");
  await calculator.field("Usual writes").fill("2");
  await calculator.expectAddress("writes=2");
  const other = new Calculator(await context.newPage());
  await other.open();
  for (const [tab, writes] of [[other, "3"], [calculator, "4"]]) {
    await tab.field("Usual writes").fill(writes);
    await tab.expectAddress(`writes=${writes}`);
    await tab.save(`Tab ${writes}`);
  }
  await expect(other.button("Open Tab 4")).toBeVisible();
  const links = Object.entries(await stored(page)).filter(([key]) => !key.endsWith("/latest")).map(([, text]) => JSON.parse(text).link);
  expect(links.sort()).toEqual(["v=1&writes=3", "v=1&writes=4"]);
});

test("a renamed scenario is saved under its new name, after a restart too", async ({ calculator, page }) => {
  await calculator.open("writes=1");
  await calculator.save("Old");
  await calculator.button("Rename Old").click();
  await calculator.field("New name").fill("New");
  await page.keyboard.press("Enter");
  await expect(calculator.field("Name for the current scenario")).toHaveValue("New");
  await calculator.open();
  await calculator.field("Usual writes").fill("2");
  await calculator.button("Saved").click();
  await calculator.button("Save").click();
  await expect(calculator.dialog.getByRole("status")).toHaveText("Replaced “New”.");
});

test("what cannot be read is kept, and can be downloaded", async ({ calculator, page }) => {
  await calculator.open();
  const damaged = { "dynamodb-capacity/draft/1": "{oops", "dynamodb-capacity/saved/1": "[1, 2" };
  await page.evaluate((items) => Object.assign(localStorage, items), damaged);
  await calculator.open();
  await calculator.field("Usual writes").fill("9");
  await calculator.save("New");
  expect(await calculator.download(calculator.button("Download Unreadable scenario"))).toBe("[1, 2");
  expect(await stored(page)).toMatchObject(damaged);
});

const faults = {
  "does not let the page save": () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  "does not fit": () => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(`other ${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
};

for (const [message, fault] of Object.entries(faults)) {
  test(`the page says when it cannot save: ${message}`, async ({ calculator, page }) => {
    await page.addInitScript(`if (location.protocol === "http:") (${fault})()`);
    await calculator.open();
    await calculator.field("Peak writes").fill("3000");
    await expect(page.getByRole("alert")).toContainText(message);
    expect(await calculator.download(calculator.button("Download the scenario file"))).toContain("peak-writes=3000");
    await calculator.save("Orders");
    await expect(calculator.dialog).toContainText("Not saved.");
    await calculator.reload();
    await calculator.expectFigure("wcu", 6000);
  });
}

test("a reload of the bare address shows what this tab had, whatever another tab has done since", async ({ calculator, context }) => {
  await calculator.open("writes=1");
  await calculator.field("Usual writes").fill("777");
  await calculator.expectAddress("writes=777");
  const other = new Calculator(await context.newPage());
  await other.open();
  await calculator.page.bringToFront();
  await calculator.field("Usual writes").fill("888");
  await calculator.expectAddress("writes=888");
  await other.page.bringToFront();
  await other.reload();
  await other.expectFigure("wcu", 777);
});
