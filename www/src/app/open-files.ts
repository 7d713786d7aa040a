import { describeRefusal, describeSkipped } from "../embed/messages";
import { importFolder, importedScenario, Origin, Refusal, withoutWrapper } from "../share";
import { withFile, withFileOpen } from "../model";
import type { Playground } from "../views";
import { messages } from "./messages";
import type { Picked } from "./picked";

/** Opens what was dropped or chosen, and says what was left out. */
export async function openPicked(playground: Playground, picking: Promise<Picked>): Promise<void> {
  const language = playground.language.peek();
  try {
    const top = await withoutWrapper((await picking).folder);
    const { files, skipped } = await importFolder(top);
    if (files.size === 0) throw new Refusal("nothingToOpen");
    if ([...files.keys()].some((path) => /\.tf(\.json)?$/.test(path)))
      playground.load(importedScenario(files), new Origin(top));
    else
      playground.store.change((scenario) =>
        [...files].reduce((joined, [path, text]) => withFileOpen(withFile(joined, path, text), path), scenario),
      );
    const sentences = [messages.in(language)("opened", { count: files.size }), ...describeSkipped(skipped, language)];
    playground.notify({ kind: skipped.length === 0 ? "success" : "warning", text: sentences.join(" ") });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    playground.notify({ kind: "error", text: describeRefusal(error, language) });
  }
}
