import assert from "node:assert/strict";
import { test } from "node:test";
import { conversionCases } from "./lib/conversions.js";

for (const { name, removed, recorded, answers, produce } of conversionCases()) {
  test(`${name} is still produced, and Terraform destroyed only what was removed`, () => {
    assert.deepEqual(produce(), recorded);
    const [plan, apply, planAgain] = answers;
    const lost = plan.flatMap(
      (line) => /^ {2}# (.+) (?:will be destroyed|(?:must|will) be replaced)/.exec(line)?.[1] ?? [],
    );
    assert.deepEqual(lost, removed);
    assert.match(apply[0], new RegExp(`^Apply complete! .* 0 changed, ${removed.length} destroyed`));
    assert.deepEqual(planAgain, ["No changes."]);
  });
}
