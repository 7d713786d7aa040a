import { signal } from "@preact/signals";
import { describeRefusal, describeSkipped } from "../embed/messages";
import {
  createScenario,
  exampleOf,
  fileName,
  isUnlisted,
  joinPath,
  rootOf,
  UNREAD,
  withFile,
  withFileOpen,
  type Files,
} from "../model";
import { exportedScenario, importFolder, isBundlePart, Origin, Refusal, withoutWrapper, type Imported } from "../share";
import type { Playground } from "../views";
import { messages } from "./messages";
import type { Picked } from "./picked";

/** Files that could as well join the open project as start a new one. */
export const undecided = signal<{ readonly paths: readonly string[]; add(): void; open(): void } | undefined>(
  undefined,
);

/** Opens what was dropped or chosen, and says what was left out. */
export async function openPicked(playground: Playground, picking: Promise<Picked>): Promise<void> {
  try {
    const { folder, isLoose } = await picking;
    const origin = new Origin(await withoutWrapper(folder));
    const imported = await importFolder(origin.top);
    const paths = [...imported.files.keys()];
    if (paths.length === 0) throw new Refusal("nothingToOpen");
    // A file that the user picked by itself is wanted, whatever its name or size.
    const files = await origin.supply(imported.files, isLoose ? paths : paths.filter(isBundlePart));
    const skipped = imported.skipped.filter(({ path }) => (files.get(path) ?? UNREAD) === UNREAD);
    const add = () => addFiles(playground, { files, skipped }, isLoose ? "." : origin.top.name);
    const open = () => openProject(playground, { files, skipped }, origin);
    const way = wayFor(playground, paths, isLoose);
    if (way === "ask") undecided.value = { paths, add, open };
    else (way === "add" ? add : open)();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    playground.notify({ kind: "error", text: describeRefusal(error, playground.language.peek()) });
  }
}

function wayFor({ store }: Playground, paths: readonly string[], isLoose: boolean): "add" | "open" | "ask" {
  const scenario = store.scenario.peek();
  if (!paths.some((path) => /\.tf(\.json)?$/.test(path))) return "add";
  if (!isLoose) return "open";
  if (paths.length === 1 && !scenario.files.has(joinPath(rootOf(scenario), paths[0] ?? ""))) return "add";
  return exampleOf(scenario) && scenario === store.start.peek() ? "open" : "ask";
}

function openProject(playground: Playground, { files, skipped }: Imported, origin: Origin): void {
  const name = origin.top.name || undefined;
  playground.load(exportedScenario(files) ?? createScenario({ files, name, opened: new Set(files.keys()) }), origin);
  report(playground, "opened", { files, skipped });
}

/** One step of Undo. The files go into the root module's folder, or where one of that name was left unread. */
function addFiles(playground: Playground, { files, skipped }: Imported, folder: string): void {
  playground.store.change((scenario) => {
    const opened = new Set(scenario.opened);
    for (const [given, content] of files) {
      const beside = joinPath(rootOf(scenario), joinPath(folder, given));
      const path = scenario.files.has(beside) ? beside : (unreadNamed(scenario.files, given) ?? beside);
      scenario = withFile(scenario, path, content);
      if (files.size === 1) scenario = withFileOpen(scenario, path);
      opened.add(path);
    }
    return { ...scenario, opened };
  });
  report(playground, "added", { files, skipped });
}

function unreadNamed(files: Files, name: string): string | undefined {
  const paths = [...files].filter(
    ([path, content]) => content === UNREAD && !isUnlisted(path) && fileName(path) === name,
  );
  return paths.length === 1 ? paths[0]?.[0] : undefined;
}

function report(playground: Playground, what: "opened" | "added", { files, skipped }: Imported): void {
  const language = playground.language.peek();
  const t = messages.in(language);
  const count = [...files.values()].filter((content) => content !== UNREAD).length;
  const sentences = [
    t(what, { count }),
    ...describeSkipped(skipped, language),
    ...(skipped.length > 0 ? [t("readLater")] : []),
  ];
  const needsCare = skipped.some(({ problem }) => problem === "name" || problem === "unreadable");
  playground.notify({
    kind: needsCare ? "warning" : skipped.length > 0 ? "info" : "success",
    text: sentences.join(" "),
  });
}
