// Serves $DIST on $PORT for the tests: under a sub-path, and under a strict Content-Security-Policy.

import { createServer } from "node:http";
import sirv from "sirv";
import { address, base, dist, port } from "./site.js";

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; object-src 'none'";

const files = sirv(dist, { dev: true });

createServer((request, response) => {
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
}).listen(port, "127.0.0.1", () => console.log(`Serving ${dist} at ${address}`));
