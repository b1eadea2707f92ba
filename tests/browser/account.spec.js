// The Account view. The tables are steady, so each bill can be worked by hand at us-east-1's prices.

import { DAYS, accountFile, busyTables, tableLine } from "../../scripts/bench/account.js";
import { expect, test } from "./calculator.js";

const steady = (rate) => Array(DAYS * 1440).fill(60 * rate);
const NAME = "prod-111122223333.jsonl.gz";
/** $328.50 on-demand. With 240 WCU and 1 RCU it would be $113.97. */
const BUSY = tableLine({ name: "busy", writes: steady(200) });
/** 1,000 RCU and WCU: $569.40. */
const IDLE = tableLine({ name: "-idle", capacity: 1000 });
/** $1.64. */
const TINY = tableLine({ name: "tiny", writes: steady(1) });
const TODAY = 328.5 + 569.4 + 1.6425;
const AFTER = 113.9749 + 1.6425;

async function choose(calculator, buffer, button = "Open the account's file") {
  const [chooser] = await Promise.all([calculator.page.waitForEvent("filechooser"), calculator.button(button).click()]);
  await chooser.setFiles({ name: NAME, mimeType: "application/gzip", buffer });
}

async function openAccount(calculator, lines = [BUSY, IDLE, TINY]) {
  await calculator.open("view=account");
  await choose(calculator, accountFile(lines));
  await expect(calculator.button("Print the report")).toBeVisible();
}

const names = (page) => page.locator(".tables tbody th button");

test("an account is ranked, and its totals follow what is left out", async ({ calculator, page }) => {
  await openAccount(calculator);
  await calculator.expectFigure("account.tables", 3);
  await calculator.expectFigure("account.today", TODAY);
  await calculator.expectFigure("account.after", AFTER);
  await expect(names(page)).toHaveText(["-idle", "busy"]);
  const move = calculator.field("Move to fixed capacity");
  await move.press("Space");
  await calculator.expectFigure("account.after", 328.5 + 1.6425);
  await expect(move).toBeFocused();
  await calculator.field("Search").fill("BUS");
  await expect(names(page)).toHaveText(["busy"]);
  await calculator.field("Search").fill("");
  await calculator.field("Fine: 1").check();
  await expect(names(page)).toHaveText(["tiny"]);
});

test("a row opens in Calculate with the same figures, and Back returns to the list", async ({ calculator, page }) => {
  await openAccount(calculator);
  await calculator.field("Order").selectOption("bill");
  await calculator.button("Open busy").click();
  await calculator.expectFigure("today", 328.5);
  await calculator.expectFigure("saving", 328.5 - 113.9749);
  await page.goBack();
  await expect(calculator.field("Order")).toHaveValue("bill");
  await expect(calculator.button("Open busy")).toBeFocused();
  await calculator.expectFigure("account.today", TODAY);
});

test("a row that changes its class, or deletes a GSI, opens with its own bills too", async ({ calculator, page }) => {
  await calculator.open("view=account");
  await page.getByRole("button", { name: /made-up account/ }).click();
  await expect(calculator.button("Print the report")).toBeVisible();
  for (const action of ["Standard-IA table class", "is unused, then delete it"]) {
    const row = page.locator(".tables tbody tr", { hasText: action }).first();
    const [today, after, saves] = await row.locator("td[data-label]").allTextContents();
    await row.getByRole("button").first().click();
    const card = page.getByRole("region", { name: "Every change" });
    await expect(card.getByRole("heading")).toHaveText(`With every change: ${after} a month, ${saves} less than today's ${today}`);
    await expect(card).toContainText(action);
    await expect(page.locator(".headline")).not.toContainText("Leave the table");
    await calculator.expectAccessible();
    await page.goBack();
  }
});

test("a file that is cut short gives its tables, and says what the totals lack", async ({ calculator, page }) => {
  await calculator.open("view=account");
  const file = accountFile([BUSY, { Failed: "describe-table", TableName: "secret" }, TINY], false);
  await choose(calculator, file.subarray(0, -200));
  await calculator.button("See which").click();
  await expect(page.locator(".unread")).toContainText("secret");
  await expect(page.locator(".unread")).toContainText("cut short");
  await calculator.expectFigure("account.today", 328.5);
  expect(await calculator.download(calculator.button("Download as Markdown"))).toContain("secret");
});

