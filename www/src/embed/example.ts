import { signal } from "@preact/signals";
import { mount } from "../element/mount";
import type { Lesson } from "../lesson";
import { Store } from "../model";
import { Refusal } from "../share";
import { Progress } from "../views/lessons/progress";
import { settingsOf } from "./attributes";
import { describeRefusal } from "./messages";
import { OpenInPage } from "./OpenInPage";
import { sourceOf } from "./sources";

interface Work {
  readonly store: Store;
  readonly progress: Progress;
  readonly lesson: Lesson | undefined;
}

async function workOf(element: HTMLElement): Promise<Work> {
  const { scenario, lesson } = await sourceOf(element);
  return { store: new Store(scenario), progress: new Progress(new Map()), lesson };
}

/** What runs in a `<planground-example>` once it has neared the screen. */
export class Example {
  readonly #element: HTMLElement;
  readonly #root: ShadowRoot;
  readonly #settings;
  /** Kept while the element is out of the document, so that moving it loses no edit. */
  #work: Promise<Work> | undefined;
  #dispose: (() => void) | undefined;

  constructor(element: HTMLElement) {
    this.#element = element;
    this.#root = element.attachShadow({ mode: "open" });
    this.#root.append(document.createElement("slot"));
    this.#settings = signal(settingsOf(element));
    // From outside, typing here looks like a bare key press, which many sites take as a shortcut.
    for (const type of ["keydown", "keypress", "keyup"]) {
      this.#root.addEventListener(type, (event) => isField(event.target) && event.stopPropagation());
    }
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
    this.#settings.value = settingsOf(this.#element);
    if (name === "tab") {
      void this.#work?.then(({ store }) => store.showTab(this.#element.getAttribute("tab") ?? "plan"), noop);
    } else if (name === "src" || name === "applied") {
      this.stop();
      this.#work = undefined;
      void this.start();
    }
  }

  #run({ store, progress, lesson }: Work): void {
    this.#root.replaceChildren();
    const playground = mount(this.#root, { store, settings: this.#settings, actions: [OpenInPage], progress });
    const name = this.#element.getAttribute("src") ?? "";
    playground.study.value = lesson && {
      name,
      lesson,
      onSolved: (help) => this.#fire("solved", { lesson: name, ...help }),
    };
    const stopEvents = playground.result.subscribe((result) => {
      if (!result) return;
      const diagnostics = result.diagnostics.map(({ severity, summary }) => ({ severity, summary }));
      this.#fire("plan", { ok: result.ok, counts: result.counts, headline: result.headline, diagnostics });
    });
    this.#dispose = () => {
      stopEvents();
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

function isField(target: EventTarget | null): boolean {
  return target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea, select"));
}

function noop(): void {}
