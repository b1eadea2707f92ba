// Large files of each kind that the page opens, other than a trace's CSV.

import { writeFileSync } from "node:fs";
import { traffic } from "./inputs.js";

/** @type {(count: number, write: (at: number) => string) => string} */
const lines = (count, write) => Array.from({ length: count }, (_, at) => write(at)).join("\n");

/** @type {(at: number) => Record<string, string>} */
const settings = (at) => Object.fromEntries(Array.from({ length: 60 }, (_, key) => [`SETTING_${key}`, `value-${at}-${key}`]));

/** @type {(at: number, write: (name: string, value: string) => string) => string} */
const settingLines = (at, write) => Object.entries(settings(at)).map(([name, value]) => write(name, value)).join("\n");

const TABLE = {
  Type: "AWS::DynamoDB::Table",
  Properties: {
    BillingMode: "PAY_PER_REQUEST",
    AttributeDefinitions: [{ AttributeName: "id", AttributeType: "S" }],
    KeySchema: [{ AttributeName: "id", KeyType: "HASH" }],
  },
};

/** CloudFormation takes up to 500 resources and 1 MB. */
const RESOURCES = 499;

function cloudFormationYaml() {
  /** @type {(at: number) => string} */
  const lambda = (at) =>
    `  Function${at}:\n    Type: AWS::Lambda::Function\n    Properties:\n      Environment:\n        Variables:\n${settingLines(at, (name, value) => `          ${name}: ${value}`)}`;
  return `Resources:\n  Orders: ${JSON.stringify(TABLE)}\n${lines(RESOURCES, lambda)}\n`;
}

function cloudFormationJson() {
  const lambdas = Array.from({ length: RESOURCES }, (_, at) => [
    `Function${at}`,
    { Type: "AWS::Lambda::Function", Properties: { Environment: { Variables: settings(at) } } },
  ]);
  return JSON.stringify({ Resources: { Orders: TABLE, ...Object.fromEntries(lambdas) } }, null, 1);
}

function terraform() {
  /** @type {(at: number) => string} */
  const lambda = (at) =>
    `resource "aws_lambda_function" "function_${at}" {\n  environment {\n    variables = {\n${settingLines(at, (name, value) => `      ${name} = "${value}"`)}\n    }\n  }\n}`;
  return `resource "aws_dynamodb_table" "orders" {\n  name = "orders"\n  billing_mode = "PAY_PER_REQUEST"\n  hash_key = "id"\n  attribute {\n    name = "id"\n    type = "S"\n  }\n}\n${lines(RESOURCES, lambda)}\n`;
}

function terraformPlan() {
  const values = { name: "orders", billing_mode: "PAY_PER_REQUEST", table_class: null, hash_key: "id", attribute: [{ name: "id", type: "S" }] };
  const table = { address: "aws_dynamodb_table.orders", mode: "managed", type: "aws_dynamodb_table", values };
  const lambdas = Array.from({ length: 2500 }, (_, at) => ({ address: `aws_lambda_function.f${at}`, mode: "managed", type: "aws_lambda_function", values: settings(at) }));
  const resources = [table, ...lambdas];
  return JSON.stringify({ format_version: "1.2", terraform_version: "1.9.0", planned_values: { root_module: { resources } }, resource_changes: resources });
}

/** 455 days from the AWS CLI, whose last bytes are missing. */
function metricsCutShort() {
  const values = traffic(455, 1, 0.2);
  const times = values.map((_, minute) => new Date(Date.UTC(2025, 0, 6, 0, minute)).toISOString());
  return JSON.stringify({ MetricDataResults: [{ Id: "reads", Label: "ConsumedReadCapacityUnits", Timestamps: times, Values: values }] }).slice(0, -9);
}

/** Near the limit of 400 KB, in many small values. */
function largeItem() {
  return JSON.stringify({ id: { S: "a" }, readings: { L: Array.from({ length: 20000 }, (_, at) => ({ M: { at: { N: String(at) } } })) } });
}

/** Each with its name, and a selector for what shows that it has been read. */
export const FILES = [
  { name: "stack.yaml", write: cloudFormationYaml, shows: ".receipt" },
  { name: "stack.json", write: cloudFormationJson, shows: ".receipt" },
  { name: "main.tf", write: terraform, shows: ".receipt" },
  { name: "plan.json", write: terraformPlan, shows: ".receipt" },
  { name: "cut-short.json", write: metricsCutShort, shows: "dialog [role=alert]" },
  { name: "item.json", write: largeItem, shows: "#item-text" },
];

/**
 * @param {(typeof FILES)[number]} file
 * @returns {string} Its path.
 */
export function written({ name, write }) {
  const path = `target/bench/${name}`;
  writeFileSync(path, write());
  return path;
}
