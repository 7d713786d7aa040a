// Commands for a POSIX shell. Whatever comes from a link or a file stays text in them.

import type { RunOptions } from "./scenario";

/** These choose which program runs, and mean nothing to a plan. */
const PROGRAM_CHOOSERS = /^(PATH|BASH_ENV|ENV|(LD|DYLD)_.*|TF_CLI_CONFIG_FILE|TF_REATTACH_PROVIDERS)$/s;

/** The arguments that follow `terraform plan`. */
export function commandArguments(options: RunOptions): string[] {
  return options.args.flatMap(({ flag, value }) => [`-${flag}`, value]);
}

/** The run options as one would type them. */
export function commandLine(options: RunOptions, command = "plan"): string {
  return terraformLine(options, [command, ...commandArguments(options)]);
}

/** Any command, in the options' folder and environment. */
export function terraformLine({ env, chdir }: Omit<RunOptions, "args">, args: readonly string[]): string {
  const words = ["terraform", ...(chdir === undefined ? [] : [`-chdir=${chdir}`]), ...args];
  const given = env.filter(({ name }) => name !== "" && !PROGRAM_CHOOSERS.test(name.split("=")[0] ?? ""));
  // A shell takes only plain names in an assignment, and `TF_VAR_my-size` is not one.
  const assignments = given.every(({ name }) => /^[A-Za-z_]\w*$/.test(name))
    ? given.map(({ name, value }) => `${name}=${shellWord(value)}`)
    : ["env", "--", ...given.map(({ name, value }) => shellWord(`${name}=${value}`))];
  return [...assignments, ...words.map(shellWord)].join(" ");
}

export function shellWord(text: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
