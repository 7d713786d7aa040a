// Run through scripts/generate-aws-catalogue.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { checksOf } from "./checks.js";
import { probe, PROVIDER } from "./probe.js";
import { section } from "./section.js";

const CATALOGUE = new URL("../../crate/src/providers/catalogue/aws.txt", import.meta.url);
/** Unknown values crash the provider for these, so aws-rules.txt holds all that their schemas leave out. */
const UNPROBED = ["aws_dynamodb_table"];

const [oracle, ...added] = process.argv.slice(2);
if (!oracle) throw new Error("name the conda environment that holds terraform and the AWS provider");
const interfaces = Object.values(networkInterfaces()).flat();
if (interfaces.some(({ internal }) => !internal)) throw new Error("run this through scripts/generate-aws-catalogue");

const listed = [...readFileSync(CATALOGUE, "utf8").matchAll(/^(resource|data) (\w+)/gm)];
const names = [...new Set([...listed.map(([, mode, type]) => (mode === "data" ? `data.${type}` : type)), ...added])];
const folder = mkdtempSync(join(tmpdir(), "catalogue-"));

function terraform(...args) {
  const options = { cwd: folder, encoding: "utf8", maxBuffer: 1 << 30 };
  const { stdout, error } = spawnSync(join(oracle, "bin/terraform"), args, options);
  if (error) throw error;
  return stdout;
}

try {
  writeFileSync(join(folder, "main.tf"), 'provider "aws" {}\n');
  terraform("init", `-plugin-dir=${join(oracle, "plugins")}`);
  const version = JSON.parse(terraform("version", "-json")).provider_selections[PROVIDER];
  const schemas = JSON.parse(terraform("providers", "schema", "-json")).provider_schemas[PROVIDER];
  const types = names.sort().map((name) => {
    const [mode, type] = name.startsWith("data.") ? ["data", name.slice(5)] : ["resource", name];
    const schema = schemas[mode === "data" ? "data_source_schemas" : "resource_schemas"][type];
    if (!schema) throw new Error(`the provider has no ${name}`);
    return { mode, type, schema };
  });
  const resources = types.filter(({ mode, type }) => mode === "resource" && !UNPROBED.includes(type));
  const facts = probe(resources, { folder, terraform });
  const sections = types.map((type) => {
    const checks = type.mode === "resource" ? checksOf(type, { folder, terraform }) : new Map();
    return section(type, facts.get(type) ?? new Map(), checks);
  });
  const heading = `# Written by scripts/generate-aws-catalogue from hashicorp/aws ${version}. Corrections go in aws-rules.txt.`;
  writeFileSync(CATALOGUE, `${[heading, ...sections].join("\n\n")}\n`);
} finally {
  rmSync(folder, { recursive: true });
}
