// A stand-in for the site's host: it serves under a sub-path, and under a strict Content-Security-Policy.

import { createServer } from "node:http";
import sirv from "sirv";
import { base } from "./site.js";

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; object-src 'none'";

/**
 * @param {string} folder
 * @param {import("sirv").Options} options By default, files are looked up at each request and never cached.
 * @returns {import("node:http").Server}
 */
export function siteServer(folder, options = { dev: true }) {
  const files = sirv(folder, options);
  return createServer((request, response) => {
    if (!request.url?.startsWith(base)) {
      response.writeHead(404).end();
      return;
    }
    request.url = request.url.slice(base.length - 1);
    // The single file is inline by design, and must run in a sandbox with no help from its host.
    if (!request.url.startsWith("/calculator.html")) {
      response.setHeader("Content-Security-Policy", POLICY);
      response.setHeader("Access-Control-Allow-Origin", "*");
    }
    files(request, response);
  });
}
