// Scrambles the spacing of every recorded file, and compares `fmt` with real Terraform's, byte for byte.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Workspace } from "planground";
import { parseCase } from "../../conformance/lib/case.mjs";
import { Random } from "../random.js";

const CASES = "tests/conformance/cases";
const { values: options } = parseArgs({
  options: { terraform: { type: "string" }, seed: { type: "string", default: "1" } },
});
const random = new Random(Number(options.seed));

const texts = readdirSync(CASES, { recursive: true })
  .filter((path) => path.endsWith(".case"))
  .sort()
  .flatMap((path) => parseCase(readFileSync(join(CASES, path), "utf8")).sections)
  .filter(({ path }) => /\.(tf|tfvars|hcl)$/.test(path ?? ""))
  .map(({ lines }) => `${lines.join("\n")}\n`);

const spacing = () => random.pick([" ", " ", "  ", "     ", "\t"]);
const maybe = () => (random.chance(0.3) ? spacing() : "");
const scrambled = (text) =>
  text
    .replace(/ +/g, spacing)
    .replace(/[ \t]*(?:[,()[\]]|(?<=[ \t])=(?=[ \t]))[ \t]*/g, (sign) => maybe() + sign.trim() + maybe())
    .replace(/^[ \t]*/gm, maybe);

function ours(text) {
  const workspace = new Workspace();
  const { exitCode, stdout } = workspace.run(["fmt", "-"], { stdin: text });
  workspace.free();
  // Like Terraform, it leaves a file with a syntax error as it is.
  return exitCode === 0 ? stdout : text;
}

const files = [...new Set(texts)].map(scrambled);
const folder = mkdtempSync(join(tmpdir(), "format-"));
files.forEach((text, at) => writeFileSync(join(folder, `${at}.tf`), text));
try {
  execFileSync(resolve(options.terraform, "bin/terraform"), ["fmt"], { cwd: folder, stdio: "ignore" });
} catch (error) {
  if (error.status !== 2) throw error;
}
const theirs = files.map((_, at) => readFileSync(join(folder, `${at}.tf`), "utf8"));
rmSync(folder, { recursive: true });

let different = 0;
for (const [at, text] of files.entries()) {
  const [wanted, got] = [theirs[at], ours(text)].map((result) => result.split("\n"));
  const line = (wanted.length > got.length ? wanted : got).findIndex((_, index) => wanted[index] !== got[index]);
  if (line < 0) continue;
  different += 1;
  console.log(JSON.stringify({ typed: text.split("\n")[line], wanted: wanted[line], got: got[line] }));
}
const changed = files.filter((text, at) => text !== theirs[at]).length;
console.log(`${files.length} files, ${changed} changed by Terraform, ${different} different`);
process.exit(different === 0 ? 0 : 1);
