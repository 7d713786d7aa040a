// `data-enhance`: a Run button for each code block of the page. This is part of embed.js, and loads nothing by itself.

import { blocksIn, type FoundBlock } from "../blocks/html";
import { mayRun } from "../blocks/kinds";
import type { RunningBlock } from "./running-block";

const LABELS: Partial<Record<string, [run: string, edited: string, failed: string]>> = {
  fr: ["Exécuter", "Exécuter mes modifications", "Échec du chargement. Réessayer"],
  ja: ["実行", "編集内容を実行", "読み込めませんでした。再試行"],
};
const ENGLISH = ["Run", "Run my edits", "Could not load. Try again"] as const;

// It takes its font and colours from the site.
const CSS = `
.run { display: flex; justify-content: end; padding: 4px 6px 6px; }
::slotted(:last-child) { margin-bottom: 0 !important; }
.run[hidden], slot[hidden] { display: none; }
.run button {
  all: unset; display: flex; align-items: center; gap: 6px; min-height: 24px; padding: 0 10px; cursor: pointer;
  border: 1px solid color-mix(in srgb, currentColor 35%, transparent); border-radius: 6px; font-size: 13px;
}
.run button::before { content: ""; border: solid transparent; border-width: 4px 0 4px 7px; border-left-color: currentColor; }
.run button:hover { background: color-mix(in srgb, currentColor 10%, transparent); }
.run button:focus-visible { outline: 2px solid; }
@media print { .run { display: none; } }`;

export interface EnhancedBlock {
  found: FoundBlock;
  /** Shows the site's own block. */
  readonly slot: HTMLSlotElement;
  readonly bar: HTMLElement;
  /** Where the reader's edits are kept, if the author allows that. */
  storageKey?: string;
  running?: RunningBlock;
}

export function enhance(script: HTMLElement): void {
  // Some generators can write no attribute without a value.
  const selector = script.dataset.enhance?.replace(/^true$/, "") || "*";
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(CSS);
  const known = new WeakMap<Element, EnhancedBlock>();
  let page: { found: FoundBlock; enhanced?: EnhancedBlock }[] = [];
  let seen: Element[] = [];

  const add = (found: FoundBlock): EnhancedBlock => {
    const root = hostOf(found.frame).attachShadow({ mode: "open" });
    const [slot, bar, button] = [
      document.createElement("slot"),
      document.createElement("div"),
      document.createElement("button"),
    ];
    const block: EnhancedBlock = { found, slot, bar };
    const run = async () => {
      const { RunningBlock } = await import("./running-block");
      const upTo = () =>
        page.slice(
          0,
          page.findIndex(({ enhanced }) => enhanced === block),
        );
      block.running ??= new RunningBlock(block, upTo);
    };
    button.onclick = () => run().catch(() => (button.textContent = labels(found)[2]));
    bar.className = "run";
    bar.append(button);
    root.adoptedStyleSheets = [sheet];
    root.append(slot, bar);
    known.set(found.frame, block);
    return block;
  };

  const scan = () => {
    const before = page;
    page = blocksIn(document).map((found) => {
      const isChosen = mayRun(found) && found.pre.closest(selector) !== null;
      const enhanced = known.get(found.frame) ?? (isChosen ? add(found) : undefined);
      if (!enhanced) return { found };
      // A site's router may fill the same element with another page's block.
      if (enhanced.found.text !== found.text) enhanced.running?.stop();
      enhanced.found = found;
      enhanced.storageKey =
        "remember" in script.dataset ? `planground.block.${location.pathname} ${found.text}` : undefined;
      enhanced.bar.hidden = !isChosen || enhanced.running !== undefined;
      enhanced.bar.children[0]?.replaceChildren(labels(found)[isRemembered(enhanced.storageKey) ? 1 : 0]);
      return { found, enhanced };
    });
    for (const { enhanced } of before) if (!enhanced?.bar.isConnected) enhanced?.running?.stop();
    seen = [...document.querySelectorAll("pre")];
  };

  // Most changes of a page, such as those that follow its scrolling, have nothing to do with its code.
  let isDue = false;
  new MutationObserver((changes) => {
    const all = document.getElementsByTagName("pre");
    const isInCode = ({ target }: MutationRecord) => (target.parentElement?.closest("pre") ?? null) !== null;
    if (isDue || (all.length === seen.length && seen.every((pre) => pre.isConnected) && !changes.some(isInCode)))
      return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      scan();
    });
  }).observe(document.documentElement, { childList: true, characterData: true, subtree: true });
  scan();
}

/** The button lives in a shadow root, which a framework that owns the page never sees. A bare `<pre>` can't have one. */
function hostOf(frame: Element): Element {
  if (frame.localName === "div" && !frame.shadowRoot) return frame;
  const host = document.createElement("div");
  host.toggleAttribute("data-planground-frame");
  frame.replaceWith(host);
  host.append(frame);
  return host;
}

function labels({ pre }: FoundBlock): readonly [string, string, string] {
  return (
    LABELS[(pre.closest("[lang]")?.getAttribute("lang") ?? navigator.language).slice(0, 2).toLowerCase()] ?? ENGLISH
  );
}

function isRemembered(key: string | undefined): boolean {
  try {
    return key !== undefined && localStorage.getItem(key) !== null;
  } catch {
    return false;
  }
}
