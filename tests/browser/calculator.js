// The page object. Every test that uses it also fails on a panic or a console error.

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

export const SHOP = "reads=500&peak-reads=5000&read-size=8KB&writes=100&peak-writes=1000&write-size=2KB&peak-hours=4";

export class Calculator {
  constructor(page) {
    this.page = page;
    this.dialog = page.getByRole("dialog");
  }

  /** A fresh page load, even where only the fragment differs. */
  async open(fragment = "") {
    await this.page.goto("about:blank");
    await this.page.goto(fragment ? `./#${fragment}` : "./");
    await this.started();
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  async started() {
    await expect(this.page.locator("#loading, .on-its-way, .being-built")).toHaveCount(0);
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  figure(name) {
    return this.page.locator(`[data-figure="${name}"]`);
  }

  async unfold(title) {
    await this.page.locator("summary", { hasText: title }).first().click();
  }

  /** A row of the grid, such as "Access pattern 3" or "GSI 1". Its `field` and `button` look only in that row. */
  row(name) {
    const row = this.page.getByRole("group", { name, exact: true });
    const button = (label) => row.getByRole("button", { name: label, exact: true });
    const field = (label) => row.getByLabel(label, { exact: true });
    return { locator: row, field, button, open: () => button(`${name}: details`).click() };
  }

  async expectFigure(name, expected) {
    if (typeof expected === "string") return expect(this.figure(name)).toHaveAttribute("value", expected);
    const distance = async () => Math.abs(Number(await this.figure(name).getAttribute("value")) - expected);
    await expect.poll(distance, { message: `${name} should be ${expected}` }).toBeLessThanOrEqual(0.01);
  }

  async expectAddress(part) {
    await expect.poll(() => this.page.evaluate(() => location.hash)).toContain(part);
  }

  /** Types over what a field holds, key by key. */
  async type(label, text) {
    await this.field(label).selectText();
    await this.page.keyboard.type(text);
  }

  /** Presses Open file, Saved or Export, which a phone keeps behind another button. */
  async fromMenu(name) {
    const more = this.button("More actions");
    if ((await more.isVisible()) && (await more.getAttribute("aria-expanded")) === "false") await more.click();
    await this.button(name).click();
  }

  /** The link that Share gives. */
  async shared() {
    await this.button("Share").click();
    const link = await this.field("Link to this scenario").inputValue();
    await this.button("Close").click();
    return decodeURIComponent(new URL(link).hash.slice(1));
  }

  async expectAccessible() {
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
  }

  async expectNoSidewaysScroll() {
    expect(await this.page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  }

  /** The text of the file that pressing a button downloads. */
  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
  }

  async save(name) {
    await this.fromMenu("Saved");
    await this.field("Name for the current scenario").fill(name);
    await this.button("Save").click();
  }
}

export const test = base.extend({
  calculator: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(new Calculator(page));
    expect(errors).toEqual([]);
  },
});

export { expect };
