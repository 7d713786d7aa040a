// What `link` and `serve` hand on: as in the page, only the files that are needed, and stand-ins for secrets.

import type { Shared, ShareRequest } from "planground";
import { folderOf, isWithin, relativePath, rootOf, type Scenario } from "../model";
import { sharedScenario, shareRequest, type ShareOptions } from "../share";

export const REVEAL = "reveal-secrets";

export async function shareFolder(
  scenario: Scenario,
  options: ShareOptions,
): Promise<{ scenario: Scenario; shared: Shared }> {
  const { Session } = await import("planground");
  const session = new Session();
  const shared = session.share(
    shareRequest({ ...scenario, opened: new Set(scenario.files.keys()) }, options) as ShareRequest,
  );
  session.free();
  return { scenario: withoutOuterFolders(sharedScenario(scenario, shared)), shared };
}

/** The folders above all that is shared would only give away where the project lies. */
function withoutOuterFolders(scenario: Scenario): Scenario {
  const { files, options, applied } = scenario;
  let top = rootOf(scenario);
  while (![...files.keys()].every((path) => isWithin(path, top))) top = folderOf(top);
  const chdir = relativePath(top, rootOf(scenario));
  const project = {
    files: new Map([...files].map(([path, content]) => [relativePath(top, path), content])),
    options: { env: options.env, args: options.args, ...(chdir !== "." && { chdir }) },
  };
  return { ...scenario, ...project, applied: applied && project };
}

export function reportSecrets({ secrets, keepsShape }: Shared, reveal: boolean): void {
  const places = (kept: boolean) =>
    secrets
      .filter(({ isKept }) => isKept === kept)
      .map(({ place }) => place)
      .join(", ");
  const [replaced, kept] = [places(false), places(true)];
  if (replaced && reveal) warn(`whoever gets this can read the secrets in ${replaced}.`);
  if (replaced && !reveal)
    console.error(`planground: Stand-ins replace the secrets in ${replaced}. --${REVEAL} keeps the real values.`);
  if (kept && !reveal)
    warn(`the plan depends on these values, so they are kept although they go into a secret: ${kept}.`);
  if (!keepsShape)
    warn("this gives another plan than the folder does, since it needs a secret's real value or a state file.");
}

export function warn(text: string): void {
  console.error(`planground: warning: ${text}`);
}
