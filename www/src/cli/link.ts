import { parseArgs } from "node:util";
import {
  commandArguments,
  createScenario,
  freshlyApplied,
  relativePath,
  rootOf,
  UNREAD,
  type Project,
  type VariableOption,
} from "../model";
import { CHAT_LINK_CHARACTERS, isState, permalink } from "../share";
import { Mistake } from "./mistake";
import { checkIncluded, placeOf, readProject, runTerraform, type Place } from "./project";
import { reportSecrets, REVEAL, shareFolder, warn } from "./sharing";

const EXAMPLE = "planground link . --base https://example.org/planground/";

export async function link(args: string[]): Promise<number> {
  const { values, positionals, tokens } = parseArgs({
    args: args.map((arg) => arg.replace(/^-var(?=-file|=|$)/, "--var")),
    options: {
      base: { type: "string" },
      command: { type: "string", multiple: true },
      var: { type: "string" },
      "var-file": { type: "string" },
      include: { type: "string", multiple: true },
      [REVEAL]: { type: "boolean" },
    },
    allowPositionals: true,
    tokens: true,
  });
  const [folder, ...extra] = positionals;
  if (folder === undefined || extra.length > 0) throw new Mistake(`\`link\` takes one folder, as in \`${EXAMPLE}\`.`);
  const base = siteAddress(values.base);
  const given = tokens.flatMap((token): VariableOption[] =>
    token.kind === "option" && (token.name === "var" || token.name === "var-file")
      ? [{ flag: token.name, value: token.value }]
      : [],
  );
  const { include = [], [REVEAL]: reveal = false } = values;
  const place = placeOf(folder, [
    ...include,
    ...given.flatMap(({ flag, value }) => (flag === "var-file" ? [value] : [])),
  ]);
  checkIncluded(folder, include);
  const options = given.map(({ flag, value }) => ({
    flag,
    value: flag === "var" ? value : relativePath(place.root, place.pathOf(value)),
  }));

  const project = await applicable(place, await readProject(place, { env: [], args: options }));
  const { scenario, shared } = await shareFolder(freshlyApplied(createScenario(project)), { reveal });
  const address = await permalink(
    values.command ? { ...scenario, commands: values.command, tab: "terminal" } : scenario,
    base,
  );
  const paths = [...scenario.files].filter(([, content]) => content !== UNREAD).map(([path]) => path);
  console.error(`planground: The link holds ${paths.join(", ")}.`);
  reportSecrets(shared, reveal);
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

/** Applying may read files that planning does not, such as a `local_file`'s `source`. */
async function applicable({ origin }: Place, { files: first, options }: Project): Promise<Project> {
  const command = [`-chdir=${rootOf({ options })}`, "apply", "-auto-approve", ...commandArguments(options)];
  // A link starts from an empty state, whatever the folder has.
  const stateless = new Map([...first].filter(([path]) => !isState(path) && !path.includes("terraform.tfstate.d/")));
  const { files, result } = await runTerraform(origin, stateless, command, {});
  if (result.exitCode === 0) return { files, options };
  process.stderr.write(result.stderr);
  throw new Mistake("A link shows the folder as applied, and this one can't be applied.");
}
