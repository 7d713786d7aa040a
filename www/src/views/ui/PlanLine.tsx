import type { Line } from "#engine";
import type { ComponentChild } from "preact";

/** One line of Terraform's output, in its colours. */
export function PlanLine({ line: { text, style, accents } }: { line: Line }) {
  const parts: ComponentChild[] = [];
  let written = 0;
  for (const { start, end, kind } of accents) {
    parts.push(text.slice(written, start), <span data-accent={kind.toLowerCase()}>{text.slice(start, end)}</span>);
    written = end;
  }
  return (
    <div class="plan-line" data-style={style.toLowerCase()}>
      {parts}
      {text.slice(written)}
    </div>
  );
}
