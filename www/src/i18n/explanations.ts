import type { Message } from "#engine";
import { signal } from "@preact/signals";
import type { Language } from "../model";

/** English template to translated template. */
type Templates = Readonly<Record<string, string>>;

const SOURCES: Record<Language, (() => Promise<{ default: Templates }>) | undefined> = {
  en: undefined,
  fr: () => import("./engine/fr"),
  ja: () => import("./engine/ja"),
};

const loaded = signal<Partial<Record<Language, Templates>>>({});
const requested = new Set<Language>();

function templatesIn(language: Language): Templates {
  if (!requested.has(language)) {
    requested.add(language);
    SOURCES[language]?.().then(
      (module) => (loaded.value = { ...loaded.peek(), [language]: module.default }),
      () => requested.delete(language),
    );
  }
  return loaded.value[language] ?? {};
}

export interface Segment {
  readonly text: string;
  readonly code: boolean;
}

/** Cuts text at its `backticks`. */
export function segmentsOf(text: string): Segment[] {
  const parts = text.split(/`([^`]+)`/);
  return parts.map((part, index) => ({ text: part, code: index % 2 === 1 })).filter((part) => part.text !== "");
}

/** An explanation of the engine's, in English until its language has loaded. Arguments are never parsed. */
export function explanationSegments(message: Message, language: Language): Segment[] {
  const templates = templatesIn(language);
  const segments: Segment[] = [];
  const add = (text: string, code: boolean) => {
    const last = segments.at(-1);
    if (last?.code === code) segments[segments.length - 1] = { text: last.text + text, code };
    else if (text !== "") segments.push({ text, code });
  };
  const write = ({ template, arguments: values }: Message, inCode: boolean) => {
    for (const { text, code } of segmentsOf(templates[template] ?? template)) {
      text.split(/\{(\w+)\}/).forEach((part, index) => {
        const value = index % 2 === 0 ? part : (values.find(([name]) => name === part)?.[1] ?? `{${part}}`);
        if (code && value === "" && text === `{${part}}`) add('""', true);
        else if (typeof value === "string") add(value, code || inCode);
        else write(value, code || inCode);
      });
    }
  };
  write(message, false);
  return segments;
}
