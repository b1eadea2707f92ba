// When the wasm stops, or a part of the page does not arrive.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { address, dist } from "../../scripts/site.js";
import { Calculator, expect } from "./calculator.js";
import { drop, file, noisy } from "./files.js";
import { test as base } from "./host.js";
import { Quiz } from "./quiz.js";

// A trap is reported to the console, which the usual page object takes for a failure.
const test = base.extend({ calculator: ({ page }, use) => use(new Calculator(page)) });

/** Runs in the page before the app. `cap()` takes all the memory that the wasm could grow into, and `starve()` also fills what it has. */
function allowStarving() {
  for (const name of ["instantiate", "instantiateStreaming"]) {
    const make = WebAssembly[name];
    WebAssembly[name] = async (...values) => {
      const made = await make(...values);
      const { memory, __wbindgen_malloc: allocate } = made.instance.exports;
      // A part has no memory of its own.
      if (!memory) return made;
      window.cap = () => {
        for (let pages = 65536; pages >= 1; pages /= 2) {
          try {
            memory.grow(pages);
          } catch {
            // It is nearer to its limit than that.
          }
        }
      };
      window.starve = () => {
        window.cap();
        try {
          for (;;) allocate(64, 1);
        } catch {
          // It is full.
        }
      };
      if (window.capAtStart) window.cap();
      return made;
    };
  }
}

