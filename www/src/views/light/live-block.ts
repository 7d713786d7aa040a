import type { BlockPart, CodeBlock, OpenedBlock } from "#engine";
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { smallestChange } from "../../editor/offsets";
import type { Engine } from "../../engine";
import {
  createScenario,
  sameContent,
  sameProject,
  Store,
  textOf,
  withFile,
  type Files,
  type Scenario,
} from "../../model";
import { fromWire, toWire, type SafeStorage } from "../../share";

/** Among the reader's edits, these names are for the block's own text, and for what was supplied before an edit. */
const TEXT = "<block>";
const SUPPLIED = "<supplied>";

export interface Memory {
  readonly storage: SafeStorage;
  readonly key: string;
}

/** A code block that is being edited. The engine makes a project of it, and changes to that project come back here. */
export class LiveBlock {
  /** What the reader has written, with its history. */
  readonly edits: Store;
  /** The project that is planned. */
  readonly store = new Store(createScenario({}));
  readonly text = computed(() => textOf(this.edits.files.value.get(TEXT)));
  readonly opened = signal<OpenedBlock | undefined>(undefined);
  /** The reader's choice of whether the plan starts from the earlier block. */
  readonly follows = signal<boolean | undefined>(undefined);
  readonly isEdited = computed(() => !sameProject(this.edits.scenario.value, this.edits.start.value));
  /** The project's files as the engine last gave them. */
  #given: Files = this.store.files.peek();
  /** What the baseline was made for. It stays while the reader edits, so that the plan shows the edit. */
  #baselineFor: string | undefined;

  constructor(
    readonly original: CodeBlock,
    private readonly earlier: () => readonly CodeBlock[],
    private readonly memory?: Memory,
  ) {
    const start = createScenario({ files: new Map([[TEXT, original.text]]) });
    this.edits = new Store(start);
    this.edits.load(this.#remembered() ?? start, start);
  }

  write(text: string): void {
    this.edits.change((scenario) => withFile(scenario, TEXT, text), TEXT);
  }

  reset(): void {
    this.#baselineFor = undefined;
    batch(() => {
      this.follows.value = undefined;
      this.edits.change(() => ({ ...this.edits.start.peek(), files: new Map(this.edits.start.peek().files) }));
    });
  }

  /** Where a place in a file of the project is in the block's text, if it is. */
  offsetOf(path: string, offset: number): number | undefined {
    const part = this.opened.peek()?.parts.find((part) => part.path === path);
    return part && inBlock(part, offset);
  }

  /** Keeps the project in step with the text. Gives the function that stops it. */
  follow(engine: Engine): () => void {
    let [isAsking, isStale] = [false, false];
    const refresh = async () => {
      isStale = true;
      if (isAsking) return;
      isAsking = true;
      while (isStale) {
        isStale = false;
        if (engine.failure.peek()) engine.retry();
        // The page reports a stopped engine by itself.
        const answer = await this.#ask(engine).catch(() => undefined);
        if (answer && !isStale) this.#show(...answer);
      }
      isAsking = false;
    };
    const stops = [
      effect(() => {
        void [this.edits.files.value, this.follows.value, this.earlier()];
        untracked(() => void refresh());
      }),
      this.store.files.subscribe((files) => files !== this.#given && this.#takeBack(files)),
      this.edits.files.subscribe(() => this.#remember()),
    ];
    return () => stops.forEach((stop) => stop());
  }

  async #ask(engine: Engine): Promise<[OpenedBlock, string, OpenedBlock | undefined]> {
    const [earlier, follows, files] = [this.earlier(), this.follows.peek(), this.edits.files.peek()];
    const edits = new Map([...files].filter(([path]) => path !== TEXT && path !== SUPPLIED));
    const supplied = JSON.parse(textOf(files.get(SUPPLIED)) || "[]") as string[];
    const opened = await engine.ask("openBlock", {
      blocks: [...earlier, { ...this.original, text: this.text.peek() }],
      edits,
      supplied,
      follows,
    });
    const key = JSON.stringify(opened.follows && earlier);
    if (key === this.#baselineFor && !opened.exchanges) return [opened, key, undefined];
    if (opened.follows || opened.exchanges || !this.isEdited.peek()) return [opened, key, opened];
    return [
      opened,
      key,
      await engine.ask("openBlock", { blocks: [...earlier, this.original], edits: new Map(), supplied: [], follows }),
    ];
  }

  /** `start` is given if the baseline changes, and has the new one. */
  #show(opened: OpenedBlock, key: string, start: OpenedBlock | undefined): void {
    const commands = opened.exchanges?.map(({ line }) => line);
    const open = opened.parts.map(({ path }) => path);
    this.#given = opened.project.files;
    this.#baselineFor = key;
    batch(() => {
      this.opened.value = opened;
      this.store.amend((scenario) => ({
        ...scenario,
        ...opened.project,
        ...(start && { applied: start.baseline ?? null }),
        ...(commands ? { commands, tab: "terminal" } : { open }),
      }));
    });
  }

  /** A chip, a fix or an editor has changed the project. */
  #takeBack(files: Files): void {
    const [opened, before] = [this.opened.peek(), this.#given];
    this.#given = files;
    const changed = [...files].filter(([path, content]) => !sameContent(before.get(path), content));
    const partAt = (path: string) => opened?.parts.find((part) => part.path === path);
    changed.sort(([a], [b]) => (partAt(b)?.start ?? 0) - (partAt(a)?.start ?? 0));
    const takeOne = (scenario: Scenario, [path, content]: (typeof changed)[number]) => {
      const part = partAt(path);
      if (!part) return withFile(withFile(scenario, path, content), SUPPLIED, JSON.stringify(opened?.supplied ?? []));
      return withFile(
        scenario,
        TEXT,
        withChange(textOf(scenario.files.get(TEXT)), part, textOf(before.get(path)), textOf(content)),
      );
    };
    this.edits.change((scenario) => changed.reduce(takeOne, scenario));
  }

  #remember(): void {
    if (!this.memory) return;
    const { storage, key } = this.memory;
    if (this.isEdited.peek()) storage.set(key, JSON.stringify(toWire(this.edits.scenario.peek())));
    else storage.remove(key);
  }

  #remembered(): Scenario | undefined {
    try {
      return fromWire(JSON.parse(this.memory?.storage.get(this.memory.key) ?? ""));
    } catch {
      return undefined;
    }
  }
}

function inBlock({ start, additions }: BlockPart, offset: number): number {
  return additions.reduce(
    (place, [from, length]) => place - Math.min(Math.max(offset - from, 0), length),
    start + offset,
  );
}

/** The block's text with a change that was made to one of its parts. What was added around it stays out. */
function withChange(text: string, part: BlockPart, before: string, after: string): string {
  const { from, to, insert } = smallestChange(before, after);
  const inside = part.additions.filter(([start, length]) => from <= start && start + length <= to);
  const own = inside.reduce((rest, [start, length]) => rest.replace(before.slice(start, start + length), ""), insert);
  return text.slice(0, inBlock(part, from)) + own + text.slice(inBlock(part, to));
}
