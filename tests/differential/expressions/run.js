// Evaluates generated expressions, or those in a file, with real Terraform and with the built engine.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { TerraformWorkspace } from "../../conformance/lib/terraform.mjs";
import { Random } from "../random.js";
import { answers } from "./answers.js";
import { generateExpression } from "./generate.js";

const BATCH = 250;

const { values: options } = parseArgs({
  options: {
    terraform: { type: "string" },
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "5000" },
    matching: { type: "string", default: "" },
    file: { type: "string" },
  },
});
if (!options.terraform) {
  console.error(
    "usage: scripts/differential expressions --terraform PREFIX [--seed N] [--count N] [--matching REGEX] [--file ONE_A_LINE]",
  );
  process.exit(2);
}

const module = await WebAssembly.compile(readFileSync("dist/engine/planground_bg.wasm"));
let instances = 0;

/** A new instance each time, since one that has trapped stays broken. */
async function simulated(texts) {
  const engine = await import(`${pathToFileURL("dist/engine/planground.js")}?instance=${instances++}`);
  await engine.default({ module_or_path: module });
  return answers(new engine.Workspace(), texts);
}

function real(texts) {
  const workspace = new TerraformWorkspace(resolve(options.terraform));
  try {
    return answers(workspace, texts);
  } finally {
    workspace.free();
  }
}

/** An expression that crashes its engine spoils the batch, so halves are tried until it stands alone. */
async function surviving(ask, texts) {
  try {
    return await ask(texts);
  } catch (error) {
    if (texts.length === 1) return [`Crash: ${error.message}`];
    const half = texts.length >> 1;
    return [...(await surviving(ask, texts.slice(0, half))), ...(await surviving(ask, texts.slice(half)))];
  }
}

function verdict(want, got) {
  if (want.startsWith("Crash: Terraform")) return "crashed Terraform";
  if (want === got && !want.startsWith("Crash")) return /^(?:Error|Syntax)/.test(want) ? "same error" : "same value";
  return /^Error: (?:Not simulated|Playground limit reached)/m.test(got) ? "declined" : "different";
}

async function compare(expressions) {
  const results = [];
  for (let start = 0; start < expressions.length; start += BATCH) {
    const batch = expressions.slice(start, start + BATCH);
    const texts = batch.map(({ text }) => text);
    const [want, got] = [await surviving(real, texts), await surviving(simulated, texts)];
    results.push(
      ...batch.map((each, at) => ({ ...each, want: want[at], got: got[at], verdict: verdict(want[at], got[at]) })),
    );
  }
  return results;
}

function generated() {
  const [random, distinct] = [new Random(Number(options.seed)), new Map()];
  while (distinct.size < Number(options.count)) {
    const expression = generateExpression(random);
    if (new RegExp(options.matching).test(expression.text)) distinct.set(expression.text, expression);
  }
  return [...distinct.values()];
}

const listed = () =>
  readFileSync(options.file, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((text) => ({ text, parts: [] }));
const results = await compare(options.file ? listed() : generated());

const unequal = results.filter(({ verdict }) => !verdict.startsWith("same"));
const parts = await compare([...new Set(unequal.flatMap(({ parts }) => parts))].map((text) => ({ text })));
const smallest = unequal.map((whole) => {
  const alike = parts.filter(({ text, verdict }) => verdict === whole.verdict && whole.parts.includes(text));
  return alike.sort((a, b) => a.text.length - b.text.length)[0] ?? whole;
});
const oneLine = (text) => text.replace(/\n\s*/g, " ");
for (const { text, want, got, verdict } of new Set(smallest)) {
  console.log(`${verdict}: ${text}\n  want ${oneLine(want)}\n  got  ${oneLine(got)}`);
}

const verdicts = ["same value", "same error", "declined", "crashed Terraform", "different"];
const counts = verdicts.map((name) => `${results.filter(({ verdict }) => verdict === name).length} ${name}`);
console.log(`expressions: ${counts.join(", ")}`);
process.exit(results.some(({ verdict }) => verdict === "different") ? 1 : 0);