/** Types into a field with no memory left. It is one step, because any other work could meet the trap first. */
function crash(field) {
  return field.evaluate((input) => {
    window.starve();
    input.value = "9".repeat(1000);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

const press = (root, name) => root.getByRole("button", { name, exact: true }).click();

async function expectStopped(root) {
  await expect(root.getByRole("alert")).toContainText("The calculator has stopped.");
  await expect(root.locator("[data-figure], dialog, #loading")).toHaveCount(0);
}

async function openAndEdit(calculator, url) {
  await calculator.page.goto(url);
  await calculator.started();
  await calculator.field("Usual reads").fill("777");
  await calculator.expectAddress("reads=777");
}

test.beforeEach(({ page }) => page.addInitScript(allowStarving));

test("a crash just after an edit is stored offers that edit", async ({ calculator, page }) => {
  await openAndEdit(calculator, address);
  await calculator.field("Usual reads").evaluate((input) => {
    const replace = history.replaceState;
    history.replaceState = (...values) => {
      replace.apply(history, values);
      if (location.hash.includes("view=simulate")) window.starve();
    };
    input.value = "4242";
    input.dispatchEvent(new Event("input", { bubbles: true }));
    [...document.querySelectorAll("nav button")].find((button) => button.textContent === "Simulate").click();
  });
  await expectStopped(page);
  await expect(page.locator("#file")).toHaveValue(/reads=4242/);
});

for (const [form, url] of [["site", address], ["single file", pathToFileURL(resolve(dist, "calculator.html")).href]]) {
  test(`when the ${form} runs out of memory, it offers the work and a clean start`, async ({ calculator, page }) => {
    await openAndEdit(calculator, url);
    await page.evaluate("cap()");
    await drop(calculator, noisy(100_000));
    await expectStopped(page);
    await expect(page.getByRole("alert")).toBeFocused();
    const work = await calculator.download(calculator.button("Download your work"));

    await press(page, "Start again");
    await expect(calculator.field("Usual reads")).toHaveValue("500");
    await calculator.started();
    expect(page.url()).toBe(url);
    expect(await page.evaluate(() => Object.values(localStorage).join())).toContain("reads=777");
    await drop(calculator, file("scenario.json", work));
    await expect(calculator.field("Usual reads")).toHaveValue("777");
  });
}

test("a stopped app writes nothing more, and its draft does not open at the bare address", async ({ calculator, page }) => {
  await page.clock.install();
  await openAndEdit(calculator, address);
  await page.clock.pauseAt(Date.now() + 60_000);
  // This edit waits for a timer to store it.
  await calculator.field("Usual reads").fill("888");
  await press(page, "Export");
  await page.evaluate("cap()");
  await drop(calculator, noisy(100_000));
  await expectStopped(page);
  const kept = () => page.evaluate(() => [location.href, { ...localStorage }, { ...sessionStorage }]);
  const before = await kept();
  await page.clock.runFor(60_000);
  await page.evaluate(() => ["visibilitychange", "pagehide"].forEach((type) => dispatchEvent(new Event(type))));
  await drop(calculator, noisy(10));
  expect(await kept()).toEqual(before);
  await expectStopped(page);
  await calculator.open();
  await expect(calculator.field("Usual reads")).toHaveValue("500");
});

test("if it stops as it starts, the link is the work, and another link still opens", async ({ calculator, page }) => {
  await page.addInitScript("window.capAtStart = location.hash.includes('777')");
  await page.goto("./#v=1&reads=777");
  await expectStopped(page);
  const work = await calculator.download(calculator.button("Download your work"));
  await page.goto("./#writes=5");
  await calculator.expectFigure("wcu", 5);
  await drop(calculator, file("scenario.json", work));
  await expect(calculator.field("Usual reads")).toHaveValue("777");
});

test("with no work to offer, there is only the clean start", async ({ page }) => {
  await page.addInitScript("window.capAtStart = true");
  await page.goto("./");
  await expectStopped(page);
  await expect(page.getByRole("button")).toHaveText(["Start again"]);
});

for (const [what, link] of [["panel", "reads=777&embed=units"], ["whole page", "reads=777"]]) {
  test(`a sandboxed ${what} offers the work as text, and starts again`, async ({ host, page }) => {
    await host(`<iframe sandbox="allow-scripts" src="${address}#${link}" width="700" height="700"></iframe>`);
    const inside = page.frameLocator("iframe");
    await expect(inside.getByLabel("Usual reads", { exact: true })).toHaveValue("777");
    await crash(inside.getByLabel("Usual reads", { exact: true }));
    await expectStopped(inside);
    await inside.getByText("If the download does not start").click();
    expect(JSON.parse(await inside.getByLabel("Copy this text").inputValue()).link).toContain("reads=777");
    await press(inside, "Start again");
    await expect(inside.getByRole("textbox", { name: "Usual reads", exact: true })).toHaveValue(what === "panel" ? "777" : "500");
  });
}

test("a stopped embed leaves the user's own draft as the latest", async ({ calculator, page }) => {
  await openAndEdit(calculator, address);
  await calculator.open("reads=5&embed=units");
  await crash(calculator.field("Usual reads"));
  await expectStopped(page);
  await calculator.open();
  await expect(calculator.field("Usual reads")).toHaveValue("777");
});

test("the SCORM package starts again on its round", async ({ host, page }) => {
  const lesson = strFromU8(unzipSync(readFileSync(join(dist, "scorm.zip")))["index.html"]);
  await host('<iframe src="/sco" width="700" height="900"></iframe>', { "/sco": lesson.replace("scorm=yes", "scorm=yes&amp;round=r7") });
  const inside = page.frameLocator("iframe");
  const quiz = new Quiz(inside);
  const question = await quiz.prompt.textContent();
  await crash(quiz.field);
  await expectStopped(inside);
  await expect(inside.getByRole("button")).toHaveText(["Start again"]);
  await expect(inside.getByText("open it again from your course")).toBeVisible();
  await press(inside, "Start again");
  await expect(quiz.prompt).toHaveText(question);
});

for (const colorScheme of ["light", "dark"]) {
  test(`the message is accessible on a ${colorScheme} phone`, async ({ calculator, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 320, height: 640 });
    await page.addInitScript("window.capAtStart = true");
    await page.goto("./#reads=777");
    await calculator.unfold("If the download does not start");
    await calculator.expectAccessible();
    await calculator.expectNoSidewaysScroll();
  });
}

for (const [fault, files, answer] of [
  ["the script is missing", "**/*.js", (route) => route.fulfill({ status: 404 })],
  ["the script is broken", "**/*.js", (route) => route.fulfill({ contentType: "text/javascript", body: "{" })],
  ["the wasm never arrives", "**/*.wasm", () => {}],
]) {
  test(`when ${fault}, "Loading" gives way to advice`, async ({ page }) => {
    await page.route(files, answer);
    await page.goto("./#reads=7", { waitUntil: "domcontentloaded" });
    await page.waitForFunction(() => document.getAnimations().length);
    const wait = (time) => page.evaluate((time) => document.getAnimations().forEach((each) => (each.pause(), (each.currentTime = time))), time);
    const shown = page.locator("#status p").filter({ visible: true });
    await wait(0);
    await expect(shown).toHaveText(["Loading the calculator…"]);
    await wait(60_000);
    await expect(shown).toHaveText([/check your connection and reload the page/]);
  });
}

test("with no stylesheet it still calculates, and with no script either it gives advice", async ({ calculator, page }) => {
  await page.route("**/*.css", (route) => route.abort());
  await calculator.open("writes=7");
  await calculator.expectFigure("wcu", 7);
  await page.route("**/*.js", (route) => route.abort());
  await page.reload();
  await expect(page.getByText("check your connection and reload the page")).toBeVisible();
});

for (const [fault, answer] of [
  ["does not arrive", (route) => route.abort()],
  ["is damaged", (route) => route.fulfill({ contentType: "application/wasm", body: "damaged" })],
]) {
  test(`the page says so when the wasm ${fault}, and the draft opens next time`, async ({ calculator, page }) => {
    await openAndEdit(calculator, address);
    await page.route("**/*.wasm", answer);
    await page.goto("./");
    await expect(page.getByRole("alert")).toContainText("could not load");
    await page.unrouteAll();
    await calculator.open();
    await expect(calculator.field("Usual reads")).toHaveValue("777");
  });
}
