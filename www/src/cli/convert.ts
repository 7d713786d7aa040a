import type { Project as Plain } from "planground";
import { isWithin } from "../model";
import { Mistake } from "./mistake";
import { english, openFolder, parseArguments, say } from "./session";

export async function convert(args: string[]): Promise<number> {
  const parsed = parseArguments(args);
  const [folder, address, ...extra] = parsed.positionals;
  if (folder === undefined || extra.length > 0) {
    throw new Mistake(
      "`convert` takes a folder and perhaps an address, as in `planground convert . aws_subnet.public`.",
    );
  }
  const { session, project, place, hasState } = await openFolder(folder, parsed, true);
  if (!hasState)
    say("there is no state in terraform.tfstate, so each index is taken to hold what the files give it now.");

  const offer = address === undefined ? session.conversionOfAll() : session.conversion(address);
  for (const [block, obstacle] of offer.left) say(`${block} is not converted. ${english(obstacle)}`);
  if (offer.obstacle) throw new Mistake(english(offer.obstacle));

  const isInside = [...offer.files.keys()].every((path) => isWithin(path, place.root));
  session.setProject({ ...project, files: new Map([...project.files, ...offer.files]) } as Plain);
  process.stdout.write(session.patch(project as Plain, isInside ? place.root : "."));
  say(`converted ${offer.blocks.join(", ")}, and tried ${offer.trials.length} later edits.`);
  if (offer.keepsNumbers) say("each item keeps its old index in a local value. A new item needs a number there too.");
  if (!isInside) say(`the patch reaches outside the folder, so apply it in ${place.top}.`);
  return 0;
}
