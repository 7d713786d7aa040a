import { describeRefusal, describeSkipped } from "../embed/messages";
import { withFile, withFileOpen, type Files, type Store } from "../model";
import { importedScenario, readEntries, Refusal, withoutWrapper, type Entry } from "../share";
import type { Playground } from "../views";
import { messages } from "./messages";

const SKIPS_NAMED = 8;

/** Opens what was dropped or chosen, and says what was left out. */
export async function openEntries(playground: Playground, listing: Promise<Entry[]>): Promise<void> {
  const language = playground.language.peek();
  const t = messages.in(language);
  try {
    const { files, skipped } = await readEntries(withoutWrapper(await listing));
    if (files.size > 0) take(playground.store, files);
    // A file that Terraform would have read matters more than a picture.
    const harmless = ({ problem }: (typeof skipped)[number]) => Number(problem === "binary");
    const named = skipped.toSorted((a, b) => harmless(a) - harmless(b)).slice(0, SKIPS_NAMED);
    const sentences = [
      files.size > 0 ? t("opened", { count: files.size }) : describeRefusal(new Refusal("nothingToOpen"), language),
      ...named.map((skip) => describeSkipped(skip, language)),
      ...(skipped.length > named.length ? [t("moreSkipped", { count: skipped.length - named.length })] : []),
    ];
    playground.notify({
      kind: files.size > 0 && skipped.length === 0 ? "success" : "warning",
      text: sentences.join(" "),
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    playground.notify({ kind: "error", text: describeRefusal(error, language) });
  }
}

/** With a configuration, the files are a new draft. Without, they join the open one, as a step that can be undone. */
function take(store: Store, files: Files): void {
  if ([...files.keys()].some((path) => /\.tf(\.json)?$/.test(path))) return store.load(importedScenario(files));
  store.change((scenario) =>
    [...files].reduce((joined, [path, text]) => withFileOpen(withFile(joined, path, text), path), scenario),
  );
}
