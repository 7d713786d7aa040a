import type { Completed, Printed, Restrictions, TerminalReply } from "#engine";
import { signal } from "@preact/signals";
import type { Playground } from "..";
import { EngineError } from "../../engine";
import { withFile, withoutPath, type Scenario } from "../../model";

const FIRST_PROMPT = "$ ";
const MOST_ENTRIES = 200;
const MOST_LINES = 4000;
const MOST_HISTORY = 200;

export interface Entry {
  readonly id: number;
  readonly prompt: string;
  readonly line: string;
  readonly printed: readonly Printed[];
  readonly exitCode?: number;
  /** The engine stopped before it answered. */
  readonly lost?: boolean;
}

/** One playground's scrollback and history. It outlives the tab; the shell itself is in the engine. */
export class Terminal {
  readonly entries = signal<readonly Entry[]>([]);
  readonly prompt = signal(FIRST_PROMPT);
  /** Whether the next line goes to a command that is still running. */
  readonly waiting = signal(false);
  /** Whether that line is a secret, which is neither shown nor kept. */
  readonly hidesInput = signal(false);
  readonly draft = signal("");
  readonly #playground: Playground;
  #history: readonly string[] = [];
  /** While going through the history: where, and what was being typed before. */
  #recalled: { position: number; typed: string } | undefined;
  #queue = Promise.resolve();
  #lastId = 0;

  constructor(playground: Playground) {
    this.#playground = playground;
    playground.onDispose(
      playground.store.start.subscribe(() => {
        this.entries.value = [];
        this.#showPrompt(FIRST_PROMPT, false);
      }),
    );
  }

  /** Runs the draft, a line at a time. */
  submit(): void {
    const text = this.#takeDraft();
    if (text.trim() !== "" && !this.hidesInput.peek())
      this.#history = [...this.#history.filter((old) => old !== text), text].slice(-MOST_HISTORY);
    for (const line of text.replace(/\n$/, "").split("\n")) this.#enqueue(line, line);
  }

  /** Ctrl+C. */
  interrupt(): void {
    this.#enqueue(undefined, `${this.#takeDraft()}^C`);
  }

  recall(step: -1 | 1): void {
    const { position, typed } = this.#recalled ?? { position: this.#history.length, typed: this.draft.peek() };
    const next = Math.min(Math.max(position + step, 0), this.#history.length);
    this.#recalled = next === this.#history.length ? undefined : { position: next, typed };
    this.draft.value = this.#history[next] ?? typed;
  }

  async complete(typed: string): Promise<Completed | undefined> {
    await this.#queue;
    return this.#playground.engine.ask("completeCommand", typed, this.#restrictions()).catch(unlessStopped);
  }

  #takeDraft(): string {
    const text = this.draft.peek();
    this.draft.value = "";
    this.#recalled = undefined;
    return text;
  }

  #enqueue(line: string | undefined, echo: string): void {
    this.#queue = this.#queue.then(() => this.#run(line, echo));
  }

  async #run(line: string | undefined, echo: string): Promise<void> {
    const { engine, store } = this.#playground;
    const typed = { id: ++this.#lastId, prompt: this.prompt.peek(), line: this.hidesInput.peek() ? "" : echo };
    const reply = await engine.ask("enter", line, this.#restrictions()).catch(unlessStopped);
    if (reply) store.change((scenario) => changed(withEdits(scenario, reply), reply));
    const entry = { ...typed, printed: reply?.printed ?? [], exitCode: reply?.exitCode, lost: !reply };
    const isBlank = entry.printed.every(
      ({ lines, problems, complaints }) => !(lines[0] ?? problems[0] ?? complaints[0]),
    );
    this.entries.value = reply?.clears ? (isBlank ? [] : [entry]) : newest([...this.entries.peek(), entry]);
    this.#showPrompt(reply?.prompt ?? FIRST_PROMPT, reply?.waiting ?? false, reply?.hidesInput);
  }

  #showPrompt(prompt: string, waiting: boolean, hidesInput = false): void {
    this.hidesInput.value = hidesInput;
    this.prompt.value = prompt;
    this.waiting.value = waiting;
  }

  #restrictions(): Restrictions {
    return { hidden: [...this.#playground.settings.peek().hidden], readOnly: this.#playground.readOnlyPlaces() };
  }
}

/** The page reports a stopped engine by itself. */
function unlessStopped(error: unknown): undefined {
  if (!(error instanceof EngineError)) reportError(error);
  return undefined;
}

function withEdits(scenario: Scenario, { written, removed }: TerminalReply): Scenario {
  const rest = removed.reduce(withoutPath, scenario);
  return [...written].reduce((all, [path, content]) => withFile(all, path, content), rest);
}

function changed(scenario: Scenario, { env, changesBaseline, baseline }: TerminalReply): Scenario {
  const exported = env ? { ...scenario, options: { ...scenario.options, env } } : scenario;
  return changesBaseline ? { ...exported, applied: baseline ?? null } : exported;
}

function newest(entries: readonly Entry[]): readonly Entry[] {
  let lines = 0;
  const tooOld = entries.findLastIndex(({ printed }) => {
    const isFull = lines > MOST_LINES;
    for (const part of printed) lines += part.lines.length;
    return isFull;
  });
  return entries.slice(tooOld + 1).slice(-MOST_ENTRIES);
}

const terminals = new WeakMap<Playground, Terminal>();

export function terminalOf(playground: Playground): Terminal {
  const terminal = terminals.get(playground) ?? new Terminal(playground);
  terminals.set(playground, terminal);
  return terminal;
}
