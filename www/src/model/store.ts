import { batch, computed, signal, type ReadonlySignal } from "@preact/signals";
import { withFileOpen } from "./files";
import type { Scenario } from "./scenario";

const HISTORY_LIMIT = 200;
/** Typing that pauses for longer starts a new step of Undo. */
const MERGE_MILLISECONDS = 1500;

/** One playground's scenario and its history. Read `scenario.value`, or subscribe to it. */
export class Store {
  readonly #current;
  readonly #start;
  readonly #past = signal<readonly Scenario[]>([]);
  readonly #future = signal<readonly Scenario[]>([]);
  readonly #revision = signal(0);
  #lastChange: { merge: string; time: number } | undefined;

  readonly scenario: ReadonlySignal<Scenario>;
  /** What Reset returns to: the scenario that was last loaded. */
  readonly start: ReadonlySignal<Scenario>;
  /** Goes up with each edit, Undo, Redo and load. */
  readonly revision: ReadonlySignal<number> = this.#revision;
  readonly canUndo = computed(() => this.#past.value.length > 0);
  readonly canRedo = computed(() => this.#future.value.length > 0);

  // These notify only when their own part changes.
  readonly files = computed(() => this.scenario.value.files);
  readonly options = computed(() => this.scenario.value.options);
  readonly applied = computed(() => this.scenario.value.applied);
  readonly tab = computed(() => this.scenario.value.tab);

  constructor(scenario: Scenario) {
    this.scenario = this.#current = signal(scenario);
    this.start = this.#start = signal(scenario);
  }

  /** One step of Undo. Changes that follow each other closely with the same `merge` key make one step. */
  change(update: (scenario: Scenario) => Scenario, merge?: string): void {
    const before = this.#current.peek();
    const after = update(before);
    if (after === before) return;
    const time = Date.now();
    const last = this.#lastChange;
    const merges = last !== undefined && last.merge === merge && time - last.time < MERGE_MILLISECONDS;
    this.#lastChange = merge === undefined ? undefined : { merge, time };
    batch(() => {
      if (!merges) this.#past.value = [...this.#past.peek().slice(1 - HISTORY_LIMIT), before];
      if (this.canRedo.peek()) this.#future.value = [];
      this.#current.value = after;
      this.#revision.value = this.#revision.peek() + 1;
    });
  }

  showTab(tab: string): void {
    if (tab !== this.tab.peek()) this.#current.value = { ...this.#current.peek(), tab };
  }

  showFile(path: string): void {
    this.#current.value = withFileOpen(this.#current.peek(), path);
  }

  /** A change that is no step of Undo, such as reading a file that the run turned out to need. */
  amend(update: (scenario: Scenario) => Scenario): void {
    this.#current.value = update(this.#current.peek());
  }

  /** Opens another scenario, with an empty history. A draft passes the `start` that it grew from. */
  load(scenario: Scenario, start = scenario): void {
    this.#lastChange = undefined;
    batch(() => {
      this.#past.value = [];
      this.#future.value = [];
      this.#start.value = start;
      this.#current.value = scenario;
      this.#revision.value = this.#revision.peek() + 1;
    });
  }

  /** Can be undone. */
  reset(): void {
    this.change(() => this.#start.peek());
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: { value: readonly Scenario[] }, to: { value: readonly Scenario[] }): void {
    const target = from.value.at(-1);
    if (!target) return;
    const current = this.#current.peek();
    this.#lastChange = undefined;
    batch(() => {
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, current];
      this.#current.value = { ...target, tab: current.tab };
      this.#revision.value = this.#revision.peek() + 1;
    });
  }
}
