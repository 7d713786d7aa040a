import { parseArgs } from "node:util";
import type { Project as Plain } from "planground";
import { createScenario, freshlyApplied, type Project, type VariableOption } from "../model";
import { CHAT_LINK_CHARACTERS, permalink } from "../share";
import { Mistake } from "./mistake";
import { placeOf, readProject } from "./project";

const EXAMPLE = "planground link . --base https://example.org/planground/";

export async function link(args: string[]): Promise<number> {
  const { values, positionals, tokens } = parseArgs({
    args: args.map((arg) => arg.replace(/^-var(?=-file|=|$)/, "--var")),
    options: { base: { type: "string" }, var: { type: "string" }, "var-file": { type: "string" } },
    allowPositionals: true,
    tokens: true,
  });
  const [folder, ...extra] = positionals;
  if (folder === undefined || extra.length > 0) throw new Mistake(`\`link\` takes one folder, as in \`${EXAMPLE}\`.`);
  const base = siteAddress(values.base);
  const options = tokens.flatMap((token): VariableOption[] =>
    token.kind === "option" && token.name !== "base" ? [{ flag: token.name, value: token.value }] : [],
  );

  const project = await readProject(placeOf(folder), { env: [], args: options });
  const address = await permalink(freshlyApplied(createScenario(project)), base);
  if (await holdsSecret(project)) warn("this link holds a value marked sensitive, which anyone who gets it can read.");
  if (address.length > CHAT_LINK_CHARACTERS)
    warn(`this link has ${address.length} characters: some chat tools will cut it.`);
  console.log(address);
  return 0;
}

/** The address of a folder needs its final slash, and is often typed without. */
function siteAddress(base: string | undefined): URL {
  if (!base || !/^https?:/.test(base) || !URL.canParse(base)) {
    throw new Mistake(`\`--base\` takes the address of a planground site, as in \`${EXAMPLE}\`.`);
  }
  const address = new URL(base);
  if (!/(\/|\.html)$/.test(address.pathname)) address.pathname += "/";
  return address;
}

async function holdsSecret(project: Project): Promise<boolean> {
  const { Session } = await import("planground");
  const session = new Session();
  session.setBaseline(project as Plain);
  session.setProject(project as Plain);
  session.replan();
  return session.summary().sensitive;
}

function warn(text: string): void {
  console.error(`planground: warning: ${text}`);
}
