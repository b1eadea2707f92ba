// The weight of the first load.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { dist } from "./site.js";

const BUDGET_KB = 250;

/** Prints the brotli size of the page and of each file that it loads. */
export function reportWeight() {
  const names = readdirSync(dist).filter((name) => /^(index\.html|(app|style)-[0-9a-f]+\.\w+)$/.test(name));
  let total = 0;
  for (const name of names) {
    const kb = brotliCompressSync(readFileSync(join(dist, name))).length / 1000;
    console.log(`  ${name.padEnd(26)}${kb.toFixed(1).padStart(7)} kB`);
    total += kb;
  }
  const verdict = total <= BUDGET_KB ? "within" : "over";
  console.log(`First load, brotli: ${total.toFixed(1)} kB, ${verdict} the budget of ${BUDGET_KB} kB`);
}
