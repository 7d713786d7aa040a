// Records generated projects with real Terraform, then checks the built engine against them.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { formatCase } from "../../conformance/lib/case.mjs";
import { play } from "../../conformance/lib/play.mjs";
import { TerraformWorkspace } from "../../conformance/lib/terraform.mjs";
import { Random } from "../random.js";
import { generateProject } from "./generate.js";

const { values: options } = parseArgs({
  options: {
    terraform: { type: "string" },
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "500" },
    keep: { type: "string", default: join(tmpdir(), "planground-projects") },
  },
});
if (!options.terraform) {
  console.error("usage: scripts/differential projects --terraform PREFIX [--seed N] [--count N] [--keep DIR]");
  process.exit(2);
}

/** Terraform is the slow half, so a project that is already in the folder is not recorded again. */
function record(seed) {
  const file = join(options.keep, `${seed}.case`);
  if (existsSync(file)) return [file];
  const workspace = new TerraformWorkspace(resolve(options.terraform));
  try {
    writeFileSync(file, formatCase(play(generateProject(new Random(seed)), workspace)));
    return [file];
  } catch (error) {
    console.log(`project ${seed} has no answer to compare: ${error.message}`);
    return [];
  } finally {
    workspace.free();
  }
}

mkdirSync(options.keep, { recursive: true });
const files = Array.from({ length: Number(options.count) }, (_, at) => record(Number(options.seed) + at)).flat();
const runner = fileURLToPath(new URL("../../conformance/run.mjs", import.meta.url));
process.exit(spawnSync(process.execPath, [runner, "check", ...files], { stdio: "inherit" }).status);
