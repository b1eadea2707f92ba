// A practice round, on a page or in a frame.

import { expect } from "@playwright/test";

/** 12 eventual reads a second of 0.5 KB; 50 transactional writes of 1.5 KB; the metrics that show throttling. */
export const ROUND = "r7.40.33";
export const RIGHT = ["6", ["200 WCU"], ["ReadThrottleEvents", "WriteThrottleEvents"]];
export const WRONG = ["12", ["75 WCU"], ["ReadThrottleEvents", "UserErrors"]];

export class Quiz {
  constructor(root) {
    this.root = root;
    this.prompt = root.locator(".prompt").first();
    this.mark = root.locator(".mark").first();
    this.field = root.getByLabel("Your answer");
  }

  press(name) {
    return this.root.getByRole("button", { name, exact: typeof name === "string" }).first().click();
  }

  /** A number to type, or the options to choose. */
  async answer(reply) {
    if (Array.isArray(reply)) for (const option of reply) await this.root.getByLabel(option, { exact: true }).check();
    else await this.field.fill(reply);
    await this.press("Check");
  }

  next() {
    return this.press(/Next question|See your score/);
  }

  async play(replies) {
    for (const reply of replies) {
      await this.answer(reply);
      await this.next();
    }
  }

  /** Answers whatever is asked, and says whether that was right. */
  async guess() {
    await expect(this.root.getByRole("button", { name: "Check" })).toBeVisible();
    const options = this.root.locator(".reply input");
    if (await this.field.count()) await this.field.fill("20");
    else for (const at of [0, 1]) await options.nth(at).check();
    await this.press("Check");
    const right = (await this.mark.textContent()).startsWith("Right");
    await this.next();
    return right;
  }

  expectHeading(name) {
    return expect(this.root.getByRole("heading", { name })).toBeVisible();
  }

  expectTally(topic, words) {
    return expect(this.root.locator(".topics li", { hasText: topic }).locator(".hint")).toHaveText(words);
  }
}
