// One history, double clicks, and the browser's Back button.

import { SHOP, expect, test } from "./calculator.js";

const OPERATIONS = "v=1&op3=Query&op3-name=a&op4=Scan&op4-name=b&op5=Query&op5-name=c";

const dropFile = (page, text) =>
  page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], "file.json"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, text);

test("Ctrl+Z goes back through edits, an example and a dialog, and Redo comes forward", async ({ calculator, page }) => {
  await calculator.open("writes=1");
  await calculator.type("Usual writes", "25");
  await calculator.button("Steady service").click();
  await calculator.type("Usual writes", "900");
  await calculator.shared();
  for (const wcu of [800, 25, 1]) {
    await page.keyboard.press("ControlOrMeta+z");
    await calculator.expectFigure("wcu", wcu);
  }
  await expect(calculator.button("Undo the last change")).toBeDisabled();
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await calculator.expectFigure("wcu", 25);
  await calculator.button("Redo the last change").click();
  await calculator.expectFigure("wcu", 800);
  await calculator.button("My own workload").click();
  await calculator.expectFigure("wcu", 25);
});

test("a double click removes one operation, one action and one saved scenario", async ({ calculator, page }) => {
  await calculator.open(`${OPERATIONS}&write-action1=08:00&write-action2=09:00&timeline=write`);
  await calculator.row("Access pattern 3").open();
  await calculator.button("Remove access pattern 3").dblclick();
  await calculator.button("Simulate").click();
  await calculator.unfold("Scheduled actions");
  await calculator.button("Remove action 1").dblclick();
  expect(await calculator.shared()).toBe("v=1&op3=Scan&op3-name=b&op4=Query&op4-name=c&write-action1=09:00&view=simulate&timeline=write");
  await calculator.save("One");
  await calculator.button("Duplicate One").dblclick();
  await calculator.button("Delete One (copy)").dblclick();
  await expect(page.locator(".shelf > li")).toHaveCount(1);
  await calculator.button("Close").click();
  await calculator.button("Saved").click();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(calculator.button("Open One (copy)")).toBeVisible();
});

test("a double click on the tuned policy's button leaves the user's own one step back", async ({ calculator }) => {
  await calculator.open(`v=1&${SHOP}&read-target=55&view=simulate`);
  await calculator.button("Edit the tuned policy").dblclick();
  await calculator.button("Undo").dblclick();
  expect(await calculator.shared()).toContain(`v=1&${SHOP}&read-target=55&view=simulate`);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 740 } });

  test("the second tap on Remove does nothing", async ({ calculator, page }) => {
    await calculator.open(OPERATIONS);
    await calculator.row("Access pattern 3").open();
    await calculator.button("Remove access pattern 3").scrollIntoViewIfNeeded();
    const { x, y } = await calculator.button("Remove access pattern 3").boundingBox();
    await Promise.all([page.touchscreen.tap(x + 20, y + 10), page.touchscreen.tap(x + 22, y + 12)]);
    await expect(page.locator(".part")).toHaveCount(4);
    await expect(page.locator(".part .details")).toHaveCount(0);
    await calculator.button("Undo").tap();
    await expect(page.locator(".part")).toHaveCount(5);
  });
});

test("Back returns from Simulate with the edits, and from a link to what was there before", async ({ calculator, page }) => {
  await calculator.open();
  await calculator.button("Simulate").click();
  await calculator.type("Peak writes", "1500");
  await page.goBack();
  await calculator.expectFigure("wcu", 3000);
  await expect(calculator.button("Calculate")).toHaveAttribute("aria-current", "page");
  await page.evaluate(() => (location.hash = "writes=9"));
  await calculator.expectFigure("wcu", 9);
  await page.goBack();
  await calculator.expectFigure("wcu", 3000);
  await page.goForward();
  await calculator.expectFigure("wcu", 9);
});

test("the link and the embed hold the timeline that is on screen, and removing an action leaves it there", async ({ calculator, page }) => {
  await calculator.open(`${SHOP}&gsi1=by-date&gsi1-read-action1=08:00&view=simulate`);
  await calculator.field("Table or GSI").selectOption("by-date");
  await page.getByRole("radio", { name: "Reads", exact: true }).check();
  await calculator.unfold("Scheduled actions");
  await calculator.button("Remove action 1").click();
  await page.getByRole("radio", { name: "Fixed capacity" }).check();
  await calculator.reload();
  await expect(page.locator(".policy h2")).toHaveText(/^Fixed capacity for .*by-date/);
  await calculator.button("Share").click();
  await calculator.unfold("Embed in a course");
  await expect(calculator.field("HTML to paste into your page")).toHaveValue(/option=provisioned&amp;timeline=gsi1-read&amp;embed=timeline/);
});

