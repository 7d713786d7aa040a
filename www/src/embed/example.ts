import { signal } from "@preact/signals";
import { mount } from "../element/mount";
import { Store } from "../model";
import { Refusal } from "../share";
import { settingsOf } from "./attributes";
import { describeRefusal } from "./messages";
import { OpenInPage } from "./OpenInPage";
import { scenarioOf } from "./sources";

/** What runs in a `<planground-example>` once it has neared the screen. */
export class Example {
  readonly #element: HTMLElement;
  readonly #root: ShadowRoot;
  readonly #settings;
  /** Kept while the element is out of the document, so that moving it loses no edit. */
  #store: Promise<Store> | undefined;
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
    const loading = (this.#store ??= scenarioOf(this.#element).then((scenario) => new Store(scenario)));
    try {
      const store = await loading;
      if (loading === this.#store && this.#element.isConnected && !this.#dispose) this.#run(store);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (loading === this.#store) this.#refuse(error);
    }
  }

  stop(): void {
    this.#dispose?.();
    this.#dispose = undefined;
  }

  attributeChanged(name: string): void {
    this.#settings.value = settingsOf(this.#element);
    if (name === "tab") {
      void this.#store?.then((store) => store.showTab(this.#element.getAttribute("tab") ?? "plan"), noop);
    } else if (name === "src" || name === "applied") {
      this.stop();
      this.#store = undefined;
      void this.start();
    }
  }

  #run(store: Store): void {
    this.#root.replaceChildren();
    const playground = mount(this.#root, { store, settings: this.#settings, actions: [OpenInPage] });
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

  #fire(type: "plan", detail: object): void {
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
