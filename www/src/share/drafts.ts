// Drafts in local storage, one key each, so that tabs never write over one another. See docs/reference/links.md.

import type { Scenario } from "../model";
import { fromWire, toWire } from "./wire";

const DRAFT = "planground.draft.v1.";
const SUSPECT = "planground.suspect.";

export interface Draft {
  readonly id: string;
  /** Where the work began. Going there again resumes its latest draft. */
  readonly place: string;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  readonly scenario: Scenario;
  /** What Reset returns to. */
  readonly start: Scenario;
}

export type StorageTrouble = "full" | "blocked";

/** Local storage that never throws. What it can't keep stays in memory, for as long as the page is open. */
export class Shelf {
  readonly #unsaved = new Map<string, string>();

  /** `storage` is a function, since merely naming `localStorage` throws where it is blocked. */
  constructor(private readonly storage: () => Storage = () => localStorage) {}

  get(key: string): string | undefined {
    return this.#unsaved.get(key) ?? this.#attempt((storage) => storage.getItem(key)) ?? undefined;
  }

  set(key: string, value: string): StorageTrouble | undefined {
    try {
      this.storage().setItem(key, value);
      this.#unsaved.delete(key);
      return undefined;
    } catch (error) {
      this.#unsaved.set(key, value);
      return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
    }
  }

  remove(key: string): void {
    this.#unsaved.delete(key);
    this.#attempt((storage) => storage.removeItem(key));
  }

  keys(): string[] {
    const stored = this.#attempt((storage) => Array.from({ length: storage.length }, (_, at) => storage.key(at) ?? ""));
    return [...new Set([...(stored ?? []), ...this.#unsaved.keys()])];
  }

  #attempt<T>(use: (storage: Storage) => T): T | undefined {
    try {
      return use(this.storage());
    } catch {
      return undefined;
    }
  }
}

export class Drafts {
  /** Each draft's text as this tab last read or wrote it. Any other text is another tab's work. */
  readonly #seen = new Map<string, string>();

  constructor(private readonly shelf: Shelf) {}

  /** Newest first. Those that can't be read are left alone. */
  list(): Draft[] {
    const keys = this.shelf.keys().filter((key) => key.startsWith(DRAFT));
    return keys.flatMap((key) => this.#read(key.slice(DRAFT.length)) ?? []).sort((a, b) => b.savedAt - a.savedAt);
  }

  /** Reads a draft in order to go on with it. */
  open(id: string): Draft | undefined {
    this.#seen.set(id, this.shelf.get(DRAFT + id) ?? "");
    return this.#read(id);
  }

  isTakenOver(id: string): boolean {
    const stored = this.shelf.get(DRAFT + id);
    return stored !== undefined && stored !== this.#seen.get(id);
  }

  /** Saves under a new id if there is none yet, or if another tab has written under this one. */
  save(draft: Omit<Draft, "id">, previous?: string): { id: string; trouble?: StorageTrouble } {
    const id = previous === undefined || this.isTakenOver(previous) ? newId() : previous;
    const text = JSON.stringify({ ...draft, scenario: toWire(draft.scenario), start: toWire(draft.start) });
    this.#seen.set(id, text);
    return { id, trouble: this.shelf.set(DRAFT + id, text) };
  }

  remove(id: string): void {
    this.shelf.remove(DRAFT + id);
    this.setSuspect(id, false);
  }

  /** A suspect draft stopped the engine, or the whole tab, when it last ran. */
  isSuspect(id: string): boolean {
    return this.shelf.get(SUSPECT + id) !== undefined;
  }

  setSuspect(id: string, suspect: boolean): void {
    if (suspect) this.shelf.set(SUSPECT + id, "1");
    else this.shelf.remove(SUSPECT + id);
  }

  #read(id: string): Draft | undefined {
    try {
      const { place, savedAt, scenario, start } = JSON.parse(this.shelf.get(DRAFT + id) ?? "") as Record<
        string,
        unknown
      >;
      const time = new Date(Number(savedAt)).getTime() || 0;
      return { id, place: String(place), savedAt: time, scenario: fromWire(scenario), start: fromWire(start) };
    } catch {
      return undefined;
    }
  }
}

function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join("");
}
