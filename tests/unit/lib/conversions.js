// The cases in tests/conformance/cases/conversions. People write the start of each: files, an apply, an edit and a plan.
// The product writes the files that follow. The heading says `convert: ADDRESS [KEY]` or `convert: renames`,
// and `removed:` with the addresses that may be destroyed.

import { readdirSync, readFileSync } from "node:fs";
import { parseCase } from "../../conformance/lib/case.mjs";
import { english, sessionAfter } from "./session.js";

const FOLDER = "tests/conformance/cases/conversions";

const filesOf = (sections) =>
  Object.fromEntries(sections.filter(({ path }) => path).map(({ path, lines }) => [path, `${lines.join("\n")}\n`]));

export function conversionCases() {
  return readdirSync(FOLDER).map((name) => {
    const path = `${FOLDER}/${name}`;
    const { heading, sections } = parseCase(readFileSync(path, "utf8"));
    const field = (label) =>
      heading
        .find((line) => line.startsWith(`${label}:`))
        .split(" ")
        .slice(1);
    const [apply, plan] = sections.flatMap(({ command }, at) => (command ? [at] : []));
    const [start, rest] = [sections.slice(0, plan + 1), sections.slice(plan + 1)];
    const produce = () => {
      const session = sessionAfter(filesOf(start.slice(0, apply)), filesOf(start.slice(apply)));
      const [address, key] = field("convert");
      const { obstacle, files } = address === "renames" ? session.renameRepair() : session.conversion(address, key);
      if (obstacle) throw new Error(`${name}: ${english(obstacle)}`);
      return Object.fromEntries(files);
    };
    const answers = rest.filter(({ command }) => command).map(({ lines }) => lines);
    return { name, path, heading, start, removed: field("removed"), recorded: filesOf(rest), answers, produce };
  });
}
