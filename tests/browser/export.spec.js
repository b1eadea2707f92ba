import { SHOP, expect, test } from "./calculator.js";
import { csv, drop, fault } from "./files.js";

test("the default export changes an existing table, and a whole table needs its keys", async ({ calculator, page }) => {
  await calculator.open(`${SHOP}&ramp=60`);
  await calculator.button("Export").click();
  const code = calculator.dialog.locator("textarea").first();
  await calculator.field("Table name").fill("Orders; rm");
  await expect(calculator.dialog).toContainText("A name has 3 to 255 letters");
  await expect(code).toHaveCount(0);
  await calculator.field("Table name").fill("Orders");
  await expect(code).toHaveValue(/update-table/);
  await expect(code).not.toHaveValue(/create-table/);
  await page.getByRole("radio", { name: "Terraform" }).check();
  await page.getByLabel("Define a whole new table").check();
  await expect(calculator.dialog.getByRole("alert")).toContainText("needs the real keys");
  await calculator.field("Partition key of the table").fill("id");
  await expect(code).toHaveValue(/deletion_protection_enabled += true/);
  await calculator.expectAccessible();
});

test("the comparison, the timeline and the charts download", async ({ calculator, page }) => {
  await calculator.open(`${SHOP}&view=simulate`);
  await page.getByRole("radio", { name: "Writes" }).check();
  const minutes = (await calculator.download(calculator.button("Every minute as CSV"))).split("\n");
  expect([minutes.length, minutes[722]]).toEqual([40_322, "day 1 12:01,2000,286,1714,286,0"]);
  await calculator.unfold("Numbers and download");
  const svg = await calculator.download(calculator.button("Download as SVG"));
  const labels = await page.evaluate((text) => new DOMParser().parseFromString(text, "text/xml").querySelector("svg .labels").textContent, svg);
  expect(labels).toContain("Throttled");
  await calculator.button("Export").click();
  await calculator.unfold("The report");
  await expect(calculator.field("Markdown")).toHaveValue(/\| On-demand \| \\\$1,231.88 /);
  expect(await calculator.download(calculator.button("Download as CSV"))).toContain("on-demand,1231.875,1231.875,0,0,no");
});

/** Their maximums differ, so that each has a line of its own. */
const MANY_GSIS = Array.from({ length: 12 }, (_, at) => `gsi${at + 1}=${"long-name-".repeat(20)}${at}&gsi${at + 1}-write-max=${30_000 + at}`).join("&");

for (const [name, link] of [
  ["a table's report", `${SHOP}&ramp=60&table=Orders`],
  ["a report with many long names", `${SHOP}&ramp=60&table=Orders&${MANY_GSIS}`],
]) {
  test(`${name} prints on one page of A4 or Letter, alone and in light colours`, async ({ calculator, page }, info) => {
    await page.emulateMedia({ colorScheme: "dark" });
    await calculator.open(link);
    await page.evaluate(() => (window.print = () => {}));
    await calculator.button("Export").click();
    await calculator.unfold("The report");
    const report = page.locator(".printed-report");
    const margin = { top: "1in", right: "1in", bottom: "1in", left: "1in" };
    for (const format of ["A4", "Letter"]) {
      await calculator.button("Print the report").click();
      await expect(report).toContainText("Saving in a year");
      await expect(report).toBeHidden();
      await expect(report).toHaveCSS("color", "rgb(22, 29, 46)");
      const pdf = await page.pdf({ format, margin, path: info.outputPath(`${format}.pdf`) });
      expect(pdf.toString("latin1").match(/\/Type \/Page\b/g), format).toHaveLength(1);
      await expect(report).toHaveCount(0);
    }
    await page.emulateMedia({ media: "print" });
    await expect(page.locator("main")).toBeVisible();
  });
}

test("nothing can be taken from the dialog while its figures are out of date", async ({ calculator }) => {
  await calculator.open(`${SHOP}&ramp=60`);
  await calculator.button("Export").click();
  await calculator.unfold("The report");
  const takeaways = calculator.dialog.getByRole("button", { name: /^(Copy|Download|Print)/ });
  await expect(takeaways).toHaveCount(7);
  await calculator.field("Table name").fill("Orders; rm");
  await expect(takeaways).toHaveCount(0);
});

test("the dialog lists what will change, and the script has a dry run", async ({ calculator, page }) => {
  await calculator.open("table=Orders&reads=100&writes=100&current=provisioned&read-current=500&write-current=120");
  await calculator.button("Export").click();
  await expect(page.getByRole("region", { name: "What will change" })).toContainText("Reads: capacity goes from 500 to 60 RCU.");
  await page.getByLabel("Dry run").check();
  await expect(calculator.dialog.locator("textarea").first()).toHaveValue(/^DRY_RUN=1 bash/);
  await calculator.expectAccessible();
});

test("reads that no file gave get no capacity from the search, and can be set in the dialog", async ({ calculator, page }) => {
  await calculator.open("view=simulate");
  await drop(calculator, csv("WCU/s", 2880, (at) => 100 + (at % 60)));
  await expect(page.getByRole("region", { name: "What was read" })).toBeVisible();
  await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
  await calculator.button("Edit the tuned policy").click();
  await calculator.button("Export").click();
  await calculator.dialog.getByRole("radio", { name: "Auto scaling", exact: true }).check();
  await expect(calculator.dialog.getByRole("alert")).toContainText("No file gives the reads");
  await calculator.field("Minimum for reads").fill("50");
  await calculator.field("Maximum for reads").pressSequentially("900");
  await expect(calculator.dialog.locator("textarea").first()).toHaveValue(/--min-capacity 50 --max-capacity 900/);
  await expect(page.getByRole("region", { name: "What will change" })).toContainText("the maximum becomes 900 RCU");
});

test("a table with a vector index is offered on-demand alone", async ({ calculator, page }) => {
  await calculator.open("reads=5000&writes=2000&commit=3y");
  await drop(calculator, fault("warm-and-vector-table.json"));
  await calculator.expectFigure("verdict", "on-demand");
  await expect(calculator.figure("cost.provisioned")).toHaveCount(0);
  await calculator.button("Simulate").click();
  await expect(page.getByRole("heading", { name: /^On-demand for/ })).toBeVisible();
  await expect(page.getByLabel("The tuned policy")).toHaveCount(0);
});

test("a scheduled minimum above the maximum is named beside both, until one is mended", async ({ calculator, page }) => {
  await calculator.open("writes=100&write-max=600&write-action1=08:45&write-action1-min=2900&view=simulate");
  const conflict = /scheduled action 1, 2,900, is above the maximum, 600/;
  await expect(calculator.field("Maximum")).toHaveAccessibleDescription(conflict);
  await expect(calculator.field("New minimum")).toHaveAccessibleDescription(conflict);
  await calculator.field("Maximum").fill("4000");
  await expect(page.getByText(conflict)).toHaveCount(0);
});

test("the file of every minute comes even if the user leaves Simulate while it is written", async ({ calculator, page }) => {
  await calculator.open(`${SHOP}&view=simulate`);
  const buttons = await Promise.all(["Every minute as CSV", "Calculate"].map((name) => calculator.button(name).elementHandle()));
  const pressBoth = { click: () => page.evaluate((all) => all.forEach((button) => button.click()), buttons) };
  expect((await calculator.download(pressBoth)).split("\n")).toHaveLength(40_322);
});
