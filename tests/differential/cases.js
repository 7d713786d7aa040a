// Records generated cases with real Terraform, then checks the built engine against them.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { formatCase } from "../conformance/lib/case.mjs";
import { play } from "../conformance/lib/play.mjs";
import { TerraformWorkspace } from "../conformance/lib/terraform.mjs";
import { Random } from "./random.js";

/** The whole of `scripts/differential KIND`. `generate` makes a case from a `Random`. */
export function compareCases(kind, generate) {
  const { values: options } = parseArgs({
    options: {
      terraform: { type: "string" },
      seed: { type: "string", default: "1" },
      count: { type: "string", default: "500" },
      keep: { type: "string", default: join(tmpdir(), `planground-${kind}`) },
    },
  });
  if (!options.terraform) {
    console.error(`usage: scripts/differential ${kind} --terraform PREFIX [--seed N] [--count N] [--keep DIR]`);
    process.exit(2);
  }

  /** Terraform is the slow half, so a case that is already in the folder is not recorded again. */
  function record(seed) {
    const file = join(options.keep, `${seed}.case`);
    if (existsSync(file)) return [file];
    const workspace = new TerraformWorkspace(resolve(options.terraform));
    try {
      writeFileSync(file, formatCase(play(generate(new Random(seed)), workspace)));
      return [file];
    } catch (error) {
      console.log(`case ${seed} has no answer to compare: ${error.message}`);
      return [];
    } finally {
      workspace.free();
    }
  }

  mkdirSync(options.keep, { recursive: true });
  const files = Array.from({ length: Number(options.count) }, (_, at) => record(Number(options.seed) + at)).flat();
  const runner = fileURLToPath(new URL("../conformance/run.mjs", import.meta.url));
  process.exit(spawnSync(process.execPath, [runner, "check", ...files], { stdio: "inherit" }).status);
}
