import type { Line } from "#engine";
import type { ComponentChild } from "preact";
import { useMemo } from "preact/hooks";

/** One line of Terraform's output, in its colours. */
export function PlanLine({ line }: { line: Line }) {
  // Most lines are the same after a key, and Preact skips an element that it has seen.
  return useMemo(() => drawn(line), [JSON.stringify(line)]);
}

function drawn({ text, style, accents }: Line) {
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
