// Seeded inputs, from the opening example up to the limits.

import { writeFileSync } from "node:fs";

/**
 * Units a minute: a daily wave, with noise and the odd spike.
 * @param {number} days
 * @param {number} seed
 * @param {number} noise As a share of the level.
 * @returns {number[]}
 */
export function traffic(days, seed, noise) {
  let state = seed * 7919;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  return Array.from({ length: days * 1440 }, (_, minute) => {
    const level = 20000 - 14000 * Math.cos((2 * Math.PI * minute) / 1440);
    return Math.round(level * (1 + noise * (2 * random() - 1)) * (random() < noise / 200 ? 2 : 1));
  });
}

/**
 * Writes a CloudWatch console export of a table and its GSIs.
 * @param {number} days
 * @param {number} gsis
 * @returns {string} Its path.
 */
export function traceFile(days, gsis) {
  const indexes = ["", ...Array.from({ length: gsis }, (_, at) => ` GlobalSecondaryIndexName:gsi-${at + 1}`)];
  const labels = indexes.flatMap((index) =>
    ["Read", "Write"].map((kind) => `us-east-1:AWS/DynamoDB TableName:Orders${index} Consumed${kind}CapacityUnits Sum 60`),
  );
  const columns = labels.map((_, at) => traffic(days, at + 1, 0.2));
  const rows = columns[0].map((_, minute) => {
    const time = new Date(Date.UTC(2025, 0, 6, 0, minute)).toISOString().slice(0, 19);
    return `${time.replace("T", " ").replaceAll("-", "/")},${columns.map((column) => column[minute])}`;
  });
  const head = [`Id,${labels.map((_, at) => `m${at}`)}`, `Full label,${labels}`, `Label,${labels}`];
  const path = "target/bench/metrics.csv";
  writeFileSync(path, [...head, ...rows].join("\n"));
  return path;
}

export const SHOP = "reads=500&peak-reads=5000&read-size=8KB&writes=100&peak-writes=1000&write-size=2KB&peak-hours=4";

/** 100 operations and 20 GSIs, on the shape that is slowest to simulate. */
export const LARGEST = [
  `${SHOP}&shape=spikes&spikes=6&ramp=20&gsi20=gsi-20`,
  ...Array.from({ length: 98 }, (_, at) => {
    const key = `op${at + 3}`;
    const kind = at % 2 ? `${key}=UpdateItem` : `${key}=Query&${key}-items=9&${key}-index=gsi-${((at / 2) % 20) + 1}`;
    return `${kind}&${key}-rate=${at + 1}&${key}-peak=${5 * at + 9}`;
  }),
].join("&");
