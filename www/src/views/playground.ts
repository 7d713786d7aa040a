import type { Location, Message, Problem, Summary } from "#engine";
import { computed, signal, type ReadonlySignal, type Signal } from "@preact/signals";
import { Engine, type Failure } from "../engine";
import {
  describingState,
  isWithin,
  type Files,
  type Language,
  type Scenario,
  type Settings,
  type Store,
} from "../model";
import { Refusal, type Origin } from "../share";
import { Progress } from "./lessons/progress";
import { awaitsPrediction, type Study } from "./lessons/study";

export interface Announcement {
  readonly kind: "info" | "success" | "warning" | "error";
  /** `backticks` mark code. */
  readonly text: string | Message;
  readonly action?: { readonly label: string; readonly run: () => void };
  /** It is about a condition and not about the last step, so whoever shows it also takes it away. */
  readonly isLasting?: boolean;
}

export interface Revealed {
  readonly location: Location;
  readonly focus: boolean;
}

/** What the parts of one playground share. Components get it from `usePlayground()`. */
export class Playground {
  readonly engine: Engine;
  readonly language: ReadonlySignal<Language>;
  /** The outcome of the latest plan. */
  readonly result = signal<Summary | undefined>(undefined);
  /** The files that `result` is about; typing may have gone on since. */
  readonly plannedFiles = signal<Files | undefined>(undefined);
  readonly hasResult = computed(() => this.result.value !== undefined);
  readonly failure: ReadonlySignal<Failure | undefined>;
  /** What the last Apply reported, until the next change. */
  readonly applyProblems = signal<readonly Problem[]>([]);
  /** The address whose diff and source are pointed at. */
  readonly selected = signal<string | undefined>(undefined);
  readonly revealed = signal<Revealed | undefined>(undefined);
  readonly notices = signal<readonly Announcement[]>([]);
  readonly study = signal<Study | undefined>(undefined);
  /** While a lesson asks for a prediction, nothing shows what the plan says. */
  readonly isVeiled = computed(() => awaitsPrediction(this.study.value, this.progress));
  /** Why a file of the opened folder could not be read. */
  readonly refusal = signal<Refusal | undefined>(undefined);
  /** The folder that each scenario was opened from, for as long as the page stays open. */
  readonly #origins = new WeakMap<Scenario, Origin>();
  readonly #stop: (() => void)[];

  constructor(
    readonly root: ShadowRoot,
    readonly store: Store,
    readonly settings: Signal<Settings>,
    paused = false,
    readonly progress = new Progress(new Map()),
  ) {
    this.engine = new Engine(store, paused);
    this.failure = this.engine.failure;
    this.language = computed(() => settings.value.language);
    this.engine.watch("summary", [], (summary, { files }) => {
      this.plannedFiles.value = files;
      this.result.value = summary;
      if (summary.wanted.length > 0) void this.supply(summary.wanted);
    });
    const forget = () => {
      if (this.applyProblems.peek().length > 0) this.applyProblems.value = [];
      this.selected.value = undefined;
      this.revealed.value = undefined;
      this.refusal.value = undefined;
    };
    this.#stop = [store.files, store.options, store.applied].map((part: ReadonlySignal) => part.subscribe(forget));
    this.#stop.push(
      store.revision.subscribe(() => {
        const notices = this.notices.peek();
        if (notices.some(({ isLasting }) => !isLasting))
          this.notices.value = notices.filter(({ isLasting }) => isLasting);
      }),
    );
  }

  /** Opens a scenario whose unread files are in `origin`. */
  load(scenario: Scenario, origin: Origin): void {
    this.#origins.set(scenario, origin);
    this.store.load(scenario);
  }

  get origin(): Origin | undefined {
    return this.#origins.get(this.store.start.peek());
  }

  /** Reads files that were skipped when the folder was opened. */
  async supply(paths: readonly string[]): Promise<void> {
    const before = this.store.files.peek();
    try {
      const files = (await this.origin?.supply(before, paths)) ?? before;
      if (files === before) return;
      if (before !== this.store.files.peek()) return await this.supply(paths);
      const added = [...files.keys()].filter((path) => !before.has(path));
      this.store.amend((scenario) =>
        describingState(scenario, { ...scenario, files, opened: new Set([...(scenario.opened ?? []), ...added]) }),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refusal.value = error;
    }
  }

  /** The files as they were opened, with those that have been read since. */
  async originalFiles(): Promise<Files> {
    const { files, opened } = this.store.scenario.peek();
    const start = this.store.start.peek().files;
    const read = [...(opened ?? [])].filter((path) => files.get(path) && !start.get(path));
    return (await this.origin?.supply(start, read).catch(() => start)) ?? start;
  }

  isHidden(path: string): boolean {
    return this.settings.value.hidden.some((place) => isWithin(path, place));
  }

  isReadOnly(path: string): boolean {
    return this.readOnlyPlaces().some((place) => isWithin(path, place));
  }

  /** The files and folders that the page's author, or the lesson's, made read-only. */
  readOnlyPlaces(): string[] {
    const { readOnly } = this.settings.value;
    return readOnly === true ? ["."] : [...readOnly, ...(this.study.value?.lesson?.readOnly ?? [])];
  }

  /** Whether an editor can show this place. */
  canReveal({ path }: Location): boolean {
    return this.store.files.peek().has(path) && !this.isHidden(path);
  }

  /** Opens the file and tints the lines. Ask for `focus` only in answer to a click or a key. */
  reveal(location: Location, focus = false): void {
    if (!this.canReveal(location)) return;
    this.store.showFile(location.path);
    this.revealed.value = { location, focus };
  }

  /** Shows an address's diff in the plan, and its block in the editor. */
  select(address: string | undefined): void {
    this.selected.value = address;
    this.revealed.value = undefined;
    if (address === undefined) return;
    this.store.showTab("plan");
    this.engine.ask("locate", address).then(
      ({ source }) => source && this.selected.peek() === address && this.reveal(source),
      () => (this.selected.value = undefined),
    );
  }

  /** Shows a notice until the next edit. Good news also goes away by itself. */
  notify(notice: Announcement): void {
    const kept = this.notices.peek().filter((other) => other.text !== notice.text && !isPassing(other));
    this.notices.value = [...kept.slice(-2), notice];
  }

  dismiss(notice: Announcement): void {
    this.notices.value = this.notices.peek().filter((other) => other !== notice);
  }

  /** Goes back to the start, which in a lesson is its prediction. */
  reset(): void {
    const study = this.study.peek();
    this.store.reset();
    if (study) this.progress.forgetPrediction(study.name);
  }

  /** Makes the editors' content the new baseline. Gives Terraform's closing line if all went well. */
  async apply(): Promise<string | undefined> {
    const applied = await this.engine.edit("apply", [], (scenario, { baseline }) =>
      baseline ? { ...scenario, applied: baseline } : scenario,
    );
    if (!applied) return undefined;
    this.applyProblems.value = applied.diagnostics;
    if (applied.headline === undefined) this.store.showTab("plan");
    return applied.headline;
  }

  onDispose(cleanUp: () => void): void {
    this.#stop.push(cleanUp);
  }

  dispose(): void {
    for (const stop of this.#stop) stop();
    this.engine.dispose();
  }
}

export function isPassing({ kind }: Announcement): boolean {
  return kind === "info" || kind === "success";
}
