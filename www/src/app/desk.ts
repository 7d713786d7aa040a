import { computed, signal } from "@preact/signals";
import { example, sameProject, Store, type Scenario } from "../model";
import { Refusal, toWire, type Draft, type Drafts, type StorageTrouble } from "../share";
import { HOME, LINK_KEY, placeAt, servedFolder, type Place } from "./places";

const SAVE_MILLISECONDS = 300;

/** What an entry of the browser's history shows: a draft, or else its address as it first opened. */
interface Entry {
  readonly draft?: string;
  readonly tab: string;
}

/** Keeps the store, the address bar and the drafts in step. Every edit is saved, and nothing opened replaces one. */
export class Desk {
  readonly store = new Store(example("count"));
  /** The draft that the editors hold, once there has been an edit. */
  readonly draftId = signal<string | undefined>(undefined);
  /** Why the address could not be opened. */
  readonly refusal = signal<Refusal | undefined>(undefined);
  /** Why the last save failed. */
  readonly trouble = signal<StorageTrouble | undefined>(undefined);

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
    addEventListener("pagehide", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
    addEventListener("storage", () => this.#keepOwnCopy());
    addEventListener("beforeunload", (event) => {
      this.flush();
      if (this.trouble.peek()) event.preventDefault();
    });
  }

  /** Shows what the current entry of the history stands for. */
  async visit(): Promise<void> {
    // The entry has changed already, so this save must not be written into it.
    if (this.#saveTimer !== undefined) this.#save();
    const visit = ++this.#visits;
    const entry = history.state as Entry | null;
    const place = placeAt(location.hash);
    const id = entry ? entry.draft : place.resumes ? this.#latest(place) : undefined;
    const draft = id === undefined ? undefined : this.drafts.open(id);
    this.refusal.value = undefined;
    if (draft) return this.#showDraft(draft, entry?.tab);
    try {
      const scenario = await place.load();
      if (visit === this.#visits) this.#show(place, { ...scenario, tab: entry?.tab ?? scenario.tab }, scenario);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (visit === this.#visits) this.#refuse(error);
    }
  }

  openDraft(id: string): void {
    this.flush();
    history.pushState({ draft: id }, "", bareAddress());
    void this.visit();
  }

  /** This may make room for the open draft. */
  removeDraft(id: string): void {
    this.drafts.remove(id);
    if (this.trouble.peek()) this.#save();
  }

  /** Saves now what would be saved in a moment. */
  flush(): void {
    if (this.#saveTimer === undefined) return;
    this.#save();
    this.#stamp();
  }

  /** An edited link comes back at the bare address only for someone who has no draft of their own. */
  #latest(place: Place): string | undefined {
    const drafts = this.drafts.list();
    const from = (key: string) => drafts.find((draft) => draft.place === key)?.id;
    return from(place.key) ?? (place === HOME && !servedFolder ? from(LINK_KEY) : undefined);
  }

  /** The address stays, so that a reload tries it again. Below the message is the reader's own work. */
  #refuse(refusal: Refusal): void {
    const id = this.#latest(HOME);
    const draft = id === undefined ? undefined : this.drafts.open(id);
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
    this.#seen = { scenario, start };
    if (scenario.applied !== before.scenario.applied || !sameProject(scenario, before.scenario)) this.#edited();
    else if (scenario.tab !== before.scenario.tab && !this.refusal.peek()) this.#stamp();
  }

  /** Something else was loaded into the store, such as dropped files: that is a new entry, and a new draft. */
  #begin(scenario: Scenario, start: Scenario): void {
    this.flush();
    this.#seen = { scenario, start };
    this.#place.value = { key: HOME.key, resumes: false };
    const text = (scenario: Scenario) => JSON.stringify(toWire(scenario));
    const wanted = text(scenario) + text(start);
    const twin = this.drafts.list().find((draft) => text(draft.scenario) + text(draft.start) === wanted);
    this.draftId.value = twin && this.drafts.open(twin.id)?.id;
    this.#edited();
  }

  #edited(): void {
    this.#savedAt = Date.now();
    this.#saveTimer ??= window.setTimeout(() => this.flush(), SAVE_MILLISECONDS);
    if (this.#place.peek().resumes && this.draftId.peek() !== undefined) return;
    // The address must not go on naming a link that the screen no longer shows. Back returns to it.
    if (!this.#place.peek().resumes) history.pushState(null, "", bareAddress());
    this.#place.value = { ...this.#place.peek(), resumes: true };
    this.refusal.value = undefined;
    this.flush();
  }

  /** When another tab goes on with this draft, this tab's version becomes a draft of its own. */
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
    const { id, trouble } = this.drafts.save(draft, this.draftId.peek());
    this.draftId.value = id;
    this.trouble.value = trouble;
  }

  #stamp(): void {
    const entry: Entry = { draft: this.draftId.peek(), tab: this.#seen.scenario.tab };
    // Safari refuses more than a few calls a second.
    if (JSON.stringify(entry) !== JSON.stringify(history.state)) history.replaceState(entry, "");
  }
}

function bareAddress(): string {
  return location.pathname + location.search;
}
