import { isAbsolute } from "node:path";
import { relativePath } from "../model";
import { Mistake } from "./mistake";
import { checkIncluded, firstFiles, placeOf, runTerraform, stateFiles, takeOption } from "./project";

export async function plan([folder, ...args]: string[]): Promise<number> {
  if (folder === undefined || folder.startsWith("-")) {
    throw new Mistake("`plan` takes a folder first, as in `planground plan . -var-file=prod.tfvars`.");
  }
  if (takeOption(args, "out").values.length > 0) throw new Mistake("`plan` writes no file: leave `-out` out.");
  const { values: included, rest } = takeOption(args, "include");
  const valuesFiles = takeOption(rest, "var-file").values;
  const place = placeOf(folder, [...included, ...valuesFiles]);
  checkIncluded(folder, included);

  // The engine knows files only by their paths from the project's top.
  const absolute = valuesFiles.filter((path) => isAbsolute(path));
  const fromRoot = (arg: string) => {
    const path = absolute.find((path) => arg === path || arg.endsWith(`-var-file=${path}`));
    return path ? arg.slice(0, -path.length) + relativePath(place.root, place.pathOf(path)) : arg;
  };
  const command = [...(place.root === "." ? [] : [`-chdir=${place.root}`]), "plan", ...rest.map(fromRoot)];
  const env = Object.entries(process.env).filter((entry): entry is [string, string] => entry[0].startsWith("TF_"));

  // Unlike a link, a plan goes nowhere, so it may read the state.
  const first = await place.origin.supply(await firstFiles(place), await stateFiles(place));
  const { result } = await runTerraform(place.origin, first, command, Object.fromEntries(env));
  // An error that the plan went on after, such as a missing values file, came before it.
  const isErrorFirst = result.exitCode !== 1 && result.diagnostics[0]?.severity === "error";
  if (isErrorFirst) process.stderr.write(result.stderr);
  process.stdout.write(result.stdout);
  if (!isErrorFirst) process.stderr.write(result.stderr);
  return result.exitCode;
}
