import type { Location } from "#engine";
import type { ComponentChildren } from "preact";
import { usePlayground } from "../hooks";

/** `main.tf:3`, or the given children, as a link to that place in the editor. */
export function SourceLink({ location, children }: { location: Location; children?: ComponentChildren }) {
  const playground = usePlayground();
  const text = children ?? `${location.path}:${location.line}`;
  if (!playground.canReveal(location)) return <span class="source-link">{text}</span>;
  return (
    <button type="button" class="source-link" onClick={() => playground.reveal(location, true)}>
      {text}
    </button>
  );
}
