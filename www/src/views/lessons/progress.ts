import { signal } from "@preact/signals";
import type { SafeStorage } from "../../share";

const KEY = "planground.lesson.";

/** What a learner has done. Each fact has a key of its own, so that tabs never write over one another. */
export class Progress {
  readonly #changes = signal(0);

  constructor(private readonly storage: Pick<SafeStorage, "get" | "set"> | Map<string, string>) {}

  /** Call it when another tab has written to the storage. */
  refresh(): void {
    this.#changes.value = this.#changes.peek() + 1;
  }

  isSolved(name: string): boolean {
    return this.#get(`${name}.solved`) !== undefined;
  }

  solve(name: string): void {
    this.#set(`${name}.solved`, "1");
  }

  /** The choice that was made, from 0; -1 if the question was skipped. */
  prediction(name: string): number | undefined {
    const choice = this.#get(`${name}.prediction`);
    return choice ? Number(choice) : undefined;
  }

  predict(name: string, choice: number): void {
    this.#set(`${name}.prediction`, String(choice));
  }

  forgetPrediction(name: string): void {
    this.#set(`${name}.prediction`, "");
  }

  #get(key: string): string | undefined {
    void this.#changes.value;
    return this.storage.get(KEY + key);
  }

  #set(key: string, value: string): void {
    this.storage.set(KEY + key, value);
    this.refresh();
  }
}
