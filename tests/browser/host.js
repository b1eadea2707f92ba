// A course's page, on an origin of its own.

import { createServer } from "node:http";
import { test as base } from "./calculator.js";

export const test = base.extend({
  /** `host(html, files)` serves a page, with other files by path, and opens it. */
  host: async ({ calculator }, use) => {
    let pages = {};
    const server = createServer((request, response) => {
      response.setHeader("Content-Type", "text/html; charset=utf-8").end(pages[request.url] ?? "");
    });
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    await use(async (html, files = {}) => {
      pages = { "/": `<!doctype html><body style="margin:0">${html}`, ...files };
      await calculator.page.goto(`http://127.0.0.1:${server.address().port}/`);
    });
    server.close();
    server.closeAllConnections();
  },
});
