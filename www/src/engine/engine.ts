import { batch, effect, signal, untracked } from "@preact/signals";
import type { Baseline, Project, Scenario, Store } from "../model";
import type { Answer, Arguments, Batch, Failure, Query, QueryName } from "./protocol";
import { closeSession, join, leave, wake, type Client } from "./scheduler";
import type { Thread } from "./thread";

/** Background queries wait until typing has paused for this long. */
const QUIET_MILLISECONDS = 250;

interface Call extends Query {
  readonly background: boolean;
  readonly answered: (value: unknown, project: Project) => void;
  readonly failed: (failure: Failure) => void;
}

export interface WatchOptions {
  /** For slow queries: they wait for a pause in typing, and never delay the plan's paint. */
  readonly background?: boolean;
}

export class EngineError extends Error {
  constructor(readonly failure: Failure) {
    super(`The engine stopped: ${failure}`);
  }
}

let lastSession = 0;

/** One playground's session in the worker. It follows the store, and every query sees the newest edit. */
export class Engine {
  /** Why the current project has no plan. The next edit tries again. */
  readonly failure = signal<Failure | undefined>(undefined);
  /** The last failure of a single query, which left the plan standing. */
  readonly queryFailure = signal<{ readonly failure: Failure } | undefined>(undefined);
  /** Nothing runs while this is set. */
  readonly paused = signal(false);
  /** Whether the newest edit is still being planned. */
  readonly busy = signal(true);

