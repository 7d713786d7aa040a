import { createContext, type RefObject } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import type { Answer, Arguments, QueryName, WatchOptions } from "../engine";
import type { Catalogue, Translate } from "../i18n";
import type { Playground } from "./playground";

export const PlaygroundContext = createContext<Playground | undefined>(undefined);

export function usePlayground(): Playground {
  const playground = useContext(PlaygroundContext);
  if (!playground) throw new Error("This component must be rendered inside a playground.");
  return playground;
}

export function useMessages<English>(messages: Catalogue<English>): Translate<English> {
  return messages.in(usePlayground().language.value);
}

/**
 * The engine's answer, asked again after every edit while the component is shown. The previous answer stays
 * until the next arrives. `args` must be JSON data; pass `undefined` to ask nothing.
 */
export function useQuery<Name extends QueryName>(
  name: Name,
  args: Arguments<Name> | undefined,
  options?: WatchOptions,
): Answer<Name> | undefined {
  const { engine } = usePlayground();
  const [answer, setAnswer] = useState<Answer<Name>>();
  useLayoutEffect(() => {
    if (args) return engine.watch(name, args, (value) => setAnswer(value), options);
    setAnswer(undefined);
  }, [engine, name, JSON.stringify(args)]);
  return args && answer;
}

/** Gives a new field the focus before the next paint, since a key that came sooner would go elsewhere. */
export function useSelected(field: RefObject<HTMLInputElement | null>): void {
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
}

const sheets = new Map<string, CSSStyleSheet>();

/** Adopted sheets need nothing from a Content-Security-Policy, and are shared by all the playgrounds of a page. */
export function adoptStyles(root: ShadowRoot, css: string): void {
  let sheet = sheets.get(css);
  if (!sheet) {
    sheets.set(css, (sheet = new CSSStyleSheet()));
    sheet.replaceSync(css);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

/** Takes `import css from "./feature.css?inline"`. */
export function useStyles(css: string): void {
  adoptStyles(usePlayground().root, css);
}
