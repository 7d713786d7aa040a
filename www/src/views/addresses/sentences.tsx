// Sentences whose holes take lists of names. Names are the user's text, so they never pass through a template.

import type { ItemNames } from "#engine";
import type { ComponentChildren } from "preact";
import { Prose, useMessages, usePlayground } from "..";
import { listFormat } from "../../i18n";
import { messages } from "./story-messages";

type Key = keyof typeof messages.english;
type Holes = Readonly<Record<string, ItemNames | string>>;

export function one(name = ""): ItemNames {
  return { first: [name], total: 1 };
}

/** `say(key, subject, holes)`: the subject fills `{items}` and chooses the plural. No items, no sentence. */
export function useSentences(): (key: Key, subject?: ItemNames | number, holes?: Holes) => ComponentChildren {
  const language = usePlayground().language.value;
  const t = useMessages(messages) as (key: Key, values: { count: number }) => string;
  const list = ({ first, total }: ItemNames) => {
    const others = total > first.length ? [t("others", { count: total - first.length })] : [];
    const parts = listFormat(language).formatToParts([...first, ...others]);
    let names = first.length;
    return parts.map(({ type, value }) => (type === "element" && names-- > 0 ? <code>{value}</code> : value));
  };
  return (key, subject = 1, holes = {}) => {
    const count = typeof subject === "number" ? subject : subject.total;
    if (count === 0) return undefined;
    const all: Holes = typeof subject === "number" ? holes : { ...holes, items: subject };
    const fill = (hole = "" as ItemNames | string) => (typeof hole === "string" ? hole : list(hole));
    const parts = t(key, { count }).split(/\{(\w+)\}/);
    return [parts.map((part, at) => (at % 2 ? fill(all[part]) : <Prose text={part} />)), language === "ja" ? "" : " "];
  };
}