  readonly #store: Store;
  readonly #watches = new Set<Call>();
  readonly #waiting = new Set<Call>();
  readonly #stop: (() => void)[];
  readonly #client: Client = {
    hasWork: (urgentOnly) => this.#due(urgentOnly).length > 0,
    work: (thread, closed) => this.#work(thread, closed),
    fail: (failure) => this.#fail(failure),
  };
  #session = ++lastSession;
  #project!: Project;
  #sent: { thread: Thread; session: number; project: Project; baseline: Baseline | null } | undefined;
  #quietTimer: number | undefined;
  #edits: Promise<unknown> = Promise.resolve();

  constructor(store: Store, paused = false) {
    this.#store = store;
    this.paused.value = paused;
    join(this.#client);
    this.#stop = [
      // A newly loaded scenario must not inherit the last good plan of another.
      store.start.subscribe(() => {
        closeSession(this.#session);
        this.#session = ++lastSession;
        this.retry();
      }),
      effect(() => {
        this.#project = { files: store.files.value, options: store.options.value };
        void store.applied.value;
        void this.paused.value;
        untracked(() => this.retry());
      }),
    ];
  }

  /** Answers now, and again after each edit. Answers to one edit arrive together, so they paint together. */
  watch<Name extends QueryName>(
    name: Name,
    args: Arguments<Name>,
    answered: (answer: Answer<Name>, project: Project) => void,
    { background = false }: WatchOptions = {},
  ): () => void {
    const call: Call = {
      name,
      args,
      background,
      answered: (value, project) => this.#watches.has(call) && answered(value as Answer<Name>, project),
      failed: () => {},
    };
    this.#watches.add(call);
    this.#enqueue(call);
    return () => {
      this.#watches.delete(call);
      this.#waiting.delete(call);
    };
  }

  /** Asks once. Rejects with an `EngineError` if the engine stops, which the page reports by itself. */
  ask<Name extends QueryName>(name: Name, ...args: Arguments<Name>): Promise<Answer<Name>> {
    return new Promise((resolve, reject) => {
      const answered = (value: unknown) => resolve(value as Answer<Name>);
      const failed = (failure: Failure) => reject(new EngineError(failure));
      this.paused.value = false;
      const failure = this.failure.peek();
      if (failure) failed(failure);
      else this.#enqueue({ name, args, background: false, answered, failed });
    });
  }

  /**
   * Turns an answer into one step of Undo. Edits run in order, and an answer about text that has since changed
   * is asked for again, so nothing typed meanwhile is lost. Gives nothing if the engine stopped.
   */
  edit<Name extends QueryName>(
    name: Name,
    args: Arguments<Name> | (() => Arguments<Name>),
    update: (scenario: Scenario, answer: Answer<Name>) => Scenario,
  ): Promise<Answer<Name> | undefined> {
    const attempt = async (): Promise<Answer<Name>> => {
      const project = this.#project;
      const answer = await this.ask(name, ...(typeof args === "function" ? args() : args));
      if (project !== this.#project) return attempt();
      this.#store.change((scenario) => update(scenario, answer));
      return answer;
    };
    const done = this.#edits.then(attempt).catch((error: unknown) => {
      if (!(error instanceof EngineError)) reportError(error);
      return undefined;
    });
    this.#edits = done;
    return done;
  }

  /** Plans again, and answers every watch again. */
  retry(): void {
    this.failure.value = undefined;
    this.busy.value = true;
    clearTimeout(this.#quietTimer);
    this.#quietTimer = window.setTimeout(() => {
      this.#quietTimer = undefined;
      wake();
    }, QUIET_MILLISECONDS);
    for (const call of this.#watches) this.#enqueue(call);
  }

  dispose(): void {
    for (const stop of this.#stop) stop();
    clearTimeout(this.#quietTimer);
    this.#watches.clear();
    leave(this.#client);
    closeSession(this.#session);
  }

  #enqueue(call: Call): void {
    this.#waiting.add(call);
    wake();
  }

  /** Every urgent call, or else one background call. */
  #due(urgentOnly: boolean): Call[] {
    if (this.paused.peek() || this.failure.peek()) return [];
    const waiting = [...this.#waiting];
    const urgent = waiting.filter((call) => !call.background);
    return urgent.length > 0 || urgentOnly || this.#quietTimer !== undefined ? urgent : waiting.slice(0, 1);
  }

  async #work(thread: Thread, closed: readonly number[]): Promise<Failure | undefined> {
    const calls = this.#due(false);
    for (const call of calls) this.#waiting.delete(call);
    const [session, project, baseline] = [this.#session, this.#project, this.#store.applied.peek()];
    const sent = this.#sent?.thread === thread && this.#sent.session === session ? this.#sent : undefined;
    this.#sent = { thread, session, project, baseline };
    // The next frame shows the key. A browser that has no request for the one after skips it, and the plan is late.
    if (sent?.project !== project) requestAnimationFrame(() => requestAnimationFrame(() => {}));
    const { values, failure } = await thread.run(
      {
        session,
        closed,
        ...(sent?.project !== project && difference(sent?.project, project)),
        baseline: sent?.baseline === baseline ? undefined : baseline,
        queries: calls.map(({ name, args }) => ({ name, args })),
      },
      textLength([...project.files.values(), baseline?.snapshot?.state, ...calls.flatMap(({ args }) => args)]),
    );
    batch(() => {
      const current = project === this.#project;
      if (current) this.busy.value = false;
      calls.forEach((call, index) => {
        if (index + 1 < values.length) call.answered(values[index + 1], project);
        else if (failure && index + 1 === values.length) {
          this.queryFailure.value = { failure };
          call.failed(failure);
        } else this.#waiting.add(call);
      });
      if (failure && values.length === 0 && current) this.#fail(failure);
    });
    return failure;
  }

  #fail(failure: Failure): void {
    this.failure.value = failure;
    this.busy.value = false;
    for (const call of this.#waiting) call.failed(failure);
    this.#waiting.clear();
  }
}

/** A large project takes long to copy, so only the files that changed are sent. */
function difference(before: Project | undefined, after: Project): Pick<Batch, "project" | "removed"> {
  const files = new Map([...after.files].filter(([path, content]) => before?.files.get(path) !== content));
  const removed = [...(before?.files.keys() ?? [])].filter((path) => !after.files.has(path));
  return { project: { files, options: after.options }, removed };
}

function textLength(parts: readonly unknown[]): number {
  return parts.reduce<number>((sum, part) => sum + (typeof part === "string" ? part.length : 0), 0);
}
