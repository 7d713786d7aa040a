import { cpSync, existsSync, readdirSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Mistake } from "./mistake";

/** dist/, since this is built into dist/cli/. */
export const SITE = fileURLToPath(new URL(/* @vite-ignore */ "../", import.meta.url));

export function site(args: string[]): number {
  const [out, ...extra] = parseArgs({ args, allowPositionals: true }).positionals;
  if (!out || extra.length > 0)
    throw new Mistake("`site` takes one folder to copy to, as in `planground site public`.");
  if (!relative(SITE, resolve(out)).startsWith("..")) throw new Mistake("Choose a folder outside the site itself.");
  if (existsSync(join(out, "index.html")) && !existsSync(join(out, "embed.js"))) {
    throw new Mistake(
      `\`${out}\` holds another site's index.html. Choose a folder of its own, such as \`${join(out, "planground")}\`.`,
    );
  }
  for (const name of readdirSync(SITE)) {
    if (name !== "cli") cpSync(join(SITE, name), join(out, name), { recursive: true });
  }
  console.log(`Copied the site to ${out}`);
  return 0;
}
