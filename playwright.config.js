import { defineConfig } from "@playwright/test";
import { address, launchOptions } from "./scripts/site.js";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  // A test that passes only the second time is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  // Go to "./#…": a leading slash would leave the sub-path.
  use: { baseURL: address, launchOptions },
  webServer: { command: "node scripts/serve.js", url: address },
});
