// `terraform` for a folder on disk, played by the engine.

import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Workspace } from "../../../www/package/node.js";

const workspace = new Workspace();
for (const path of readdirSync(".", { recursive: true })) {
  if (statSync(path).isFile()) workspace.writeFile(path, readFileSync(path));
}
const args = process.argv.slice(2);
const { exitCode, stdout, stderr } = workspace.run(args, { env: { ...process.env } });

const root = /^-chdir=(.*)/.exec(args[0])?.[1] ?? ".";
const state = workspace.readFile(`${root}/terraform.tfstate`);
const written = JSON.parse(state ?? '{"resources":[]}').resources.flatMap(({ instances }) =>
  instances.flatMap(({ attributes }) => attributes.filename ?? []),
);
for (const path of ["terraform.tfstate", ...written].map((path) => `${root}/${path}`)) {
  if (workspace.readFile(path) === undefined) continue;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, workspace.readFile(path));
}
process.stdout.write(stdout);
process.stderr.write(stderr);
process.exitCode = exitCode;
