// Drafts in IndexedDB. See docs/reference/links.md.

import { createStore, delMany, getMany, keys, setMany } from "idb-keyval";
import * as v from "valibot";
import type { Scenario } from "../model";
import { CARD, cardOf, digestOf, type Card, type Work } from "./draft-card";
import { troubleOf, type SafeStorage, type StorageTrouble } from "./safe-storage";
import { fromWire, toWire, withoutStates } from "./wire";

export type { Card, Work };

// These keys are in local storage, which is written at once and tells other tabs when it changes.
/** A whole draft: from the first release, or from a page that closed before IndexedDB had answered. */
const SHELVED = "planground.draft.v1.";
const REVISION = "planground.revision.";
const SUSPECT = "planground.suspect.";

const SHELVED_DRAFT = v.object({ place: v.string(), savedAt: v.unknown(), scenario: v.unknown(), start: v.unknown() });

export interface Draft extends Work {
  readonly id: string;
}

export interface Database {
  keys(): Promise<string[]>;
  get(keys: string[]): Promise<unknown[]>;
  set(entries: [string, unknown][]): Promise<void>;
  remove(keys: string[]): Promise<void>;
}

function indexedDatabase(): Database {
  // Where storage is blocked, even opening it throws.
  let store: ReturnType<typeof createStore> | undefined;
  const opened = () => (store ??= createStore("planground", "drafts"));
  return {
    keys: async () => keys<string>(opened()),
    get: async (keys) => getMany(keys, opened()),
    set: async (entries) => setMany(entries, opened()),
    remove: async (keys) => delMany(keys, opened()),
  };
}

const keysOf = (id: string): [card: string, work: string, start: string] => [`card:${id}`, `work:${id}`, `start:${id}`];

export class Drafts {
  /** Each draft as this tab last read or wrote it, with what is never stored, such as an imported state. */
  readonly #held = new Map<string, { draft: Draft; revision: string | undefined }>();
  readonly #storedStarts = new Map<string, Scenario>();
  readonly #unsaved = new Set<string>();
  #cards = new Map<string, Card>();

  constructor(
    private readonly storage: SafeStorage,
    private readonly database = indexedDatabase(),
  ) {}

