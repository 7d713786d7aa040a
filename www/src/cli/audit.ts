import type { Finding } from "planground";
import { relativePath } from "../model";
import { Mistake } from "./mistake";
import { english, openFolder, parseArguments } from "./session";

export async function audit(args: string[]): Promise<number> {
  const parsed = parseArguments(args, ["json"]);
  const [folder, ...extra] = parsed.positionals;
  if (folder === undefined || extra.length > 0)
    throw new Mistake("`audit` takes one folder, as in `planground audit . --json`.");
  const { session, place } = await openFolder(folder, parsed, false);
  const { findings, obstacle } = session.audit();
  if (obstacle) throw new Mistake(english(obstacle));

  const found = findings.map((finding) => ({ ...finding, file: relativePath(place.root, finding.file) }));
  if (parsed.flags.includes("json")) console.log(JSON.stringify(found, null, 2));
  else console.log(found.map(describe).join("\n") || "No counted block shifts when an item of its list is removed.");
  return found.length > 0 ? 1 : 0;
}

function describe({ address, file, line, list, worst }: Finding): string {
  const cost =
    worst.replaced + worst.changed > 0
      ? `replace ${worst.replaced} and change ${worst.changed} of the other items' objects`
      : "destroy another item's object, and ignore_changes hides it";
  return `${file}:${line}: ${address}: removing one item of ${list} can ${cost}`;
}
