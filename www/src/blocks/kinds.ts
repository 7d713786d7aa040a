// What a code block's language and marks are, however a page spells them.

import type { CodeBlock } from "#engine";

const HCL = /^(hcl2?|terraform|tf|tfvars|terraform-vars|hcl-terraform|opentofu|tofu)$/;
const SHELL = /^(sh|bash|zsh|shell|shell-?session|shellscript|sh-session|console|terminal|powershell|pwsh|ps1)$/;
const LOOKS_HCL =
  /^((resource|data|variable|output|module|provider|dynamic) "[^"\n]+".*|(locals|terraform|moved|lifecycle) )\{/m;
const LOOKS_LIKE_COMMANDS = /^\s*([$%❯] +)?(echo .*\| *)?(\w+=\S* +)*terraform +[a-z-]|^> \S/m;

/** With no name, as MkDocs writes its blocks by default, the text decides. */
export function languageOf(name: string | undefined, text: string): CodeBlock["language"] {
  if (name === undefined) return LOOKS_LIKE_COMMANDS.test(text) ? "shell" : LOOKS_HCL.test(text) ? "hcl" : "other";
  return HCL.test(name.toLowerCase()) ? "hcl" : SHELL.test(name.toLowerCase()) ? "shell" : "other";
}

/** A guess that needs no engine: whether a Run button would have anything to run. */
export function mayRun({ language, text, marks = [] }: CodeBlock): boolean {
  if (marks.includes("skip") || /^\s*(#|\/\/)\s*planground:.*\bskip\b/m.test(text)) return false;
  return language === "hcl" ? text.trim() !== "" : language === "shell" && LOOKS_LIKE_COMMANDS.test(text);
}

/** The words of a comment such as `planground: applied group=network`, or of an attribute's value. */
export function marksIn(text: string | null | undefined, isComment = false): string[] {
  const words = isComment ? /^\s*planground:(.*)$/s.exec(text ?? "")?.[1] : text;
  return words?.split(/[\s,]+/).filter((word) => word !== "") ?? [];
}
