// The code blocks of a page, as site generators write them. It also runs in Node.js, on a parsed page.

import type { CodeBlock } from "#engine";
import { languageOf, marksIn } from "./kinds";

export interface FoundBlock extends CodeBlock {
  readonly pre: Element;
  /** All that the generator made of the block: with its title, line numbers and copy button. */
  readonly frame: Element;
}

const FRAME =
  'div:is(.highlight, .highlighter-rouge, .codehilite, .sourceCode, .theme-code-block, .expressive-code, .literal-block-wrapper, [class^="language-"], [class*=" language-"], [class^="highlight-"])';
/** A generator's frame is never further out than this. */
const FRAME_DEPTH = 9;
const GUTTER = ".linenos, .linenodiv, .rouge-gutter, .gutter, td:first-child:not(:last-child):not(:has(.highlight))";
const NOT_CODE =
  'button, .buttons, .linenos, .lineno, .ln, .gutter, .line-numbers-rows, [data-linenos], span[style*="user-select:none"]';
const TITLE = '.filename, .code-block-caption .caption-text, figcaption .title, [class*="codeBlockTitle"]';
const LANGUAGE_CLASS = /(?:^|\s)(?:language|lang|highlight-source|highlight|sourceCode)[- ]([\w-]+)/;
const [ELEMENT, TEXT, COMMENT] = [1, 3, 8];

export function blocksIn(root: ParentNode): FoundBlock[] {
  return [...root.querySelectorAll("pre")].flatMap((pre) => {
    const around = framing(pre);
    const frame = around.at(-1) ?? pre;
    const isPart = around.some((element) => element !== frame && element.matches(GUTTER)) || pre.matches(".lineno");
    if (isPart || pre.closest("planground-example") || pre.querySelector("pre")) return [];
    const text = codeOf(pre);
    const name = [pre.querySelector("code") ?? pre, ...around].map(languageNamedBy).find((name) => name !== undefined);
    const named = around.map((element) => element.getAttribute("title") ?? element.getAttribute("data-file"));
    const title = frame.querySelector(TITLE)?.textContent ?? named.find((title) => title) ?? "";
    return { language: languageOf(name, text), text, title, marks: marksOf(pre, frame), pre, frame };
  });
}

/** The elements from `pre` out to its frame. */
function framing(pre: Element): Element[] {
  const around = [pre];
  for (let parent = pre.parentElement; parent && around.length < FRAME_DEPTH; parent = parent.parentElement) {
    const others = [...parent.querySelectorAll("pre")].filter(
      (other) => other !== pre && !pre.contains(other) && !other.contains(pre),
    );
    if (others.some((other) => /[^\d\s]/.test(other.textContent)) || parent.matches("body, main, article, section, li"))
      break;
    around.push(parent);
  }
  return around.slice(
    0,
    Math.max(
      0,
      around.findLastIndex((element) => element.matches(FRAME)),
    ) + 1,
  );
}

function languageNamedBy(element: Element): string | undefined {
  const named = element.getAttribute("data-language") ?? element.getAttribute("data-lang");
  return named ?? LANGUAGE_CLASS.exec(element.className.replace(/\bhighlight (?!highlight-)/, ""))?.[1];
}

/** A block's text without its line numbers and buttons. Some generators end a line only by ending its element. */
export function codeOf(block: Element): string {
  let text = "";
  const add = (node: Node) => {
    if (node.nodeType === TEXT) text += node.textContent;
    if (node.nodeType !== ELEMENT || (node as Element).matches(NOT_CODE)) return;
    const start = text.length;
    if (node.nodeName === "BR") text += "\n";
    node.childNodes.forEach(add);
    if (node.nodeName === "DIV" && (text.length === start || !text.endsWith("\n"))) text += "\n";
  };
  (block.querySelector("code") ?? block).childNodes.forEach(add);
  return text.replaceAll("\u00a0", " ").replace(/^\n+/, "").replace(/\s*$/, "\n");
}

/** From attributes on the block or around it, and from a comment just before it. */
function marksOf(pre: Element, frame: Element): string[] {
  const marks: string[] = [];
  for (let element: Element | null = pre.querySelector("code") ?? pre; element; element = element.parentElement) {
    marks.push(...marksIn(element.getAttribute("data-planground")));
  }
  let before = (frame.parentElement?.hasAttribute("data-planground-frame") ? frame.parentElement : frame)
    .previousSibling;
  while (before?.nodeType === TEXT && before.textContent?.trim() === "") before = before.previousSibling;
  return [...marks, ...(before?.nodeType === COMMENT ? marksIn(before.textContent, true) : [])];
}
