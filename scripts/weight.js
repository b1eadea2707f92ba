// The weight of the first load, and of the parts that follow it.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { dist } from "./site.js";

export const BUDGET_KB = 250;
/** What the site has reached, with 1% for other versions of Rust. The tests fail above it. */
export const CEILING_KB = 315;

/**
 * @param {string[]} names
 * @returns {{ files: [string, number][], total: number }} In brotli kB.
 */
function weighFiles(names) {
  /** @type {[string, number][]} */
  const files = names.map((name) => [name, brotliCompressSync(readFileSync(join(dist, name))).length / 1000]);
  return { files, total: files.reduce((sum, [, kb]) => sum + kb, 0) };
}

/** @returns {string[]} The page and each file that it names. Calculate answers input once it has these. */
export function firstLoad() {
  const named = readFileSync(join(dist, "index.html"), "utf8").matchAll(/(?:src|href)="\.\/([^"]+)"/g);
  return ["index.html", ...[...named].map(([, name]) => name)];
}

export const weigh = () => weighFiles(firstLoad());

export function weighTheRest() {
  const first = firstLoad();
  return weighFiles(readdirSync(dist).filter((name) => name.endsWith(".wasm") && !first.includes(name)));
}
