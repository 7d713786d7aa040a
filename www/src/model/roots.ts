// The root modules of one project, each with options and a state of its own.

import { isUnlisted } from "./content";
import { folderOf, isWithin, joinPath, relativePath, rootOf, sideOf, withFile } from "./files";
import { NO_OPTIONS, sameProject, type RootWork, type Scenario } from "./scenario";

/** Made-up values go into a file that Terraform never loads unasked, in case it is taken home. */
export const SAMPLES_FILE = "samples.tfvars";

export function withRoot(scenario: Scenario, folder: string): Scenario {
  if (folder === rootOf(scenario)) return scenario;
  const { options, applied, ownState } = scenario;
  const others = new Map(scenario.otherRoots).set(rootOf(scenario), { options, applied, ownState });
  const fresh: RootWork = { options: { ...NO_OPTIONS, ...(folder !== "." && { chdir: folder }) }, applied: null };
  const work = others.get(folder) ?? fresh;
  others.delete(folder);
  return { ...scenario, ownState: undefined, ...work, otherRoots: others, open: [] };
}

/** The values files that only `-var-file` would load: the root module's own, then those in folders without code. */
export function offeredValues(scenario: Scenario): string[] {
  const [root, paths] = [rootOf(scenario), [...scenario.files.keys()]];
  const modules = new Set(paths.filter((path) => /\.tf(\.json)?$/.test(path)).map(folderOf));
  const isAutomatic = (path: string) =>
    folderOf(path) === root && /(^|\/|\.)(terraform|auto)\.tfvars(\.json)?$/.test(path);
  const isNear = (path: string) => isWithin(path, root);
  const isValues = (path: string) =>
    sideOf(path) === "values" || /\.tfvars\.(example|sample|template|dist)$/.test(path);
  return paths
    .filter((path) => isValues(path) && !isUnlisted(path) && !isAutomatic(path))
    .filter((path) => folderOf(path) === root || !modules.has(folderOf(path)))
    .sort((a, b) => Number(isNear(b)) - Number(isNear(a)) || (a < b ? -1 : 1));
}

/** The last values file that an option loads, apart from the samples. */
export function chosenValues(scenario: Scenario): string | undefined {
  const named = scenario.options.args.findLast(({ flag, value }) => flag === "var-file" && value !== SAMPLES_FILE);
  return named && joinPath(rootOf(scenario), named.value);
}

export function withValuesChosen(scenario: Scenario, path: string | undefined): Scenario {
  const [root, chosen] = [rootOf(scenario), chosenValues(scenario)];
  const kept = scenario.options.args.filter(
    ({ flag, value }) => flag !== "var-file" || joinPath(root, value) !== chosen,
  );
  const args = path === undefined ? kept : [...kept, { flag: "var-file", value: relativePath(root, path) } as const];
  return describingState(scenario, { ...scenario, options: { ...scenario.options, args } });
}

/** They come first among the options, so that any real value wins. */
export function withSamples(scenario: Scenario, lines: string): Scenario {
  const path = joinPath(rootOf(scenario), SAMPLES_FILE);
  const known = scenario.files.get(path);
  const text = typeof known === "string" ? known.replace(/\n*$/, "\n") + lines : lines;
  const others = scenario.options.args.filter(({ value }) => value !== SAMPLES_FILE);
  const options = { ...scenario.options, args: [{ flag: "var-file", value: SAMPLES_FILE } as const, ...others] };
  return describingState(scenario, { ...withFile(scenario, path, text), options });
}

/** An imported state came with no project. Until the first edit, whatever completes the project describes that state too. */
export function describingState(before: Scenario, after: Scenario): Scenario {
  const { applied, ownState } = before;
  if (!applied || !ownState || !sameProject(applied, before)) return after;
  return { ...after, applied: { ...applied, files: after.files, options: after.options } };
}
