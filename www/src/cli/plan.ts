import { readFolder, reportSkipped } from "./folder";
import { Mistake } from "./mistake";
import { readBeside, runTerraform, takeOption } from "./project";

const STATE_FILE = "terraform.tfstate";

export async function plan([folder, ...args]: string[]): Promise<number> {
  if (folder === undefined || folder.startsWith("-")) {
    throw new Mistake("`plan` takes a folder first, as in `planground plan . -var-file=prod.tfvars`.");
  }
  if (takeOption(args, "out").values.length > 0) throw new Mistake("`plan` writes no file: leave `-out` out.");
  const included = takeOption(args, "include");
  const project = await readFolder(folder);
  // Unlike a link, a plan goes nowhere, so it may read the state.
  reportSkipped(project.skipped.filter(({ problem }) => problem !== "tool" && problem !== "state"));

  const files = new Map(project.files);
  for (const path of [STATE_FILE, ...included.values, ...takeOption(args, "var-file").values]) {
    const beside = await readBeside(folder, path);
    if (beside.size === 0 && included.values.includes(path))
      throw new Mistake(`There is nothing to include at \`${path}\`.`);
    for (const [name, text] of beside) files.set(name, text);
  }

  const env = Object.entries(process.env).filter((entry): entry is [string, string] => entry[0].startsWith("TF_"));
  const { exitCode, stdout, stderr } = await runTerraform(files, ["plan", ...included.rest], Object.fromEntries(env));
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  return exitCode;
}
