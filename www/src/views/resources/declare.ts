import type { Doubt } from "#engine";
import type { Engine } from "../../engine";
import { withFile, withFileOpen } from "../../model";

/** Writes the comment that says that `chosen` force replacement. Says whether a block could take it. */
export async function declare(engine: Engine, { kind, forcing }: Doubt, chosen: readonly string[]): Promise<boolean> {
  const answer = await engine.edit("declareReplacement", [kind, [...forcing, ...chosen]], (scenario, { path, text }) =>
    path === undefined ? scenario : withFileOpen(withFile(scenario, path, text), path),
  );
  return answer?.path !== undefined;
}
