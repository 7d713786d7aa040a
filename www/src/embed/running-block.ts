// A page's own code block, once its Run button has been pressed.

import { signal } from "@preact/signals";
import { mountLight } from "../element/mount-light";
import { DEFAULT_SETTINGS, type Settings } from "../model";
import { SafeStorage } from "../share";
import { LiveBlock } from "../views/light/live-block";
import { languageAround } from "./attributes";
import type { EnhancedBlock } from "./enhance";
import { followTheme, keepKeysInside } from "./host";
import { OpenInPage } from "./OpenInPage";

type Neighbour = { readonly found: EnhancedBlock["found"]; readonly enhanced?: EnhancedBlock };

const storage = new SafeStorage();
/** Changes when a block starts or stops, so that later ones build on its edits. */
const running = signal<readonly RunningBlock[]>([]);

export class RunningBlock {
  readonly #block: LiveBlock;
  readonly stop: () => void;

  constructor(enhanced: EnhancedBlock, earlier: () => readonly Neighbour[]) {
    const { found, slot, bar, storageKey } = enhanced;
    const plain = ({ language, text, title, marks }: Neighbour["found"]) => ({ language, text, title, marks });
    const current = ({ found, enhanced }: Neighbour) => {
      const live = running.value.find((block) => block === enhanced?.running);
      return { ...plain(found), ...(live && { text: live.#block.text.value }) };
    };
    this.#block = new LiveBlock(
      plain(found),
      () => earlier().map(current),
      storageKey === undefined ? undefined : { storage, key: storageKey },
    );

    const host = document.createElement("div");
    const root = host.attachShadow({ mode: "open" });
    takeLook(host, found);
    keepKeysInside(root);
    bar.after(host);
    const settings = signal<Settings>({ ...DEFAULT_SETTINGS, layout: "light", language: languageAround(found.pre) });
    const stopTheme = followTheme(host, (theme) => (settings.value = { ...settings.peek(), theme }));
    const close = () => {
      this.stop();
      bar.querySelector("button")?.focus();
    };
    const playground = mountLight(root, { block: this.#block, settings, actions: [OpenInPage], onClose: close });
    slot.hidden = bar.hidden = true;
    root.querySelector<HTMLElement>(".light")?.focus({ preventScroll: true });
    running.value = [...running.peek(), this];

    this.stop = () => {
      running.value = running.peek().filter((block) => block !== this);
      stopTheme();
      playground.dispose();
      host.remove();
      slot.hidden = bar.hidden = false;
      enhanced.running = undefined;
    };
  }
}

/** The editor has the font of the site's code, and fills the site's frame out to its edges. */
function takeLook(host: HTMLElement, { pre, frame }: Neighbour["found"]): void {
  const { fontFamily, fontSize } = getComputedStyle(pre.querySelector("code") ?? pre);
  host.style.setProperty("--site-font", fontFamily);
  host.style.setProperty("--site-size", fontSize);
  const { paddingLeft, marginTop, marginBottom } = getComputedStyle(frame);
  if (frame.shadowRoot) host.style.marginLeft = `-${paddingLeft}`;
  if (!frame.shadowRoot) host.style.marginBlock = `${marginTop} ${marginBottom}`;
  else if (marginBottom === "0px") host.style.marginBlock = "16px";
}
