import { readFileSync, statSync } from "node:fs";
import { posix, resolve } from "node:path";
import type { RunResult } from "planground";
import { describeSkipped } from "../embed/messages";
import type { Files } from "../model";
import { decodeText } from "../share";
import { readFolder } from "./folder";
import { Mistake } from "./mistake";

/** Splits `-name value` and `-name=value`, with one dash or two, from the other arguments. */
export function takeOption(args: readonly string[], name: string): { values: string[]; rest: string[] } {
  const [values, rest, waiting]: [string[], string[], string[]] = [[], [], [...args]];
  for (let arg = waiting.shift(); arg !== undefined; arg = waiting.shift()) {
    const found = new RegExp(`^--?${name}(?:=(.*))?$`, "s").exec(arg);
    const value = found ? (found[1] ?? waiting.shift()) : undefined;
    if (value === undefined) rest.push(arg);
    else values.push(value);
  }
  return { values, rest };
}

/** A file or a folder that may lie outside the project, under the path by which the project names it. */
export async function readBeside(folder: string, path: string): Promise<Files> {
  const real = resolve(folder, path);
  const stats = statSync(real, { throwIfNoEntry: false });
  if (stats?.isDirectory()) {
    return new Map([...(await readFolder(real)).files].map(([name, text]) => [posix.join(path, name), text]));
  }
  if (!stats) return new Map();
  const text = decodeText(path, readFileSync(real));
  if (typeof text !== "string") throw new Mistake(describeSkipped({ path, ...text }, "en"));
  return new Map([[path, text]]);
}

export async function runTerraform(files: Files, args: string[], env: Record<string, string>): Promise<RunResult> {
  const { Workspace } = await import("planground");
  const workspace = new Workspace();
  for (const [path, text] of files) workspace.writeFile(path, text);
  return workspace.run(args, { env });
}
