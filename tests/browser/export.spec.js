import { SHOP, expect, test } from "./calculator.js";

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
  await calculator.unfold("The comparison");
  await expect(calculator.field("Markdown")).toHaveValue(/\| On-demand \| \\\$1,231.88 /);
  expect(await calculator.download(calculator.button("Download as CSV"))).toContain("on-demand,1231.875,1231.875,0,0,yes");
});
