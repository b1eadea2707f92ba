import { expect, test } from "./calculator.js";
import { choose, csv, drop, fault, file, metrics, paste, table } from "./files.js";

const receipt = (page) => page.getByRole("region", { name: "What was read" });

// 105 RRU at $0.125 and 40 WRU at $0.625 a million, for 730 hours.
const ON_DEMAND = ((105 * 0.125 + 40 * 0.625) * 730 * 3600) / 1e6;

test("a description and two weeks of metrics give the answer with no further click", async ({ calculator, page }) => {
  await calculator.open();
  await drop(calculator, table(), metrics());
  await calculator.expectFigure("rcu", 100);
  await calculator.expectFigure("cost.on-demand", ON_DEMAND);
  await expect(calculator.dialog).toHaveCount(0);
  // 1,100 RCU at $0.00013 and 300 WCU at $0.00065 an hour.
  await expect(page.locator("summary", { hasText: "Today" })).toContainText("$246.74");
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText("so this saves");
  await expect(receipt(page)).toContainText("Table Orders in us-east-2");
  await expect(receipt(page)).toContainText("14 days in periods of 1 minute");
  await calculator.expectAddress("table=Orders");
  expect(page.url()).not.toMatch(/exam=|reads=|111122223333/);
  await calculator.expectAccessible();

  await calculator.button("Undo").click();
  await calculator.expectFigure("rcu", 5000);
  await expect(receipt(page)).toHaveCount(0);
});

