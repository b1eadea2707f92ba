// Where the tests and benchmarks find the built site and a browser.

export const dist = process.env.DIST ?? "dist";
export const port = Number(process.env.PORT ?? 4173);
/** A sub-path, as on GitHub Pages. */
export const base = "/courses/dynamodb/";
export const address = `http://127.0.0.1:${port}${base}`;

/** @type {import("@playwright/test").LaunchOptions} */
export const launchOptions = {
  // ./dev sets this. Without it, Playwright looks for a browser of its own.
  executablePath: process.env.CHROMIUM,
  args: ["--disable-quic"],
};
