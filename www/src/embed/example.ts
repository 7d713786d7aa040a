import { signal } from "@preact/signals";
import { mount } from "../element/mount";
import { mountLight } from "../element/mount-light";
import type { Lesson } from "../lesson";
import { Store, withFilled, type Settings } from "../model";
import { Refusal } from "../share";
import type { Playground } from "../views";
import { LiveBlock } from "../views/light/live-block";
import { Progress } from "../views/lessons/progress";
import { settingsOf } from "./attributes";
import { followTheme, keepKeysInside } from "./host";
import { describeRefusal } from "./messages";
import { OpenInPage } from "./OpenInPage";
import { sourceOf } from "./sources";

interface Work {
  readonly store: Store;
  readonly progress: Progress;
  readonly lesson: Lesson | undefined;
  /** For a lone code block in the light layout. */
  readonly block: LiveBlock | undefined;
  /** Whether the files are still to be completed. */
  isFragment: boolean;
}

async function workOf(element: HTMLElement): Promise<Work> {
  const { scenario, lesson, block, mayBeIncomplete = false } = await sourceOf(element);
  const live = block && new LiveBlock(block, () => []);
  const store = live?.store ?? new Store(scenario);
  return { store, progress: new Progress(new Map()), lesson, block: live, isFragment: mayBeIncomplete && !live };
}

/** Supplies what the element's files lack, as the start that Reset returns to. */
async function complete({ engine, store }: Playground): Promise<void> {
  const start = store.start.peek();
  const filled = await engine.ask("fillIn").catch(() => undefined);
  if (!filled || store.files.peek() !== start.files) return;
  const completed = withFilled(start, filled);
  const applied = start.applied && {
    ...start.applied,
    files: withFilled({ ...start, ...start.applied }, filled).files,
  };
  store.load({ ...completed, applied });
}

/** What runs in a `<planground-example>` once it has neared the screen. */
export class Example {
  readonly #element: HTMLElement;
  readonly #root: ShadowRoot;
  readonly #settings;
  #pageTheme: Settings["theme"] = "auto";
  /** Kept while the element is out of the document, so that moving it loses no edit. */
  #work: Promise<Work> | undefined;
  #dispose: (() => void) | undefined;

  constructor(element: HTMLElement) {
    this.#element = element;
    this.#root = element.attachShadow({ mode: "open" });
    this.#root.append(document.createElement("slot"));
    this.#settings = signal(settingsOf(element, this.#pageTheme));
    keepKeysInside(this.#root);
  }

  async start(): Promise<void> {
    const loading = (this.#work ??= workOf(this.#element));
    try {
      const work = await loading;
      if (loading === this.#work && this.#element.isConnected && !this.#dispose) this.#run(work);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (loading === this.#work) this.#refuse(error);
    }
  }

  stop(): void {
    this.#dispose?.();
    this.#dispose = undefined;
  }

  attributeChanged(name: string): void {
    this.#settings.value = settingsOf(this.#element, this.#pageTheme);
    if (name === "tab") {
      void this.#work?.then(({ store }) => store.showTab(this.#element.getAttribute("tab") ?? "plan"), noop);
    } else if (["src", "applied", "layout", "commands", "strict"].includes(name)) {
      this.stop();
      this.#work = undefined;
      void this.start();
    }
  }

  #run(work: Work): void {
    const { store, progress, lesson, block, isFragment } = work;
    this.#root.replaceChildren();
    const stopTheme = followTheme(this.#element, (theme) => {
      this.#pageTheme = theme;
      this.#settings.value = settingsOf(this.#element, theme);
    });
    if (lesson) this.#settings.value = { ...this.#settings.peek(), layout: "embedded" };
    const options = { settings: this.#settings, actions: [OpenInPage] };
    const isLight = this.#settings.peek().layout === "light";
    const playground = isLight
      ? mountLight(this.#root, { ...options, block: block ?? store })
      : mount(this.#root, { ...options, store, progress });
    let isWaiting = isFragment;
    work.isFragment = false;
    const name = this.#element.getAttribute("src") ?? "";
    playground.study.value = lesson && {
      name,
      lesson,
      onSolved: (help) => this.#fire("solved", { lesson: name, ...help }),
    };
    const stopEvents = playground.result.subscribe((result) => {
      if (!result || (block && playground.plannedFiles.peek()?.size === 0)) return;
      if (isWaiting && !result.ok) {
        isWaiting = false;
        // The page hears of no error that is about to be mended.
        return void complete(playground).then(() => playground.engine.retry());
      }
      isWaiting = false;
      const diagnostics = result.diagnostics.map(({ severity, summary }) => ({ severity, summary }));
      this.#fire("plan", { ok: result.ok, counts: result.counts, headline: result.headline, diagnostics });
    });
    this.#dispose = () => {
      stopEvents();
      stopTheme();
      playground.dispose();
    };
  }

  #fire(type: "plan" | "solved", detail: object): void {
    this.#element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  /** Says why, above the element's own content. */
  #refuse(refusal: Refusal): void {
    const { language } = this.#settings.peek();
    const message = Object.assign(document.createElement("p"), { role: "alert", lang: language });
    message.textContent = `⚠ ${describeRefusal(refusal, language).replaceAll("`", "")}`;
    this.#root.replaceChildren(message, document.createElement("slot"));
  }
}

function noop(): void {}
