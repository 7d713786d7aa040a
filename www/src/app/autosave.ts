import { computed, signal } from "@preact/signals";
import { example, sameProject, Store, type Scenario } from "../model";
import { Refusal, type Card, type Draft, type Drafts, type StorageTrouble } from "../share";
import { HOME, LINK_KEY, placeAt, servedFolder, type Place } from "./places";

const SAVE_MILLISECONDS = 300;

/** What an entry of the browser's history shows: a draft, or else its address as it first opened. */
interface Entry {
  readonly draft?: string;
  readonly tab: string;
}

/** Keeps the store, the address bar and the drafts in step. Every edit is saved, and nothing opened replaces one. */
export class Autosave {
  readonly store = new Store(example("count"));
  /** The draft that the editors hold, once there has been an edit. */
  readonly draftId = signal<string | undefined>(undefined);
  /** Why the address could not be opened. */
  readonly refusal = signal<Refusal | undefined>(undefined);
  /** Why the last save failed. */
  readonly trouble = signal<StorageTrouble | undefined>(undefined);
  /** A draft that holds later edits of the link on the screen. */
  readonly newerDraft = signal<string | undefined>(undefined);

  /** Where the work on the screen began. */
  readonly placeKey = computed(() => this.#place.value.key);

  readonly #place = signal<Pick<Place, "key" | "resumes">>(HOME);
  #seen = { scenario: this.store.scenario.peek(), start: this.store.start.peek() };
  #savedAt = 0;
  #saveTimer: number | undefined;
  #visits = 0;

  constructor(readonly drafts: Drafts) {
    this.store.scenario.subscribe((scenario) => this.#changed(scenario, this.store.start.peek()));
    addEventListener("popstate", () => void this.visit());
    addEventListener("pagehide", () => this.#leave());
    document.addEventListener("visibilitychange", () => this.flush());
    addEventListener("storage", () => this.#keepOwnCopy());
    addEventListener("beforeunload", (event) => this.#leave() || event.preventDefault());
  }

  /** Shows what the current entry of the history stands for. */
  async visit(): Promise<void> {
    // The entry has changed already, so this save must not be written into it.
    if (this.#saveTimer !== undefined) this.#save();
    const visit = ++this.#visits;
    const entry = history.state as Entry | null;
    const place = placeAt(location.hash);
    const cards = await this.drafts.list();
    const id = entry ? entry.draft : place.resumes ? latest(cards, place) : undefined;
    const draft = id === undefined ? undefined : await this.drafts.open(id);
    if (visit !== this.#visits) return;
    this.refusal.value = this.newerDraft.value = undefined;
    if (draft) return this.#showDraft(draft, entry?.tab);
    try {
      const scenario = await place.load();
      if (visit !== this.#visits) return;
      this.#show(place, { ...scenario, tab: entry?.tab ?? scenario.tab }, scenario);
      if (place.key === LINK_KEY) this.newerDraft.value = this.drafts.grownFrom(scenario, true)?.id;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const own = await this.drafts.open(latest(cards, HOME) ?? "");
      if (visit === this.#visits) this.#refuse(error, own);
    }
  }

  openDraft(id: string): void {
    this.flush();
    history.pushState({ draft: id }, "", bareAddress());
    void this.visit();
  }

  /** This may make room for the open draft. Gives the function that brings the deleted one back. */
  async removeDraft(id: string): Promise<() => Promise<unknown>> {
    const restore = await this.drafts.remove(id);
    if (this.trouble.peek()) this.#save();
    return restore;
  }

  /** Saves now what would be saved in a moment. */
  flush(): void {
    if (this.#saveTimer === undefined) return;
    this.#save();
    this.#stamp();
  }

  /** Says whether the page can close with nothing lost. */
  #leave(): boolean {
    this.flush();
    this.#keepOwnCopy();
    return this.drafts.shelveUnsaved();
  }

  /** The address stays, so that a reload tries it again. Below the message is the reader's own work. */
  #refuse(refusal: Refusal, draft: Draft | undefined): void {
    const scenario = draft?.scenario ?? example("count");
    this.#place.value = { key: draft?.place ?? HOME.key, resumes: false };
    this.#load(scenario, draft?.start ?? scenario, draft);
    this.refusal.value = refusal;
  }

  #showDraft(draft: Draft, tab = draft.scenario.tab): void {
    this.#show({ key: draft.place, resumes: true }, { ...draft.scenario, tab }, draft.start, draft);
  }

  #show(place: Pick<Place, "key" | "resumes">, scenario: Scenario, start: Scenario, draft?: Draft): void {
    this.#place.value = place;
    this.#load(scenario, start, draft);
    this.#stamp();
  }

  #load(scenario: Scenario, start: Scenario, draft: Draft | undefined): void {
    this.#seen = { scenario, start };
    this.#savedAt = draft?.savedAt ?? 0;
    this.store.load(scenario, start);
    this.draftId.value = draft?.id;
  }

  #changed(scenario: Scenario, start: Scenario): void {
    const before = this.#seen;
    if (start !== before.start) return this.#begin(scenario, start);
    const isEdit = !isSameWork(scenario, before.scenario);
    if (isEdit && scenario === start) return this.#reset(start);
    this.#seen = { scenario, start };
    if (isEdit) this.#edited();
    else if (scenario.tab !== before.scenario.tab && !this.refusal.peek()) this.#stamp();
  }

  /** Something else was loaded into the store, such as dropped files: that is a new entry, and a new draft. */
  #begin(scenario: Scenario, start: Scenario): void {
    this.flush();
    this.#seen = { scenario, start };
    this.#place.value = { key: HOME.key, resumes: false };
    this.draftId.value = this.drafts.grownFrom(start, false)?.id;
    this.#edited();
  }

  /** What was typed stays in its draft, and the work goes on in another. */
  #reset(start: Scenario): void {
    this.flush();
    this.#seen = { scenario: start, start };
    const twin = this.drafts.grownFrom(start, false);
    this.draftId.value = twin?.place === this.#place.peek().key ? twin.id : undefined;
    this.#edited();
    this.flush();
  }

  #edited(): void {
    this.#savedAt = Date.now();
    this.#saveTimer ??= window.setTimeout(() => this.flush(), SAVE_MILLISECONDS);
    if (this.#place.peek().resumes && this.draftId.peek() !== undefined) return;
    // The address must not go on naming a link that the screen no longer shows. Back returns to it.
    if (!this.#place.peek().resumes) history.pushState(null, "", bareAddress());
    this.#place.value = { ...this.#place.peek(), resumes: true };
    this.refusal.value = this.newerDraft.value = undefined;
    // The first save is the slowest, so it waits until the edit is on the screen.
    requestAnimationFrame(() => setTimeout(() => this.flush()));
  }

  /** When another tab goes on with this draft or deletes it, this tab's version becomes a draft of its own. */
  #keepOwnCopy(): void {
    const id = this.draftId.peek();
    if (id === undefined || !this.#place.peek().resumes || !this.drafts.isTakenOver(id)) return;
    this.#save();
    this.#stamp();
  }

  #save(): void {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    const draft = { ...this.#seen, place: this.#place.peek().key, savedAt: this.#savedAt };
    const { id, saved } = this.drafts.save(draft, this.draftId.peek());
    this.draftId.value = id;
    void saved.then((trouble) => (this.trouble.value = trouble));
  }

  #stamp(): void {
    const entry: Entry = { draft: this.draftId.peek(), tab: this.#seen.scenario.tab };
    // Safari refuses more than a few calls a second.
    if (JSON.stringify(entry) !== JSON.stringify(history.state)) history.replaceState(entry, "");
  }
}

/** An edited link comes back at the bare address only for someone who has no draft of their own. */
function latest(cards: readonly Card[], place: Place): string | undefined {
  const from = (key: string) => cards.find((card) => card.place === key)?.id;
  return from(place.key) ?? (place === HOME && !servedFolder ? from(LINK_KEY) : undefined);
}

function isSameWork(a: Scenario, b: Scenario): boolean {
  return a.applied === b.applied && a.ownState === b.ownState && a.otherRoots === b.otherRoots && sameProject(a, b);
}

function bareAddress(): string {
  return location.pathname + location.search;
}
