// A lesson's words in one language: Markdown under fixed headings. It stays tokens, and never becomes HTML.

import { Lexer, type MarkedToken } from "marked";
import { mistake, type Manifest } from "./manifest";

export type Passage = readonly MarkedToken[];

/** A passage that ends in a list: of choices, or of goals. */
export interface Listing {
  readonly lead: Passage;
  readonly items: readonly Passage[];
}

export interface LessonText {
  readonly title: string;
  readonly introduction: Passage;
  readonly prediction?: { readonly question: Listing; readonly answer: Passage };
  readonly task: Listing;
  readonly hints: readonly Passage[];
  readonly solution: Passage;
}

const HEADINGS = ["Question", "Answer", "Task", "Hint", "Solution"];
/** Markdown is read on the page's own thread, and some text takes more than linear time. */
const MOST_CHARACTERS = 10_000;

export function readText(path: string, source: string, { choices, goals }: Manifest): LessonText {
  const [title, ...tokens] = tokensOf(path, source);
  if (title?.type !== "heading" || title.depth !== 1) throw mistake(source.slice(0, 20), "# Title", path);

  const introduction: MarkedToken[] = [];
  const sections: { heading: string; body: MarkedToken[] }[] = [];
  for (const token of tokens) {
    if (token.type !== "heading") (sections.at(-1)?.body ?? introduction).push(token);
    else if (token.depth === 2 && HEADINGS.includes(token.text)) sections.push({ heading: token.text, body: [] });
    else throw mistake(token.raw.trim(), HEADINGS.map((heading) => `## ${heading}`).join(" | "), path);
  }

  const all = (wanted: string) => sections.filter(({ heading }) => heading === wanted).map(({ body }) => body);
  const only = (heading: string) => {
    const [body, ...more] = all(heading);
    if (!body?.length || more.length > 0) throw mistake(`## ${heading}`, `1 × ## ${heading}`, path);
    return body;
  };
  const listing = (heading: string, length: number): Listing => {
    const body = only(heading);
    const list = body.at(-1);
    if (list?.type !== "list" || list.items.length !== length) throw mistake(`## ${heading}`, `${length} × - …`, path);
    return { lead: body.slice(0, -1), items: list.items.map((item) => item.tokens as MarkedToken[]) };
  };
  if (!choices && all("Question").length > 0) throw mistake("choices", "[…]");
  return {
    title: title.text,
    introduction,
    prediction: choices && { question: listing("Question", choices.length), answer: only("Answer") },
    task: listing("Task", goals.length),
    hints: all("Hint"),
    solution: only("Solution"),
  };
}

function tokensOf(path: string, source: string): MarkedToken[] {
  if (source.length > MOST_CHARACTERS) throw mistake(`length = ${source.length}`, `length <= ${MOST_CHARACTERS}`, path);
  try {
    return (Lexer.lex(source) as MarkedToken[]).filter(({ type }) => type !== "space");
  } catch {
    // Thousands of nested quotes or lists exhaust the stack.
    throw mistake(source.slice(0, 20), "Markdown", path);
  }
}
