// embed.js. It stays tiny: all the rest is fetched when an example nears the screen.

import { enhance } from "./enhance";
import type { Example } from "./example";

const TAG = "planground-example";
const NEAR = "600px";
const TALLEST_FRAME = 5000;

const nearness = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) void (target as ExampleElement).start();
    }
  },
  { rootMargin: NEAR },
);

class ExampleElement extends HTMLElement {
  static observedAttributes = [
    "src",
    "applied",
    "panes",
    "tabs",
    "tab",
    "readonly",
    "hide",
    "theme",
    "lang",
    "layout",
    "commands",
    "strict",
  ];
  #example: Example | undefined;

  connectedCallback(): void {
    nearness.observe(this);
  }

  disconnectedCallback(): void {
    nearness.unobserve(this);
    this.#example?.stop();
  }

  attributeChangedCallback(name: string): void {
    this.#example?.attributeChanged(name);
  }

  /** Starts without waiting for the example to near the screen. Until then its `<pre>` blocks show. */
  async start(): Promise<void> {
    const { Example } = await import("./example");
    if (!this.isConnected) return;
    nearness.unobserve(this);
    await (this.#example ??= new Example(this)).start();
  }
}

/** Gives each of our frames that asks for it the height of its content. */
function resizeFrame({ data, source }: MessageEvent<{ planground?: unknown; height?: unknown } | null>): void {
  if (data?.planground !== "height" || typeof data.height !== "number") return;
  const frame = [...document.querySelectorAll("iframe")].find(({ contentWindow }) => contentWindow === source);
  if (frame) frame.height = String(Math.min(data.height, TALLEST_FRAME));
}

// A page may well have the script tag more than once.
if (!customElements.get(TAG)) {
  customElements.define(TAG, ExampleElement);
  addEventListener("message", resizeFrame);
  const script = document.querySelector<HTMLElement>("script[data-enhance]");
  if (script) enhance(script);
}
