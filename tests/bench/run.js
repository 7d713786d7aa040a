import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { measureRepairs } from "./repairs.js";
import { measureTyping } from "./page.js";
import { measureRepository } from "./repository.js";
import { measureScrolling } from "./scrolling.js";
import { compareWithTerraform, measureMemoryOverTime, measureScaling, measureShapes } from "./engine.js";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { terraform: { type: "string" } },
});

const PARTS = {
  speed: () => compareWithTerraform(options.terraform),
  scaling: measureScaling,
  repairs: measureRepairs,
  shapes: measureShapes,
  memory: measureMemoryOverTime,
  page: measureTyping,
  scrolling: measureScrolling,
  repository: measureRepository,
};

if (positionals.some((name) => !(name in PARTS))) {
  console.error(`usage: scripts/bench [--terraform PREFIX] [${Object.keys(PARTS).join("] [")}]`);
  process.exit(2);
}
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  console.log(`\n${name}`);
  console.table(await PARTS[name]());
}
