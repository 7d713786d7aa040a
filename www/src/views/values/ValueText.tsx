import type { ShownValue } from "#engine";
import { useMessages, useStyles } from "..";
import { messages } from "./messages";
import css from "./values.css?inline";

const SPACE_NAMES: Readonly<Record<string, string>> = { " ": "space", "\t": "tab", "\r": "return", "\n": "newline" };

/** The marks for white space are drawn by CSS, so that copying the text gives the string itself. */
function withSpaceMarks(text: string) {
  return text.split(/([ \t\r\n])/).map((part, index) => {
    if (index % 2 === 0) return part;
    const mark = <span data-space={SPACE_NAMES[part]}>{part === "\n" ? "" : part}</span>;
    return part === "\n" ? [mark, part] : mark;
  });
}

export function ValueText({ value }: { value: ShownValue | undefined }) {
  useStyles(css);
  const t = useMessages(messages);
  if (!value) return <p class="value-failed">{t("failed")}</p>;
  const isStandIn = !value.verbatim && value.text.startsWith("(");
  return (
    <pre class={`value-text ${value.verbatim ? "verbatim" : isStandIn ? "stand-in" : ""}`} lang="en">
      {value.verbatim ? withSpaceMarks(value.text) : value.text}
    </pre>
  );
}
