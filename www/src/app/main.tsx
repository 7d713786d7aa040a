// index.html: one playground, plus the address bar, drafts and use offline.

import { computed, effect, signal } from "@preact/signals";
import { mount } from "../element/mount";
import { describeRefusal } from "../embed/messages";
import { warmUp } from "../engine";
import { DEFAULT_SETTINGS, pickLanguage, type Settings } from "../model";
import { Drafts, Refusal, SafeStorage } from "../share";
import type { Announcement, Playground } from "../views";
import { lessonNamedBy, loadCourseLesson } from "../views/lessons/address";
import { Progress } from "../views/lessons/progress";
import { Actions } from "./Actions";
import { Autosave } from "./autosave";
import { messages } from "./messages";
import { keepForOffline } from "./offline";
import { recogniseNewProjects } from "./new-project";
import { servedFolder } from "./places";
import { ProjectBar } from "./project/ProjectBar";

const LANGUAGE_KEY = "planground.language";
/** A plan that runs for this long may take the whole tab down before the watchdog ends it. */
const SUSPECT_MILLISECONDS = 2000;

const storage = new SafeStorage();
const autosave = new Autosave(new Drafts(storage));
const firstLanguage = pickLanguage([storage.get(LANGUAGE_KEY) ?? "", ...navigator.languages]);

warmUp();
void autosave.visit().then(start);

function start(): void {
  const host = document.body.appendChild(document.createElement("planground-example"));
  const draft = autosave.draftId.peek();
  const playground = mount(host.attachShadow({ mode: "open" }), {
    store: autosave.store,
    settings: signal<Settings>({ ...DEFAULT_SETTINGS, layout: "page", language: firstLanguage }),
    actions: [() => <Actions autosave={autosave} />],
    Bar: ProjectBar,
    paused: draft !== undefined && autosave.drafts.isSuspect(draft),
    progress: new Progress(storage),
  });
  followLessons(playground);
  recogniseNewProjects(playground);
  keepLanguage(playground);
  markSuspects(playground);
  announceWhile(playground, "error", () => {
    const refusal = autosave.refusal.value ?? playground.refusal.value;
    return refusal && describeRefusal(refusal, playground.language.value);
  });
  announceWhile(playground, "warning", () => {
    const trouble = autosave.trouble.value;
    return trouble && messages.in(playground.language.value)(trouble);
  });
  offerNewerDraft(playground);
  // After the first plan, so that filling the cache never slows it.
  playground.hasResult.subscribe((planned) => planned && !servedFolder && void keepForOffline());
}

/** Work that began in a lesson has the lesson beside it, however it is opened again. */
function followLessons({ study, progress }: Playground): void {
  addEventListener("storage", () => progress.refresh());
  computed(() => lessonNamedBy(autosave.placeKey.value) ?? autosave.store.start.value.lesson).subscribe((name) => {
    const wanted = (study.value = name === undefined ? undefined : { name });
    if (!wanted) return;
    loadCourseLesson(wanted.name).then(
      (lesson) => study.peek() === wanted && (study.value = { ...wanted, lesson }),
      (error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        if (study.peek() === wanted) [study.value, autosave.refusal.value] = [undefined, error];
      },
    );
  });
}

function offerNewerDraft(playground: Playground): void {
  effect(() => {
    const id = autosave.newerDraft.value;
    if (id === undefined) return;
    const t = messages.in(playground.language.value);
    const action = { label: t("openNewer"), run: () => autosave.openDraft(id) };
    const notice: Announcement = { kind: "warning", text: t("newerEdits"), action };
    playground.notify(notice);
    return () => playground.dismiss(notice);
  });
}

/** Only a choice is kept, so that the page otherwise follows the browser. */
function keepLanguage(playground: Playground): void {
  let kept = firstLanguage;
  playground.language.subscribe((language) => {
    document.documentElement.lang = language;
    if (language !== kept) storage.set(LANGUAGE_KEY, (kept = language));
  });
}

/** Marks a draft that stops the engine, so that the next load opens it paused. */
function markSuspects({ engine: { failure, busy, paused } }: Playground): void {
  effect(() => {
    const id = autosave.draftId.value;
    if (id === undefined || paused.value) return;
    if (!busy.value) return autosave.drafts.setSuspect(id, failure.value === "trap" || failure.value === "timeout");
    const timer = setTimeout(() => autosave.drafts.setSuspect(id, true), SUSPECT_MILLISECONDS);
    return () => clearTimeout(timer);
  });
}

function announceWhile(playground: Playground, kind: Announcement["kind"], textNow: () => string | undefined): void {
  effect(() => {
    const text = textNow();
    if (text === undefined) return;
    const notice = { kind, text, isLasting: true };
    playground.notify(notice);
    return () => playground.dismiss(notice);
  });
}
