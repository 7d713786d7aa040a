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
  describingState,
  isTerraformFile,
  NO_OPTIONS,
  textOf,
  type Files,
  type RunOptions,
} from "../model";
import {
  exportedScenario,
  importFolder,
  isBundlePart,
  isState,
  Origin,
  Refusal,
  withoutWrapper,
  type Imported,
} from "../share";
import type { Playground } from "../views";
import { messages } from "./messages";
import type { Picked } from "./picked";
import { stateRequest } from "./project/StateDialog";

/** How a state and the output of `terraform show -json` begin, whatever their file is called. */
const STATE_START = /^\s*\{\s*"(format_)?version":[^}]*"terraform_version"/;

export interface Question {
  readonly paths: readonly string[];
  /** Given for loose files, which could as well join the open project as start a new one. */
  readonly add?: () => void;
  /** Given for a folder, while modules are absent. */
  readonly modules?: readonly { readonly source: string; readonly use: () => void }[];
  readonly open: () => void;
}

export const undecided = signal<Question | undefined>(undefined);

async function reporting(playground: Playground, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    playground.notify({ kind: "error", text: describeRefusal(error, playground.language.peek()) });
  }
}

/** Opens what was dropped or chosen, and says what was left out. */
export function openPicked(playground: Playground, picking: Promise<Picked>): Promise<void> {
  return reporting(playground, async () => {
    const { folder, isLoose } = await picking;
    const origin = new Origin(await withoutWrapper(folder));
    const imported = await importFolder(origin.top);
    const paths = [...imported.files.keys()];
    const [first] = paths;
    if (first === undefined) throw new Refusal("nothingToOpen");
    // A file that the user picked by itself is wanted, whatever its name or size.
    const wanted = isLoose ? paths.filter((path) => paths.length === 1 || !isState(path)) : paths.filter(isBundlePart);
    const files = await origin.supply(imported.files, wanted);
    const only = paths.length === 1 ? files.get(first) : undefined;
    if (only !== undefined && (isState(first) || STATE_START.test(textOf(only).slice(0, 200)))) {
      return void (stateRequest.value = { dropped: { name: first, read: () => Promise.resolve(only) } });
    }
    const skipped = imported.skipped.filter(({ path }) => (files.get(path) ?? UNREAD) === UNREAD);
    const add = () => addFiles(playground, { files, skipped }, isLoose ? "." : origin.top.name);
    const open = () => void openProject(playground, { files, skipped }, origin);
    const way = wayFor(playground, paths, isLoose);
    const absent = isLoose || way === "add" ? [] : (playground.result.peek()?.absentModules ?? []);
    const modules = absent.map(({ source, folder }) => ({
      source,
      use: () => void addModule(playground, picking, folder),
    }));
    if (way === "ask") undecided.value = { paths, add, open };
    else if (modules.length > 0 && origin.top.name !== playground.store.scenario.peek().name)
      undecided.value = { paths, modules, open };
    else (way === "add" ? add : open)();
  });
}

/** Puts a module's files where the engine looks for its source. */
export function addModule(playground: Playground, picking: Promise<Picked>, folder: string): Promise<void> {
  return reporting(playground, async () => {
    const imported = await importFolder(await withoutWrapper((await picking).folder));
    if (![...imported.files.keys()].some(isTerraformFile)) throw new Refusal("nothingToOpen");
    const files = new Map([...imported.files].map(([path, content]) => [joinPath(folder, path), content]));
    playground.store.change((scenario) =>
      describingState(scenario, {
        ...scenario,
        files: new Map([...scenario.files, ...files]),
        opened: new Set([...(scenario.opened ?? []), ...files.keys()]),
      }),
    );
    report(playground, "added", imported);
  });
}

function wayFor({ store }: Playground, paths: readonly string[], isLoose: boolean): "add" | "open" | "ask" {
  const scenario = store.scenario.peek();
  if (!paths.some((path) => /\.tf(\.json)?$/.test(path))) return "add";
  if (!isLoose) return "open";
  if (paths.length === 1 && !scenario.files.has(joinPath(rootOf(scenario), paths[0] ?? ""))) return "add";
  return exampleOf(scenario) && scenario === store.start.peek() ? "open" : "ask";
}

async function openProject(playground: Playground, { files, skipped }: Imported, origin: Origin): Promise<void> {
  const scenario =
    exportedScenario(files) ??
    createScenario({
      files,
      name: origin.top.name || undefined,
      opened: new Set(files.keys()),
      options: await likeliestRoot(playground, files),
    });
  playground.load(scenario, origin);
  report(playground, "opened", { files, skipped });
}

/** With the engine stopped, the project opens at its top. */
async function likeliestRoot({ engine }: Playground, files: Files): Promise<RunOptions> {
  const code = new Map([...files].map(([path, content]) => [path, isTerraformFile(path) ? content : UNREAD] as const));
  const [chdir = "."] = engine.paused.peek()
    ? []
    : await engine.ask("rootsOf", { files: code, options: NO_OPTIONS }).catch(() => []);
  return chdir === "." ? NO_OPTIONS : { ...NO_OPTIONS, chdir };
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
