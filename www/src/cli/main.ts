#!/usr/bin/env node

import { version } from "../../../package.json";
import { audit } from "./audit";
import { blocks } from "./blocks";
import { check } from "./check";
import { convert } from "./convert";
import { link } from "./link";
import { explain, Mistake } from "./mistake";
import { plan } from "./plan";
import { serve } from "./serve";
import { site } from "./site";

interface Command {
  readonly usage: string;
  readonly does: string;
  /** Gives the exit code. */
  readonly run: (args: string[]) => number | Promise<number>;
}

const COMMANDS = new Map<string, Command>([
  [
    "serve",
    {
      usage: "[DIR] [--port N] [--include PATH] [--reveal-secrets]",
      does: "Serves the playground, opened on that folder.",
      run: serve,
    },
  ],
  ["plan", { usage: "DIR [--include PATH] [terraform's options]", does: "Prints the folder's plan.", run: plan }],
  [
    "convert",
    { usage: "DIR [ADDRESS] [-var ...] [-var-file ...]", does: "Prints a patch from count to for_each.", run: convert },
  ],
  [
    "audit",
    { usage: "DIR [--json] [-var ...] [-var-file ...]", does: "Lists the counted blocks that can shift.", run: audit },
  ],
  [
    "link",
    {
      usage: "DIR --base URL [-var ...] [-var-file ...] [--command LINE] [--include PATH] [--reveal-secrets]",
      does: "Prints a link to the folder, applied.",
      run: link,
    },
  ],
  ["blocks", { usage: "FILE... [--json] [--strict]", does: "Says what each code block of a page gives.", run: blocks }],
  ["check", { usage: "DIR...", does: "Checks that each lesson's start fails and its solution passes.", run: check }],
  ["site", { usage: "OUT", does: "Copies the static site, for self-hosting.", run: site }],
]);

function help(): string {
  const commands = [...COMMANDS].map(([name, { usage, does }]) => `  planground ${name} ${usage}\n      ${does}`);
  return `Usage:\n${commands.join("\n")}`;
}

async function main([name = "", ...args]: string[]): Promise<number> {
  const asksHelp = name === "help" || [name, ...args].some((arg) => /^(-h|--?help)$/.test(arg));
  if (asksHelp || /^(-v|--?version)$/.test(name)) {
    console.log(asksHelp ? help() : version);
    return 0;
  }
  const command = COMMANDS.get(name);
  if (!command) throw new Mistake(`${name ? `\`${name}\` is not a command.` : "Name a command."}\n${help()}`);
  return command.run(args);
}

// As in `planground plan . | head`.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

process.exitCode = await main(process.argv.slice(2)).catch((error: unknown) => {
  const explanation = explain(error);
  if (explanation === undefined) throw error;
  console.error(`planground: ${explanation}`);
  return 1;
});
