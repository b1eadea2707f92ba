// A seeded run of random edits, undos, view changes, imports, saves and reloads. MONKEY_SEED picks another.

import { installProbe } from "../../scripts/bench/probe.js";
import { expect, test } from "./calculator.js";

const SEED = Number(process.env.MONKEY_SEED ?? 1);
const [VISITS, STEPS] = [6, 500];

/** Runs in the page, and returns the first fault with the steps that led to it. */
async function wander([seed, steps]) {
  let state = seed * 7919 + 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const fire = (node, type) => node.dispatchEvent(new Event(type, { bubbles: true }));
  const words = ["", "0", "1", "2", "7", "24", "60", "400", "1,5", "2k", "1e8", "1e-9", "-3", "abc", "09:30", "mon-fri", "512 b", "5/h", "eu-west-1", "{}", '{"a":1}'];
  const rows = (count, step) => Array.from({ length: count }, (_, at) => `${1780000020 + at * step},${Math.floor(random() * 9000)},${at % 50}`);
  const files = [
    () => ["time,ConsumedReadCapacityUnits Sum,ConsumedWriteCapacityUnits Sum", ...rows(pick([2, 90, 3000]), pick([60, 300, 3600]))].join("\n"),
    () => ["time,a,b", ...rows(50, 60)].join("\n"),
    () => JSON.stringify({ Table: { TableName: "Orders", KeySchema: [], ItemCount: 5, TableSizeBytes: 900, ProvisionedThroughput: { ReadCapacityUnits: 5, WriteCapacityUnits: 9 } } }),
    () => '{"format":"dynamodb-capacity-scenario","version":1,"name":"File","link":"v=1&writes=5&gsi2=two&lsi1=one&op3=Scan"}',
    () => '{"id":{"S":"x"}}',
    () => "\u0000 not a file of ours",
  ];
  const trail = [];
  for (let step = 0; step < steps; step++) {
    const scope = document.querySelector("dialog[open]") ?? document;
    const shown = [...scope.querySelectorAll("button, summary, select, input, textarea, .plot")].filter((node) => node.checkVisibility());
    // Saving under the name of an opened visit would rightly replace it.
    const replaces = (node) => node.textContent === "Save" && scope.querySelector("input").value.trim().startsWith("Visit");
    const node = pick(shown.filter((node) => !replaces(node) && !/Download|CSV|Print|Delete|Rename|Open items|Choose file|Embed in/.test(node.textContent.slice(0, 40))));
    const roll = random();
    trail.push(roll < 0.02 ? "import" : roll < 0.03 ? "address" : roll < 0.06 ? "undo or redo" : node.outerHTML.slice(0, 120));
    if (roll < 0.02) {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([pick(files)()], "upload"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    } else if (roll < 0.03) {
      location.hash = pick(["reads=5&view=simulate", "v=9", "writes=x&gsi1=abc", "view=learn", "peak-writes=900&read-action2=09:00"]);
    } else if (roll < 0.06) {
      node.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, ctrlKey: true, key: pick(["z", "z", "y"]) }));
    } else if (node.matches("select")) {
      node.value = pick([...node.options]).value;
      fire(node, "change");
    } else if (node.matches("input[type=text], textarea") && !node.readOnly) {
      node.focus();
      const word = pick(words);
      for (let typed = Math.min(1, word.length); typed <= word.length; typed++) {
        node.value = word.slice(0, typed);
        fire(node, "input");
      }
    } else if (node.matches(".plot")) {
      node.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, key: pick(["+", "-", "PageUp", "PageDown", "End", "ArrowUp", "ArrowLeft"]) }));
    } else {
      node.click();
    }
    await new Promise((resume) => setTimeout(resume, random() < 0.01 ? 350 : 0));
    const main = document.querySelector("main");
    const fault = window.fault ?? (main?.children.length ? /\bNaN\b|\binf\b|undefined/.exec(document.body.innerHTML)?.[0] : "a blank page");
    if (fault) return { fault, trail: trail.slice(-6), address: location.hash.slice(0, 500) };
  }
  return null;
}

test("thousands of random steps bring no panic, no NaN, no lost scenario and level memory", async ({ calculator, page }) => {
  test.setTimeout(600_000);
  await page.addInitScript(installProbe);
  await page.addInitScript(() => addEventListener("error", (event) => (window.fault ??= event.message)));
  await calculator.open();
  const settle = async () => {
    await page.waitForTimeout(500);
    while (await calculator.dialog.count()) await page.keyboard.press("Escape");
    await calculator.button("Calculate").click();
    await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
    return page.locator("[data-figure]").evaluateAll((figures) => figures.map((figure) => figure.value));
  };
  const saved = [];
  for (let visit = 0; visit < VISITS; visit++) {
    expect(await page.evaluate(wander, [SEED * VISITS + visit, STEPS])).toBeNull();
    expect(await page.evaluate(() => window.probe.wasmBytes())).toBeLessThan(40e6);
    saved.push(await settle());
    await calculator.save(`Visit ${visit}`);
    await calculator.reload();
    expect(await settle()).toEqual(saved[visit]);
  }
  for (const [visit, figures] of saved.entries()) {
    await calculator.button("Saved").click();
    await calculator.button(`Open Visit ${visit}`).click();
    expect(await settle()).toEqual(figures);
  }
});

test("memory stays level while typing", async ({ calculator, page }) => {
  await page.addInitScript(installProbe);
  await calculator.open("writes=1&peak-writes=900&gsi2=two");
  const afterTyping = async () => {
    for (let count = 0; count < 60; count++) await calculator.field("Usual writes").fill(String(count));
    await expect(page.getByText("Looking for savings…")).toHaveCount(0);
    return page.evaluate(() => window.probe.wasmBytes());
  };
  // One plan of this scenario takes 2 MB, so keeping even a few would show.
  expect((await afterTyping()) + 4e6).toBeGreaterThan(await afterTyping());
  expect(await afterTyping()).toBeLessThan(16e6);
});