test("a description alone claims no saving, and leads to the script for its metrics", async ({ calculator, page }) => {
  await calculator.open();
  await choose(calculator, table());
  await calculator.expectFigure("rcu", 0);
  await expect(page.getByRole("region", { name: "Verdict" })).not.toContainText("saves");
  await expect(calculator.button("Review or add files")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(calculator.field("The script")).toHaveValue(/regions='us-east-2'.*table='Orders'/s);
  await expect(page.getByRole("link", { name: /CloudWatch console/ })).toHaveAttribute("href", /us-east-2\.console.*by-shop/);
  await calculator.expectAccessible();
  await choose(calculator, metrics(2));
  await calculator.expectFigure("cost.on-demand", ON_DEMAND);
  await expect(receipt(page)).toContainText("Table Orders");
});

test("it asks only what the file leaves open, and changes nothing until then", async ({ calculator, page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await calculator.open("reads=10");
  const traffic = csv("value", 1440, () => 3000);
  await drop(calculator, traffic);
  await expect(calculator.dialog.getByRole("combobox")).toHaveCount(3);
  await expect(calculator.field("Reads or writes?")).toBeFocused();
  await page.keyboard.press("Escape");
  await calculator.expectFigure("rcu", 5);

  await drop(calculator, traffic);
  await calculator.field("Reads or writes?").selectOption("writes");
  await calculator.field("Units or requests?").selectOption("units");
  await calculator.field("Per second or per period?").selectOption("period");
  await expect(calculator.dialog).toContainText("Write units of the table: average 50 a second");
  await calculator.expectAccessible();
  await calculator.button("Use these files").click();
  await calculator.expectFigure("wcu", 50);
  await calculator.expectNoSidewaysScroll();
});

test("what was read can be corrected, and the user's edits stay", async ({ calculator, page }) => {
  await calculator.open();
  await drop(calculator, table(), csv("Read units (sum)", 1440, (at) => (at % 10 === 5 ? "" : 600)));
  await expect(receipt(page)).toContainText("read as UTC");
  await expect(receipt(page)).toContainText("no data for 10% of the time");
  await calculator.field("Scale the traffic by").fill("2");
  await calculator.unfold("Region and storage");
  await calculator.field("Region").selectOption("eu-west-1");
  await calculator.button("Change how the files were read").click();
  await calculator.unfold("Change the time zone");
  await calculator.field("Which time zone?").selectOption("+02:00");
  await calculator.expectAccessible();
  await calculator.button("Use these files").click();
  await expect(receipt(page)).toContainText("from 2026-05-31 22:00");
  await calculator.expectFigure("rcu", 20);
  await expect(calculator.field("Region")).toHaveValue("eu-west-1");
});

test("files of reads and of writes combine when opened in turn", async ({ calculator }) => {
  await calculator.open();
  await drop(calculator, csv("RCU/s", 1440, () => 30, "reads.csv"));
  await calculator.expectFigure("rcu", 30);
  await drop(calculator, csv("WCU/s", 1440, () => 7, "writes.csv"));
  await calculator.expectFigure("wcu", 7);
  await calculator.expectFigure("rcu", 30);
});

test("a file that cannot be read names the cause and the line, and changes nothing", async ({ calculator, page }) => {
  await calculator.open("reads=10");
  const bad = csv("RCU/s", 100, (at) => (at === 40 ? "lots" : 1));
  await drop(calculator, table(), bad);
  await expect(page.getByRole("alert")).toContainText(/traffic.csv, line 42: .*lots/);
  await choose(calculator, file("item.json", '{\n"a": 1,\n}'));
  await expect(calculator.dialog.getByRole("alert")).toContainText("item.json: Line 3");
  await choose(calculator, csv("Read units (sum)", 3, () => 1e12));
  await expect(calculator.dialog.getByRole("alert")).toContainText("the limit is 100,000,000");
  await calculator.expectAccessible();
  await calculator.expectFigure("rcu", 5);
  expect(page.url()).toMatch(/#reads=10$/);
});

test("PowerShell's UTF-16 reads the same", async ({ calculator, page }) => {
  await calculator.open();
  await choose(calculator, { ...table(), buffer: Buffer.from(`\ufeff${table().buffer}`, "utf16le") });
  await expect(receipt(page)).toContainText("Table Orders");
});

test("a paste opens as a file does, except in a field", async ({ calculator, page }) => {
  await calculator.open("reads=10");
  const text = csv("RCU/s", 60, () => 30).buffer.toString();
  await paste(calculator.field("Usual reads"), text);
  await paste(page.locator("body"), "a stray phrase");
  await calculator.expectFigure("rcu", 5);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await paste(page.locator("body"), text);
  await calculator.expectFigure("rcu", 30);

  await calculator.button("Open file").click();
  await calculator.unfold("Paste instead");
  await calculator.field("The text of a file").fill('{"name": "tent"}');
  await calculator.button("Read this text").click();
  await calculator.button("Measure it as an item").click();
  await calculator.expectFigure("item-bytes", 8);
  await expect(calculator.field("Items as JSON")).toBeFocused();
});

test("what was read gives the units a second, and undo keeps the earlier file", async ({ calculator, page }) => {
  await calculator.open();
  await drop(calculator, csv("RCU/s", 1440, () => 30, "reads.csv"));
  await expect(receipt(page)).toContainText("Read units of the table: average 30 a second, peak 30");
  await drop(calculator, csv("WCU/s", 1440, () => 7, "wrong.csv"));
  await calculator.expectFigure("wcu", 7);
  await calculator.button("Undo").click();
  await drop(calculator, csv("WCU/s", 1440, () => 9, "writes.csv"));
  await calculator.expectFigure("wcu", 9);
  await calculator.expectFigure("rcu", 30);
});

test("two columns of reads are settled with one answer", async ({ calculator, page }) => {
  await calculator.open();
  await drop(calculator, fault("two-read-columns.csv"));
  await calculator.field("Which table or GSI is this traffic for?").last().selectOption("by-shop");
  await expect(calculator.dialog).toContainText("Read units of GSI by-shop: average 10 a second");
  await calculator.expectAccessible();
  await calculator.button("Use these files").click();
  await calculator.expectFigure("rcu", 100);
  await expect(receipt(page)).toContainText("GSI by-shop is added");
});

test("fetching another table renames nothing, and its description starts another scenario", async ({ calculator, page }) => {
  await calculator.open();
  await drop(calculator, table(), metrics(2));
  await calculator.button("Review or add files").click();
  await calculator.unfold("Get your table's files");
  await calculator.field("Table name").fill("Users");
  await expect(calculator.field("The script")).toHaveValue(/table='Users'/);
  await expect(page.getByRole("link", { name: /CloudWatch console/ })).not.toHaveAttribute("href", /by-shop/);
  await choose(calculator, file("users.json", table().buffer.toString().replaceAll("Orders", "Users")));
  await expect(receipt(page)).toContainText("about Users, not Orders, so they start another scenario");
  await calculator.expectFigure("rcu", 0);
  await calculator.button("Undo").click();
  await calculator.expectFigure("rcu", 100);
  await calculator.expectAddress("&table=Orders");
});

test("unknown JSON leaves the pasted items alone, and opened items can be undone", async ({ calculator, page }) => {
  await calculator.open("view=item-size");
  await calculator.field("Items as JSON").fill('{"name": "tent"}');
  await drop(calculator, fault("stream-event.json"));
  await calculator.expectFigure("item-bytes", 408);
  await calculator.button("Undo").click();
  await calculator.expectFigure("item-bytes", 8);
  await calculator.button("Calculate").click();
  await drop(calculator, file("tables.json", '{"TableNames": ["Orders"]}'));
  await expect(calculator.dialog).toContainText("tables.json: this JSON is not metrics");
  await page.keyboard.press("Escape");
  await drop(calculator, csv("RCU/s", 60, () => 30));
  await calculator.expectFigure("rcu", 30);
  await calculator.button("Item size").click();
  await expect(calculator.field("Items as JSON")).toHaveValue('{"name": "tent"}');
  await expect(page.getByText("already counts units")).toBeVisible();
  await expect(calculator.button("Use in calculator")).toHaveCount(0);
});

test("an error is in sight from the foot of the page, and from behind a dialog", async ({ calculator, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await calculator.open();
  await page.getByRole("contentinfo").scrollIntoViewIfNeeded();
  await drop(calculator, fault("table-printed-by-python.txt"));
  await expect(page.getByRole("alert").filter({ hasText: "Python" })).toBeInViewport();
  await page.keyboard.press("Escape");
  await calculator.fromMenu("Export");
  await drop(calculator, fault("windows-1252.csv"));
  await expect(calculator.dialog).toHaveCount(1);
  await expect(calculator.dialog.getByRole("alert")).toContainText("not in UTF-8");
});
