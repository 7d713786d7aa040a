import type { RunResult, Workspace } from "#engine";
import type { Files } from "../model";

/** One `terraform` command. With `files`, the project first becomes exactly those. */
export interface Step {
  readonly files?: Files;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
}

/** Runs the steps in order, in a workspace that is freed afterwards. */
export function play(workspace: Workspace, steps: readonly Step[]): RunResult[] {
  let written: Files = new Map();
  const results = steps.map(({ files, args, env }) => {
    if (files) {
      for (const path of written.keys()) workspace.removeFile(path);
      for (const [path, content] of (written = files)) workspace.writeFile(path, content);
    }
    return workspace.run([...args], { env });
  });
  workspace.free();
  return results;
}