test("pasted items survive a reload, and a short one goes into the link and the embed", async ({ calculator }) => {
  await calculator.open("view=item-size");
  await calculator.field("Items as JSON").fill(`{"a":"${"x".repeat(5000)}"}`);
  await calculator.reload();
  await calculator.expectFigure("item-bytes", 5001);
  await calculator.field("Items as JSON").fill('{"ab":"c"}');
  expect(await calculator.shared()).toContain('&view=item-size&item={"ab":"c"}');
  await calculator.button("Share").click();
  await calculator.unfold("Embed in a course");
  await expect(calculator.dialog.frameLocator("iframe").locator('[data-figure="item-bytes"]')).toHaveAttribute("value", "3");
});

test("Share never shows the link of a scenario that a dropped file has replaced", async ({ calculator, page }) => {
  await calculator.open("writes=1");
  await calculator.button("Share").click();
  await dropFile(page, '{"format":"dynamodb-capacity-scenario","version":1,"name":"File","link":"v=1&writes=5"}');
  await calculator.expectFigure("wcu", 5);
  await expect(calculator.dialog).toHaveCount(0);
  expect(await calculator.shared()).toBe("v=1&writes=5");
});

test("the row after a removed one stays closed, and Ctrl+Z leaves the focus in the page", async ({ calculator, page }) => {
  await calculator.open(OPERATIONS);
  await calculator.row("Access pattern 3").open();
  await calculator.button("Remove access pattern 3").click();
  await expect(page.locator(".part .details")).toHaveCount(0);
  await calculator.button("Add a GSI").click();
  await expect(calculator.field("Index name")).toBeFocused();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(calculator.button("Redo")).toBeFocused();
});

test("a slow reload straight after an edit keeps it, and the same link opened afresh does not", async ({ calculator, page }) => {
  await calculator.open("v=1&writes=1");
  await page.route("**/dynamodb/", (route) => setTimeout(() => route.continue(), 800), { times: 1 });
  await calculator.field("Usual writes").fill("2");
  await calculator.reload();
  await calculator.expectFigure("wcu", 2);
  await calculator.field("Usual writes").fill("3");
  await calculator.open("v=1&writes=2");
  await calculator.expectFigure("wcu", 2);
});

test("Back keeps the edits to a question's numbers, and Forward from the round shows them again", async ({ calculator, page }) => {
  await calculator.open("round=r7.r7");
  await page.getByRole("textbox").first().fill("6");
  await page.keyboard.press("Enter");
  await calculator.button("Try it in the calculator").click();
  await calculator.button("Simulate").click();
  await calculator.field("Usual reads").fill("4321");
  await page.goBack();
  await expect(calculator.button("Calculate")).toHaveAttribute("aria-current", "page");
  await expect(calculator.field("Usual reads")).toHaveValue("4321");
  await page.goBack();
  await expect(calculator.button("Try it in the calculator")).toBeVisible();
  await page.goForward();
  await expect(calculator.button("Back to the round")).toBeVisible();
  await expect(calculator.field("Usual reads")).toHaveValue("4321");
});

test("a link to a view alone keeps the scenario, through a reload too", async ({ calculator, page }) => {
  await calculator.open("writes=31");
  await page.evaluate(() => (location.hash = "view=simulate"));
  await calculator.expectAddress("writes=31&view=simulate");
  await calculator.reload();
  await expect(calculator.field("Usual writes")).toHaveValue("31");
});

test("Ctrl+Z in the items goes back through typing and an opened file", async ({ calculator, page }) => {
  await calculator.open("view=item-size");
  const box = calculator.field("Items as JSON");
  await box.fill('{"mine":1}');
  await page.locator(".source input[type=file]").setInputFiles({ name: "a.json", mimeType: "application/json", buffer: Buffer.from('{"file":2}') });
  await expect(box).toHaveValue('{"file":2}');
  await box.press("Space");
  for (const text of ['{"file":2}', '{"mine":1}']) {
    await page.keyboard.press("ControlOrMeta+z");
    await expect(box).toHaveValue(text);
  }
});
