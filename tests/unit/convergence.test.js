import assert from "node:assert/strict";
import { test } from "node:test";
import { generateProject } from "../differential/projects/generate.js";
import { Random } from "../differential/random.js";
import { freshEngine } from "./lib/engine.js";

const PROJECTS = 300;

test("after an apply of a generated project, or of an edit to it, a plan finds no changes", async () => {
  const { Workspace } = await freshEngine();
  let applies = 0;
  for (let seed = 1; seed <= PROJECTS; seed++) {
    const workspace = new Workspace();
    for (const { path, command, lines } of generateProject(new Random(seed)).sections) {
      if (path) workspace.writeFile(path, lines.join("\n"));
      if (!command?.startsWith("terraform apply")) continue;
      if (workspace.run(["apply", "-auto-approve"], {}).exitCode !== 0) continue;
      applies++;
      const { exitCode, stdout } = workspace.run(["plan", "-detailed-exitcode"], {});
      assert.equal(exitCode, 0, `seed ${seed}:\n${stdout}`);
    }
    workspace.free();
  }
  assert.ok(applies > PROJECTS, `only ${applies} applies succeeded`);
});
