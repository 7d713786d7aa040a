// Where an element's scenario comes from.

import type { CodeBlock } from "#engine";
import type { Lesson } from "../lesson";
import { createScenario, freshlyApplied, NO_OPTIONS, pathProblem, textOf, type Files, type Scenario } from "../model";
import { blockText, decodeFragment, isPermalink, Refusal } from "../share";
import { downloaded, lessonNamedBy, loadCourseLesson } from "../views/lessons/address";

export interface Source {
  readonly scenario: Scenario;
  readonly lesson?: Lesson;
  /** A lone code block, which the light layout keeps as it is written. */
  readonly block?: CodeBlock;
  readonly mayBeIncomplete?: boolean;
}

/** Throws nothing but a `Refusal`. */
export async function sourceOf(element: HTMLElement): Promise<Source> {
  takeBackFiles(element);
  const source = element.getAttribute("src")?.trim();
  const { scenario, lesson }: Source = source ? await fromAddress(source) : { scenario: fromBlocks(element) };
  const commands = commandsOf(element) ?? scenario.commands;
  const tab = element.getAttribute("tab") ?? (commands ? "terminal" : scenario.tab);
  const applies = element.hasAttribute("applied") && !scenario.applied && !lesson;
  const mayBeIncomplete = !source && !element.hasAttribute("strict");
  const [only, ...others] = scenario.files;
  const isLone =
    mayBeIncomplete &&
    others.length === 0 &&
    !scenario.applied &&
    !commands &&
    element.getAttribute("layout") === "light";
  return {
    scenario: { ...(applies ? freshlyApplied(scenario) : scenario), tab, ...(commands && { commands }) },
    lesson,
    block:
      isLone && only
        ? { language: "hcl", title: only[0], text: textOf(only[1]), marks: applies ? ["applied"] : [] }
        : undefined,
    mayBeIncomplete,
  };
}

/** Some generators put the opening tag in a paragraph, whose end closes the element before its files. */
function takeBackFiles(element: HTMLElement): void {
  const paragraph = element.parentElement;
  if (paragraph?.localName !== "p" || element.querySelector("pre")) return;
  while (paragraph.nextElementSibling?.matches("[data-file], [data-commands]"))
    element.append(paragraph.nextElementSibling);
}

function commandsOf(element: HTMLElement): string[] | undefined {
  const block = element.querySelector("[data-commands]");
  const text = block ? codeOf(block) : blockText(element.getAttribute("commands") ?? "");
  return text.trim() === "" ? undefined : text.trimEnd().split("\n");
}

/** A permalink or a lesson's link is read where it stands, whatever site it names. */
async function fromAddress(address: string): Promise<Source> {
  const fragment = address.slice(address.indexOf("#"));
  if (isPermalink(fragment)) return { scenario: await decodeFragment(fragment) };
  const name = lessonNamedBy(fragment);
  const lesson = await (name === undefined ? fromFolder(address) : loadCourseLesson(name));
  return { scenario: lesson.start, lesson };
}

async function fromFolder(address: string): Promise<Lesson> {
  if (address.includes("#")) throw new Refusal("unreachable", { name: address });
  return (await downloaded(import("../lesson"), address)).fetchLesson(address, document.baseURI);
}

function fromBlocks(element: HTMLElement): Scenario {
  const edited = filesOf(element.querySelectorAll("[data-file]:not([data-applied])"));
  const before = filesOf(element.querySelectorAll("[data-file][data-applied]"));
  const files = edited.size > 0 ? edited : unnamedBlock(element);
  const applied = before.size > 0 ? { files: new Map([...files, ...before]), options: NO_OPTIONS } : null;
  return createScenario({ files, applied });
}

function filesOf(blocks: Iterable<Element>): Files {
  const files = new Map<string, string>();
  for (const block of blocks) {
    const path = block.getAttribute("data-file") ?? "";
    if (pathProblem(path, files)) throw new Refusal("badPath", { path });
    files.set(path, codeOf(block));
  }
  return files;
}

function unnamedBlock(element: HTMLElement): Files {
  const pre = [...element.querySelectorAll("pre")].findLast((pre) => !pre.closest("[data-commands]"));
  if (!pre) throw new Refusal("nothingToOpen");
  return new Map([["main.tf", codeOf(pre)]]);
}

/** Site generators wrap code in more elements, and put line numbers and copy buttons beside it. */
function codeOf(block: Element): string {
  const inner = (selector: string) => [...block.querySelectorAll(selector)].at(-1);
  const code = (inner("code") ?? inner("pre") ?? block).cloneNode(true) as Element;
  for (const lineBreak of code.querySelectorAll("br")) lineBreak.replaceWith("\n");
  return blockText(code.textContent);
}
