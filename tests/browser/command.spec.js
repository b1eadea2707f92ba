// The command's figures and files are the page's. ./dev builds the command first.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { accountFile, busyTables } from "../../scripts/bench/account.js";
import { SHOP, expect, test } from "./calculator.js";
import { choose, noisy } from "./files.js";

const command = (values, input) => execFileSync("target/debug/dynamodb-capacity", values, { input, encoding: "utf8", stdio: "pipe" });
const figuresOf = (values, input) => JSON.parse(command([...values, "--json"], input)).figures;

/** Every figure on the page is the command's, to a millionth. The page must show at least those that are `needed`. */
async function expectSameFigures(page, figures, needed) {
  const near = (value) => (typeof value === "number" ? expect.closeTo(value, 6) : value);
  await expect(async () => {
    const pairs = await page.locator("[data-figure]").evaluateAll((all) => all.map((each) => [each.dataset.figure, each.getAttribute("value")]));
    const shown = Object.fromEntries(pairs.map(([name, value]) => [name, typeof figures[name] === "number" ? Number(value) : value]));
    expect(Object.keys(shown)).toEqual(expect.arrayContaining(needed));
    expect(shown).toEqual(Object.fromEntries(pairs.map(([name]) => [name, near(figures[name])])));
  }).toPass({ timeout: 20_000 });
}

const OF_A_PLAN = ["verdict", "recommended", "rcu", "wcu", "total.on-demand", "total.tuned", "break-even"];

for (const link of [`${SHOP}&ramp=60`, `${SHOP}&shape=spikes&gsi1=by-shop&region=eu-west-1&storage=500GB`, `${SHOP}&shape=sale`, "reads=900&writes=450&commit=3y"]) {
  test(`plan gives the page's figures for ${link}`, async ({ calculator, page }) => {
    await calculator.open(link);
    await expectSameFigures(page, figuresOf(["plan", link]), OF_A_PLAN);
  });
}

test("plan gives the page's figures for a file of metrics", async ({ calculator, page }) => {
  const metrics = noisy(3 * 1440);
  await calculator.open("v=1");
  await choose(calculator, metrics);
  await expectSameFigures(page, figuresOf(["plan", "-"], metrics.buffer), OF_A_PLAN);
});

test("item-size gives the page's figure", async ({ calculator, page }) => {
  await calculator.open("view=item-size");
  await expectSameFigures(page, figuresOf(["item-size", "-"], readFileSync("src/work/example_item.json")), ["item-bytes"]);
});

test("export gives the page's script", async ({ calculator }) => {
  const link = `${SHOP}&ramp=60&table=Orders`;
  await calculator.open(link);
  await calculator.button("Get the settings").click();
  await expect(calculator.field("Paste into a terminal")).toHaveValue(command(["export", link]));
});

test("account gives the page's figures, rows and code", async ({ calculator, page }) => {
  const buffer = accountFile(busyTables(6));
  await calculator.open("view=account");
  await page.setInputFiles(".welcome input[type=file]", { name: "account.jsonl.gz", mimeType: "application/gzip", buffer });
  const all = ["account.tables", "account.today", "account.after", "account.committed"];
  await expectSameFigures(page, figuresOf(["account", "-"], buffer), all);
  expect(await calculator.download(calculator.button("Download as CSV"))).toContain(command(["account", "-", "--csv"], buffer));
  await calculator.button("Write the code").click();
  await expect(calculator.field("The code")).toHaveValue(command(["account", "-", "--code=cli"], buffer));
  await calculator.field("The account has the free tier").check();
  await expectSameFigures(page, figuresOf(["account", "-", "--free-tier"], buffer), all);
});
