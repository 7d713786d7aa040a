// Lets real Terraform judge the engine's conversions. tests/conversions/README.md says which are right.
// The engine gets only what `planground convert` gets: the files, and the state that Terraform wrote.

import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { TerraformWorkspace } from "../../conformance/lib/terraform.mjs";
import { english, sessionAfter } from "../../unit/lib/session.js";
import { Random } from "../random.js";
import { generateCounted } from "./generate.js";
import { writtenCases } from "./written.js";

const { values: options } = parseArgs({
  options: {
    terraform: { type: "string" },
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "100" },
    written: { type: "boolean" },
  },
});
if (!options.terraform) {
  console.error("usage: scripts/differential conversions --terraform PREFIX [--seed N] [--count N] [--written]");
  process.exit(2);
}

class Refusal extends Error {}

/** The faults of the offers that are made. Throws a `Refusal` if the first one is not. */
function judge({ address, files, edits }, terraform) {
  let written = {};
  const run = (files, ...args) => {
    for (const path of Object.keys(written).filter((path) => !(path in files))) terraform.removeFile(path);
    for (const [path, text] of Object.entries(files)) if (written[path] !== text) terraform.writeFile(path, text);
    written = files;
    return terraform.run(args);
  };
  const applied = run(files, "apply", "-auto-approve");
  if (applied.exitCode !== 0) throw new Error(`The project does not apply: ${applied.diagnostics[0]?.summary}`);
  const snapshot = { state: run(files, "state", "pull").stdout, written: new Map() };
  const convert = (files) => {
    const offer = sessionAfter(files, {}, snapshot).conversion(address);
    if (offer.obstacle) throw new Refusal(english(offer.obstacle));
    return { ...files, ...Object.fromEntries(offer.files) };
  };
  const faultOf = (order, files, wanted) => {
    const { stdout, diagnostics } = run(files, "plan");
    const counts = /^Plan: (\d+) to add, (\d+) to change, (\d+) to destroy/m.exec(stdout)?.slice(1).join();
    return counts === wanted.join() ? [] : [`${order}: ${counts ?? diagnostics[0]?.summary}, and not ${wanted}`];
  };

  const converted = convert(files);
  const wrong = faultOf("converted", converted, [0, 0, 0]);
  const refused = [];
  for (const { apply, plan } of edits) {
    wrong.push(...faultOf("converted, then edited", apply(converted), plan));
    try {
      wrong.push(...faultOf("edited, then converted", convert(apply(files)), plan));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refused.push(`after an edit: ${error.message}`);
    }
  }
  return { wrong, refused };
}

const seeds = Array.from({ length: Number(options.count) }, (_, at) => Number(options.seed) + at);
const cases = options.written ? writtenCases() : seeds.map((seed) => [seed, generateCounted(new Random(seed))]);
const totals = { right: 0, refused: 0, wrong: 0 };
for (const [name, project] of cases) {
  const terraform = new TerraformWorkspace(resolve(options.terraform));
  let found;
  try {
    found = judge(project, terraform);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    found = { wrong: [], refused: [error.message] };
  } finally {
    terraform.free();
  }
  const verdict = ["wrong", "refused"].find((kind) => found[kind].length > 0) ?? "right";
  totals[verdict]++;
  if (verdict !== "right") console.log(`${name} ${verdict}: ${found[verdict].join("; ")}`);
}
console.log(`${cases.length} projects: ${totals.right} right, ${totals.refused} refused, ${totals.wrong} wrong`);
process.exit(totals.wrong > 0 ? 1 : 0);
