// A seeded random run in two tabs, with a real mouse and keyboard. MONKEY_SEED picks another.

import { Calculator, expect, test } from "./calculator.js";

const SEED = Number(process.env.MONKEY_SEED ?? 1);
/** The fields that a user types in, with their keys in a link and the highest number that each takes. */
const FIELDS = [
  ["Usual reads", "reads", "", 99_999],
  ["Peak writes", "peak-writes", "", 99_999],
  ["Write item size", "write-size", "KB", 400],
];
const START = "v=1&reads=1&peak-writes=1&write-size=2KB&op3=Query&op4=Scan&op5=Query";

/** One of two users who share a browser, and use a real mouse and keyboard. Each action checks its own outcome. */
class Wanderer {
  constructor(calculator, random) {
    this.calculator = calculator;
    this.page = calculator.page;
    this.random = random;
    this.isEdited = false;
  }

  pick(items) {
    return items[this.random(items.length)];
  }

  async scenario() {
    return (await this.calculator.shared()).replace(/&(view|option|timeline)=[^&]*/g, "");
  }

  async type() {
    const [label, key, unit, most] = this.pick(FIELDS);
    const before = await this.scenario();
    const number = String(2 + this.random(most - 1));
    const ending = this.pick(["", "", "x", "e99"]);
    await this.calculator.field(label).selectText();
    for (const digit of number) {
      await this.page.keyboard.type(digit);
      if (this.random(3) === 0) for (const slip of [this.pick([..."q,.7"]), "Backspace"]) await this.page.keyboard.press(slip);
    }
    await this.page.keyboard.type(ending);
    const after = await this.scenario();
    await expect(this.calculator.field(label)).toHaveValue(number + ending);
    if (ending) expect(after).toBe(before);
    else expect(new URLSearchParams(after).get(key)).toBe(number + unit);
    if (ending || (after !== before && this.random(3) === 0)) await this.undoTo(before);
    else this.isEdited ||= after !== before;
  }

  async undoTo(before) {
    await this.page.keyboard.press("ControlOrMeta+z");
    expect(await this.scenario()).toBe(before);
  }

  async doubleClick() {
    const before = await this.scenario();
    const rows = this.page.locator(".patterns .part");
    await this.calculator.button("Calculate").click();
    await expect(rows).toHaveCount(Math.max(2, ...[...before.matchAll(/op(\d+)/g)].map(([, number]) => Number(number))));
    const count = await rows.count();
    const removes = count > 2 && this.random(2) === 0;
    if (removes && (await this.calculator.button("Remove access pattern 3").count()) === 0) await this.calculator.row("Access pattern 3").open();
    await this.calculator.button(removes ? "Remove access pattern 3" : "Add an access pattern").dblclick();
    await expect(rows).toHaveCount(removes ? count - 1 : count + 1);
    if (this.random(2) === 0) await this.undoTo(before);
    else this.isEdited = true;
  }

  async changeView() {
    const before = await this.scenario();
    await this.calculator.button(this.pick(["Item size", "Learn", "Simulate"])).dblclick();
    await this.page.goBack();
    await expect(this.calculator.button("Calculate")).toHaveAttribute("aria-current", "page");
    expect(await this.scenario()).toBe(before);
  }

  /** Returns the work that was left behind, if there was any. */
  async moveOn() {
    const left = await this.scenario();
    const way = this.pick(["reload", "link", "example"]);
    if (way === "reload") await this.calculator.reload();
    else if (way === "example") await this.calculator.button("Start from nothing").click();
    else await this.page.evaluate((link) => (location.hash = link), `${START}&seed=${2 + this.random(1000)}`);
    if (way === "reload") expect(await this.scenario()).toBe(left);
    else await expect.poll(() => this.scenario()).not.toBe(this.isEdited ? left : "");
    const wasEdited = this.isEdited;
    this.isEdited = false;
    return wasEdited && left !== "v=1" ? left : undefined;
  }
}

test("two tabs type with mistakes and double-click, and neither misreads or loses anything", async ({ calculator, context, page }) => {
  test.setTimeout(600_000);
  let state = SEED * 104_729;
  const random = (below) => (state = (state * 48271) % 2147483647) % below;
  const other = new Calculator(await context.newPage());
  const errors = [];
  other.page.on("pageerror", (error) => errors.push(error.message));
  const users = [calculator, other].map((tab) => new Wanderer(tab, random));
  await calculator.open(START);
  await calculator.type("Usual reads", "777");
  await calculator.expectAddress("reads=777");
  await other.open();
  const finished = [];
  for (let step = 0; step < 70; step++) {
    const user = users[random(2)];
    await user.page.bringToFront();
    const left = await user[user.pick(["type", "type", "type", "doubleClick", "changeView", "moveOn"])]();
    if (left) finished.push(left);
  }
  const stored = await page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes("/draft/")));
  expect(finished.length).toBeGreaterThan(2);
  expect(stored.map(([, text]) => JSON.parse(text).link)).toEqual(expect.arrayContaining(finished));
  expect(errors).toEqual([]);
});
