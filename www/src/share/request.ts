// What the engine is asked when the user shares, for the page and the command line alike.

import type { Shared, ShareRequest } from "#engine";
import { createScenario, isTerraformFile, type Frozen, type Project, type Scenario } from "../model";
import { isPrivate, isState } from "./import";
import { withinProject } from "./wire";

export interface ShareOptions {
  /** The user's own choice of files. */
  readonly choices?: ReadonlyMap<string, boolean>;
  /** Secrets keep their real values. */
  readonly reveal?: boolean;
  /** An imported state goes too. */
  readonly withOwnState?: boolean;
  /** Projects whose secrets are made up. */
  readonly madeUp?: readonly Project[];
}

export function shareRequest(scenario: Scenario, given: ShareOptions = {}): Frozen<ShareRequest> {
  const { files, options, applied, ownState, opened } = scenario;
  const paths = [...new Set([...files.keys(), ...(applied?.files.keys() ?? [])])];
  const states = paths.filter(isState).map((path) => [path, false] as const);
  return {
    project: { files, options },
    baseline: applied && (!ownState || given.withOwnState) ? applied : undefined,
    withheld: paths.filter((path) => opened?.has(path) || isPrivate(path)),
    choices: new Map([...states, ...(given.choices ?? [])]),
    reveal: given.reveal ?? false,
    public: (given.madeUp ?? []).map(({ files, options }) => ({ files, options })),
    imported: ownState !== undefined,
  };
}

export function sharedScenario({ tab, open, lesson }: Scenario, { project, baseline }: Shared): Scenario {
  return withinProject(
    createScenario({
      ...project,
      applied: baseline ?? null,
      tab,
      ...(lesson !== undefined && { lesson }),
      open: open.filter((path) => project.files.has(path)),
    }),
  );
}

/** For when the engine can't run: the Terraform files and what was typed, unchecked, and with nothing applied. */
export function uncheckedScenario({ files, options, opened }: Scenario): Scenario {
  const goes = (path: string) => !isPrivate(path) && (isTerraformFile(path) || !opened?.has(path));
  return createScenario({ files: new Map([...files].filter(([path]) => goes(path))), options });
}
