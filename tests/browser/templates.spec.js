// CloudFormation and Terraform, whose reader is fetched only when one is opened.

import { readFileSync } from "node:fs";
import { test as plain } from "@playwright/test";
import { Calculator, expect, test } from "./calculator.js";
import { choose, drop, fault, file, table } from "./files.js";

const template = (name) => file(name, readFileSync(new URL(`../native/import/template/${name}`, import.meta.url)));

/** At us-east-1's prices for an RCU and a WCU, for 730 hours. */
const monthly = (reads, writes) => (reads * 0.00013 + writes * 0.00065) * 730;

test("a template asks what it leaves open, keeps the typed traffic, and can be corrected", async ({ calculator, page }) => {
  const withVariable = fault("table.tf").buffer.toString().replace("30", "var.reads").replace("20", "var.writes");
  await calculator.open("region=us-east-1&writes=7");
  await choose(calculator, file("main.tf", withVariable), file("variables.tf", 'variable "reads" {}\nvariable "writes" { default = 20 }\n'));
  const value = (name) => calculator.dialog.getByRole("group", { name }).getByRole("textbox");
  await expect(value("reads")).toBeFocused();
  await value("reads").fill("lots");
  await page.keyboard.press("Enter");
  await expect(calculator.dialog.getByRole("alert")).toContainText("main.tf, line 4: This must be a whole number");
  await calculator.expectAccessible();
  await value("reads").fill("30");
  await calculator.button("Set").click();
  await calculator.button("Use these files").click();
  await calculator.expectFigure("today", monthly(30, 20));
  await calculator.expectFigure("wcu", 7);
  await expect(page.locator(".receipt")).toContainText("default is used for writes = “20”");

  await calculator.button("Review or add files").click();
  await calculator.dialog.getByText("Change how the files are read").click();
  await value("writes").fill("50");
  await page.keyboard.press("Enter");
  await expect(calculator.dialog.locator(".was-read")).not.toContainText("default is used");
  await calculator.button("Use these files").click();
  await calculator.expectFigure("today", monthly(30, 50));
});

plain("the reader is fetched for a template alone, and again after it has failed to come", async ({ page }) => {
  const calculator = new Calculator(page);
  let requests = 0;
  await page.route("**/templates-*.wasm", (route) => route.abort().then(() => requests++));
  await calculator.open();
  await drop(calculator, table());
  await expect(page.locator(".receipt")).toContainText("Table Orders");
  expect(requests).toBe(0);
  await drop(calculator, template("stack.yaml"));
  await expect(calculator.dialog.getByRole("alert")).toContainText("reads templates could not be loaded");
  await page.unrouteAll();
  await drop(calculator, template("stack.yaml"));
  // The default stage would name another table than Orders, so it is asked for.
  await calculator.dialog.getByRole("group", { name: "Stage" }).getByRole("combobox").selectOption("prod");
  await calculator.button("Use these files").click();
  await expect(page.locator(".receipt")).toContainText("Table orders-prod");
});
