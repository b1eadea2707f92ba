// Files as AWS and spreadsheets write them, and the ways of bringing them to the page.

import { readFileSync } from "node:fs";

const START = Date.UTC(2026, 5, 1);

export const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

const times = (count, minutes = 1) => Array.from({ length: count }, (_, at) => new Date(START + at * minutes * 60_000).toISOString());

/** A million items of 1,000 bytes at 1,000 RCU and 200 WCU, with a GSI at 100 and 100. */
export function table(name = "Orders") {
  const key = (AttributeName) => [{ AttributeName, KeyType: "HASH" }];
  const capacity = (ReadCapacityUnits, WriteCapacityUnits) => ({ ReadCapacityUnits, WriteCapacityUnits });
  const Table = {
    TableName: name,
    TableArn: `arn:aws:dynamodb:us-east-2:111122223333:table/${name}`,
    AttributeDefinitions: ["pk", "shop"].map((AttributeName) => ({ AttributeName, AttributeType: "S" })),
    KeySchema: key("pk"),
    ProvisionedThroughput: capacity(1000, 200),
    TableSizeBytes: 1e9,
    ItemCount: 1e6,
    GlobalSecondaryIndexes: [
      { IndexName: "by-shop", KeySchema: key("shop"), Projection: { ProjectionType: "ALL" }, ProvisionedThroughput: capacity(100, 100) },
    ],
  };
  return file("table.json", JSON.stringify({ Table }, null, 2));
}

/** The output of the page's own command: a steady 100 reads and 20 writes a second, and 5 and 20 on the GSI. */
export function metrics(days = 14) {
  const Timestamps = times(days * 1440).reverse();
  const result = (owner, side, perSecond) => ({
    Id: `m${side}${owner.length}`,
    Label: `TableName:Orders ${owner}Consumed${side}CapacityUnits Sum 60`,
    Timestamps,
    Values: Timestamps.map(() => perSecond * 60),
    StatusCode: "Complete",
  });
  const gsi = "GlobalSecondaryIndexName:by-shop ";
  const MetricDataResults = [result("", "Read", 100), result("", "Write", 20), result(gsi, "Read", 5), result(gsi, "Write", 20)];
  return file("metrics.json", JSON.stringify({ MetricDataResults }));
}

/** A row a minute, with no time zone. */
export function csv(header, count, value, name = "traffic.csv") {
  const rows = times(count).map((time, at) => `${time.slice(0, 16).replace("T", " ")},${value(at)}`);
  return file(name, [`time,${header}`, ...rows].join("\n"));
}

/** Values that do not compress, with a peak of 1,000 a second. */
export const noisy = (count) => csv("Read units (sum)", count, (at) => (at === 0 ? 60_000 : (at * 7919) % 59_999));

export async function choose(calculator, ...files) {
  if (!(await calculator.dialog.isVisible())) await calculator.fromMenu("Open file");
  const [chooser] = await Promise.all([calculator.page.waitForEvent("filechooser"), calculator.button("Choose files").click()]);
  await chooser.setFiles(files);
}

export async function drop(calculator, ...files) {
  const dataTransfer = await calculator.page.evaluateHandle(
    (files) => {
      const data = new DataTransfer();
      for (const [name, text] of files) data.items.add(new File([text], name));
      return data;
    },
    files.map(({ name, buffer }) => [name, buffer.toString()]),
  );
  for (const type of ["dragover", "drop"]) await calculator.page.locator("body").dispatchEvent(type, { dataTransfer });
}

export function paste(target, text) {
  return target.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** One of the files that are easy to misread. */
export function fault(name) {
  return { ...file(name, ""), buffer: readFileSync(new URL(`../faults/${name}`, import.meta.url)) };
}
