// Times the release build of the command, from its start to its end.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { accountFile, busyTables } from "./account.js";
import { SHOP, traceFile } from "./inputs.js";

const RUNS = 5;

/** @type {(what: string, ...values: string[]) => void} */
function time(what, ...values) {
  const once = () => {
    const start = performance.now();
    execFileSync("target/release/dynamodb-capacity", values, { stdio: "pipe", maxBuffer: Infinity });
    return performance.now() - start;
  };
  const times = Array.from({ length: RUNS }, once).toSorted((one, other) => one - other).map((ms) => ms.toFixed(0));
  console.log(`  ${what.padEnd(26)}${times[(RUNS - 1) / 2].padStart(7)} ms, from ${times[0]} to ${times.at(-1)}`);
}

mkdirSync("target/bench", { recursive: true });
console.log("Command");
time("A link", "plan", `${SHOP}&ramp=60`);
for (const days of [30, 455]) time(`${days}-day trace, 2 GSIs`, "plan", traceFile(days, 2));
for (const tables of [50, 500]) {
  const path = `target/bench/account-${tables}.jsonl.gz`;
  writeFileSync(path, accountFile(busyTables(tables)));
  time(`${tables} tables`, "account", path);
  time(`${tables} tables, one thread`, "account", path, "--threads=1");
  time(`${tables} tables, with code`, "account", path, "--code=cli");
}