  /** Newest first. Those that can't be read are left alone. */
  async list(): Promise<Card[]> {
    const stored = await this.#storedCards().catch(() => []);
    const unsaved = [...this.#cards.values()].filter(({ id }) => this.#unsaved.has(id));
    this.#cards = new Map([...stored, ...unsaved].map((card) => [card.id, card]));
    await this.#takeShelved();
    return [...this.#cards.values()].sort((a, b) => b.savedAt - a.savedAt);
  }

  /** The newest draft that grew from this start, as of the last listing. */
  grownFrom(start: Scenario, edited: boolean): Card | undefined {
    const cards = [...this.#cards.values()].filter(
      ({ origin, isEdited }) => isEdited === edited && origin === digestOf(start),
    );
    return cards.sort((a, b) => b.savedAt - a.savedAt)[0];
  }

  /** Reads a draft in order to go on with it. */
  async open(id: string): Promise<Draft | undefined> {
    if (this.#held.has(id) && !this.isTakenOver(id)) return this.#held.get(id)?.draft;
    try {
      const revision = this.storage.get(REVISION + id);
      const [card, work, start] = await this.database.get(keysOf(id));
      const { place, savedAt } = v.parse(CARD, card);
      const draft = { id, place, savedAt, scenario: fromWire(work), start: fromWire(start) };
      this.#held.set(id, { draft, revision });
      this.#storedStarts.set(id, draft.start);
      return draft;
    } catch {
      return undefined;
    }
  }

  /** Whether another tab has written or deleted a draft that this one holds. */
  isTakenOver(id: string): boolean {
    return this.#held.has(id) && this.storage.get(REVISION + id) !== this.#held.get(id)?.revision;
  }

  /** Saves under a new id if there is none yet, or if another tab has taken this one over. */
  save(work: Work, previous?: string): { id: string; saved: Promise<StorageTrouble | undefined> } {
    const id = previous === undefined || this.isTakenOver(previous) ? newId() : previous;
    return { id, saved: this.#write({ ...work, id }, this.#cards.get(previous ?? "")?.name) };
  }

  /** For a page that is closing. Says whether everything is safe. */
  shelveUnsaved(): boolean {
    const troubles = [...this.#unsaved].map((id) => {
      const draft = this.#held.get(id)?.draft;
      return (
        draft &&
        this.storage.set(
          SHELVED + id,
          JSON.stringify({ ...draft, scenario: toWire(withoutStates(draft.scenario)), start: toWire(draft.start) }),
        )
      );
    });
    return troubles.every((trouble) => trouble === undefined);
  }

  async rename(id: string, name: string): Promise<void> {
    const card = this.#cards.get(id);
    if (!card) return;
    this.#cards.set(id, { ...card, name: name || undefined });
    await this.database.set([[keysOf(id)[0], this.#cards.get(id)]]).catch(() => this.#unsaved.add(id));
  }

  /** Gives the function that brings it back. */
  async remove(id: string): Promise<() => Promise<unknown>> {
    const [draft, name] = [await this.open(id), this.#cards.get(id)?.name];
    for (const known of [this.#held, this.#storedStarts, this.#unsaved, this.#cards]) known.delete(id);
    await this.database.remove(keysOf(id)).catch(() => undefined);
    for (const prefix of [SHELVED, REVISION, SUSPECT]) this.storage.remove(prefix + id);
    return async () => draft && this.#write(draft, name);
  }

  /** A suspect draft stopped the engine, or the whole tab, when it last ran. */
  isSuspect(id: string): boolean {
    return this.storage.get(SUSPECT + id) !== undefined;
  }

  setSuspect(id: string, suspect: boolean): void {
    if (suspect) this.storage.set(SUSPECT + id, "1");
    else this.storage.remove(SUSPECT + id);
  }

  async #write(draft: Draft, name: string | undefined): Promise<StorageTrouble | undefined> {
    const { id, scenario, start } = draft;
    const [held, card] = [{ draft, revision: newId() }, cardOf(id, draft, name)];
    this.#held.set(id, held);
    this.#cards.set(id, card);
    this.#unsaved.add(id);
    this.storage.set(REVISION + id, held.revision);
    const [cardKey, workKey, startKey] = keysOf(id);
    const entries: [string, unknown][] = [
      [cardKey, card],
      [workKey, toWire(withoutStates(scenario))],
    ];
    if (this.#storedStarts.get(id) !== start) entries.push([startKey, toWire(start)]);
    try {
      await this.database.set(entries);
    } catch (error) {
      return troubleOf(error);
    }
    this.#storedStarts.set(id, start);
    if (this.#held.get(id) === held) {
      this.#unsaved.delete(id);
      this.storage.remove(SHELVED + id);
    }
    return undefined;
  }

  async #storedCards(): Promise<Card[]> {
    const cards = await this.database.get((await this.database.keys()).filter((key) => key.startsWith("card:")));
    return cards.filter((card) => v.is(CARD, card));
  }

  /** A shelved draft is deleted only once the database has it, or has a later version of it. */
  async #takeShelved(): Promise<void> {
    for (const key of this.storage.keys().filter((key) => key.startsWith(SHELVED))) {
      const draft = this.#readShelved(key.slice(SHELVED.length));
      const card = this.#cards.get(draft?.id ?? "");
      if (!draft || this.#unsaved.has(draft.id)) continue;
      if (card && card.savedAt > draft.savedAt) this.storage.remove(key);
      else await this.#write(draft, card?.name);
    }
  }

  #readShelved(id: string): Draft | undefined {
    try {
      const stored = v.parse(SHELVED_DRAFT, JSON.parse(this.storage.get(SHELVED + id) ?? ""));
      const [scenario, start] = [fromWire(stored.scenario), fromWire(stored.start)];
      // The first release did not note which files came from a folder. At home, only a folder's start is not applied.
      const opened = !start.opened &&
        stored.place === "home" &&
        !start.applied && { opened: new Set([...start.files].flatMap(([path, content]) => (content ? [path] : []))) };
      const savedAt = new Date(Number(stored.savedAt)).getTime() || 0;
      return { id, place: stored.place, savedAt, scenario: { ...opened, ...scenario }, start: { ...opened, ...start } };
    } catch {
      return undefined;
    }
  }
}

function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join("");
}