test("too many tables, or none, or two accounts are refused, and the account that was open stays", async ({ calculator, page }) => {
  await openAccount(calculator);
  const many = Array.from({ length: 2001 }, (_, number) => tableLine({ name: `table-${number}` }));
  await choose(calculator, accountFile(many), "Open another file");
  await expect(page.getByRole("alert")).toContainText("more than 2,000 tables");
  await choose(calculator, Buffer.from("hello"), "Open another file");
  await expect(page.getByRole("alert")).toContainText("No table could be read.");
  const two = ["dev.gz", "prod.gz"].map((name) => ({ name, mimeType: "application/gzip", buffer: accountFile([TINY]) }));
  await page.locator(".totals input[type=file]").setInputFiles(two);
  await expect(page.getByRole("alert")).toContainText("The table tiny in us-east-1 is in more than one of these files.");
  await calculator.expectFigure("account.tables", 3);
});

test("after a reload the page names the file, and no account id is shown, stored or exported", async ({ calculator, page }) => {
  await openAccount(calculator);
  await calculator.field("Move to fixed capacity").uncheck();
  await calculator.field("The account has the free tier").check();
  await calculator.button("Write the code").click();
  await expect(calculator.field("The code")).toHaveValue(/-idle/);
  const code = await calculator.field("The code").inputValue();
  expect(code).not.toContain("busy in us-east-1");
  const csv = await calculator.download(calculator.button("Download as CSV"));
  const markdown = await calculator.download(calculator.button("Download as Markdown"));
  await calculator.reload();
  await expect(page.locator(".welcome .warning")).toContainText("open prod-….jsonl.gz again");
  const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, location.href]));
  expect([code, csv, markdown, stored, await page.content()].join()).not.toContain("111122223333");
  await choose(calculator, accountFile([BUSY, IDLE, TINY]));
  await calculator.expectFigure("account.after", 328.5 + 1.6425);
  await expect(calculator.field("The account has the free tier")).toBeChecked();
});

test("a made-up table is exported under a name that no real table has", async ({ calculator }) => {
  await calculator.open("view=account");
  await calculator.button("Explore a made-up account").click();
  await expect(calculator.button("Export")).toHaveCount(0);
  await calculator.button("Open sessions").click({ timeout: 60_000 });
  await calculator.button("Get the settings").click();
  await expect(calculator.field("Paste into a terminal")).toHaveValue(/table=made-up\.sessions/);
});

test("looking through rows leaves one draft, however long their traces are", async ({ calculator, page }) => {
  await openAccount(calculator, [...busyTables(3)]);
  for (const name of ["table-0", "table-1", "table-2"]) {
    await calculator.button(`Open ${name}`).click();
    await expect(page.locator(".receipt")).toContainText(name);
    await page.goBack();
  }
  await expect(names(page)).toHaveCount(3);
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("/draft/")).length)).toBe(1);
});

test("Open file takes an account to its view, and the file of one table to Calculate", async ({ calculator }) => {
  for (const [lines, figure, value] of [[[BUSY], "today", 328.5], [[BUSY, IDLE, TINY], "account.today", TODAY]]) {
    await calculator.open();
    await calculator.button("Open file").click();
    await calculator.dialog.locator("input[type=file]").setInputFiles({ name: NAME, mimeType: "application/gzip", buffer: accountFile(lines) });
    await calculator.expectFigure(figure, value);
    await expect(calculator.dialog).toHaveCount(0);
  }
});

for (const [colorScheme, width] of [["light", 1400], ["dark", 320]]) {
  test(`the made-up account is accessible at ${width} px in ${colorScheme}`, async ({ calculator, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await calculator.open("view=account");
    await calculator.expectAccessible();
    await calculator.button("Explore a made-up account").click();
    await expect(calculator.button("Print the report")).toBeVisible();
    await expect(page.getByText("This account is made up")).toBeVisible();
    await expect(page.locator(".tables tbody tr").first()).toContainText("Throttled for");
    await calculator.expectAccessible();
    await calculator.expectNoSidewaysScroll();
  });
}

test("the report on many tables prints on one page", async ({ calculator, page }, info) => {
  const idle = Array.from({ length: 30 }, (_, number) => tableLine({ name: `a-table-with-a-long-name-${number}`, capacity: 100 + number }));
  await openAccount(calculator, [BUSY, ...idle, { Failed: "describe-table", TableName: "secret" }]);
  await page.evaluate(() => (window.print = () => {}));
  const margin = { top: "1in", right: "1in", bottom: "1in", left: "1in" };
  for (const format of ["A4", "Letter"]) {
    await calculator.button("Print the report").click();
    await expect(page.locator(".printed-report")).toContainText("secret");
    const pdf = await page.pdf({ format, margin, path: info.outputPath(`${format}.pdf`) });
    expect(pdf.toString("latin1").match(/\/Type \/Page\b/g), format).toHaveLength(1);
  }
});
