// The service worker, against a host that can go away and can publish another release.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { siteServer } from "../../scripts/server.js";
import { base, dist } from "../../scripts/site.js";
import { expect, test as withCalculator } from "./calculator.js";

const HASH = /(?<=[-"])[0-9a-f]{12}(?=[."])/g;
const integrity = (content) => createHash("sha256").update(content).digest("base64");

const test = withCalculator.extend({
  serviceWorkers: "allow",
  site: async ({ page }, use, info) => {
    const folder = info.outputPath("site");
    cpSync(dist, folder, { recursive: true });
    const server = siteServer(folder).listen(0, "127.0.0.1");
    await once(server, "listening");
    const address = `http://127.0.0.1:${server.address().port}${base}`;
    const stop = () => server.close().closeAllConnections();
    await use({
      folder,
      stop,
      async visit(fragment = "") {
        await page.goto("about:blank");
        await page.goto(address + fragment);
        await expect(page.locator("#loading")).toHaveCount(0);
      },
      /** Replaces the site with a copy in which every hash starts with this digit, six times. */
      publish(digit) {
        const rename = (text) => text.replace(HASH, (hash) => digit.repeat(6) + hash.slice(6));
        rmSync(folder, { recursive: true });
        mkdirSync(folder);
        let worker = rename(readFileSync(join(dist, "worker.js"), "utf8"));
        for (const name of readdirSync(dist)) {
          const content = readFileSync(join(dist, name));
          const changed = /^index|\.js$/.test(name) ? rename(content.toString()) : content;
          writeFileSync(join(folder, rename(name)), changed);
          worker = worker.replace(integrity(content), integrity(changed));
        }
        writeFileSync(join(folder, "worker.js"), worker);
      },
    });
    stop();
  },
});

const release = (page) => page.locator("html").getAttribute("data-release");

/** Waits until the worker of this release is the one that answers. */
async function kept(page, name) {
  const isKept = async (name) => {
    const { active, installing, waiting } = (await navigator.serviceWorker.getRegistration()) ?? {};
    return active?.state === "activated" && !installing && !waiting && (await caches.keys()).at(-1).endsWith(name);
  };
  await expect.poll(() => page.evaluate(isKept, name), { timeout: 20_000 }).toBe(true);
}

async function useEveryView(calculator, page) {
  for (const [view, mark] of [["Simulate", ".timeline"], ["Item size", "#item-text"], ["Learn", ".learn"], ["Calculate", ".guide"]]) {
    await calculator.button(view).click();
    await expect(page.locator(mark)).toBeVisible();
  }
  expect(await calculator.shared()).toContain("reads=");
}

test("after one visit, every view works with no connection, and so does a reload", async ({ calculator, page, site }) => {
  await site.visit();
  await kept(page, await release(page));
  site.stop();
  await site.visit("index.html?from=course#reads=10&writes=7");
  await calculator.expectFigure("wcu", 7);
  await useEveryView(calculator, page);
  await calculator.reload();
  await calculator.expectFigure("wcu", 7);
});

test("a new release is fetched during one visit and used by the next, and no page mixes the two", async ({ calculator, page, site }) => {
  site.publish("1");
  await site.visit();
  await kept(page, await release(page));
  site.publish("2");
  let loaded = [];
  page.on("request", (request) => loaded.push(...(request.url().match(HASH) ?? [])));
  const releasesLoaded = () => [...new Set(loaded.map((hash) => hash[0]))];

  await site.visit();
  const first = await release(page);
  await kept(page, "222222" + first.slice(6));
  await useEveryView(calculator, page);
  expect(releasesLoaded()).toEqual(["1"]);

  loaded = [];
  site.stop();
  await site.visit();
  await useEveryView(calculator, page);
  expect(releasesLoaded()).toEqual(["2"]);
});

test("a reload gets the new release at once, and only two releases are kept", async ({ calculator, page, site }) => {
  await site.visit();
  await kept(page, await release(page));
  for (const digit of ["1", "2"]) {
    site.publish(digit);
    await calculator.reload();
    expect(await release(page)).toMatch(digit.repeat(6));
    await kept(page, await release(page));
  }
  expect(await page.evaluate(() => caches.keys())).toHaveLength(2);
});

for (const [fault, spoil] of [["missing", rmSync], ["damaged", (path) => writeFileSync(path, "<html>")]]) {
  test(`a release with a part that is ${fault} is not taken`, async ({ calculator, page, site }) => {
    await site.visit();
    const first = await release(page);
    await kept(page, first);
    site.publish("1");
    spoil(join(site.folder, readdirSync(site.folder).find((name) => name.startsWith("learn-"))));
    const outcome = await page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.getRegistration()).update();
      return new Promise((ended) => (installing.onstatechange = () => ended(installing.state)));
    });
    expect(outcome).toBe("redundant");
    await site.visit();
    expect(await release(page)).toBe(first);
    await useEveryView(calculator, page);
  });
}

test("an embed stores nothing", async ({ page, site }) => {
  await page.clock.install();
  await site.visit("#embed=units");
  await page.clock.runFor(60_000);
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
});
