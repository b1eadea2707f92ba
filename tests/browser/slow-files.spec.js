// What a user can do while files are being read.

import { expect, test } from "./calculator.js";
import { choose, drop, file, metrics, table } from "./files.js";

const bar = (page) => page.getByRole("progressbar", { name: "Reading your files" });
const receipt = (page) => page.getByRole("region", { name: "What was read" });

/** Stops long work after its first slice, until the function that it returns is called. */
async function hold(page) {
  await page.evaluate(() => {
    const { postMessage } = MessagePort.prototype;
    const { now } = Date;
    const held = [];
    // A clock that races makes each slice end at its first pause, however fast the machine is.
    let ahead = 0;
    Date.now = () => now() + (ahead += 20);
    MessagePort.prototype.postMessage = function (message) {
      held.push(() => postMessage.call(this, message));
    };
    window["runOneSlice"] = () => held.splice(0).forEach((send) => send());
    window["release"] = () => {
      Date.now = now;
      MessagePort.prototype.postMessage = postMessage;
      held.forEach((send) => send());
    };
  });
  return () => page.evaluate("release()");
}

test("Cancel and Close leave everything as it was", async ({ calculator, page }) => {
  await calculator.open();
  for (const button of ["Cancel", "Close"]) {
    const release = await hold(page);
    await drop(calculator, table(), metrics(2));
    await expect(bar(page)).toBeVisible();
    await calculator.expectAccessible();
    await calculator.button(button).click();
    await expect(calculator.dialog).toHaveCount(0);
    await expect(calculator.button("Open file")).toBeFocused();
    await release();
  }
  // Work that had gone on would end before this does.
  await drop(calculator, metrics(2));
  await calculator.expectFigure("rcu", 100);
  await expect(receipt(page)).not.toContainText("us-east-2");
  await calculator.button("Undo").click();
  await calculator.expectFigure("rcu", 5000);
});

test("on a phone, Cancel leaves the focus on the button of the closed menu", async ({ calculator, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await calculator.open();
  await hold(page);
  await drop(calculator, table(), metrics(2));
  await calculator.button("Cancel").click();
  await expect(calculator.button("More actions")).toBeFocused();
});

test("files that are dropped during a reading take their turn, and none of their errors is lost", async ({ calculator, page }) => {
  await calculator.open();
  const release = await hold(page);
  await drop(calculator, table());
  await expect(bar(page)).toBeVisible();
  await drop(calculator, file("notes.txt", "Nothing\nto see"));
  await drop(calculator, metrics(2));
  await release();
  await calculator.expectFigure("rcu", 100);
  await expect(calculator.dialog).toHaveCount(0);
  await expect(receipt(page)).toContainText("Table Orders in us-east-2");
  await expect(page.getByRole("alert")).toContainText("notes.txt");
});

test("Undo during a reading is not undone, and the bar stays in sight while the file is read again", async ({ calculator, page }) => {
  await calculator.open();
  await drop(calculator, table());
  await calculator.expectFigure("rcu", 0);
  const release = await hold(page);
  await drop(calculator, metrics(2));
  await expect(bar(page)).toBeVisible();
  const isUnderWay = () => {
    window["runOneSlice"]();
    return document.querySelector("progress").value > 0;
  };
  await page.waitForFunction(isUnderWay, null, { polling: 20 });
  await page.keyboard.press("Control+z");
  const afterTheDialog = page.evaluate(async () => {
    const next = (isSo) => new Promise((resume) => new MutationObserver(() => isSo() && resume()).observe(document.body, { childList: true, subtree: true }));
    await next(() => !document.querySelector("dialog"));
    const { arrayBuffer } = Blob.prototype;
    let isReadAgain = false;
    Blob.prototype.arrayBuffer = function () {
      isReadAgain = true;
      return arrayBuffer.call(this);
    };
    await next(() => document.querySelector("[name=scale]"));
    return { isReadAgain };
  });
  await release();
  expect(await afterTheDialog).toEqual({ isReadAgain: false });
  await calculator.expectFigure("rcu", 100);
  await expect(receipt(page)).not.toContainText("us-east-2");
});

test("an answer that is cancelled goes back to what it was", async ({ calculator, page }) => {
  await calculator.open();
  await choose(calculator, metrics(2));
  await calculator.button("Review or add files").click();
  await calculator.unfold("Change the time zone");
  const period = calculator.field("How long is each period?");
  const before = await period.inputValue();
  const release = await hold(page);
  await period.selectOption({ label: "5 minutes" });
  await expect(bar(page)).toBeVisible();
  await expect(period).not.toHaveValue(before);
  await calculator.button("Cancel").click();
  await release();
  await expect(period).toHaveValue(before);
  await expect(calculator.button("Use these files")).toHaveCount(0);
});

test("opening items can be cancelled too", async ({ calculator, page }) => {
  await calculator.open("view=item-size");
  const example = await calculator.field("Items as JSON").inputValue();
  const items = file("items.json", '{"pk": {"S": "a"}}\n'.repeat(100));
  const release = await hold(page);
  await page.locator(".source input[type=file]").setInputFiles(items);
  await expect(bar(page)).toBeVisible();
  await calculator.button("Cancel").click();
  await release();
  await expect(bar(page)).toHaveCount(0);
  await expect(calculator.field("Items as JSON")).toHaveValue(example);
});
