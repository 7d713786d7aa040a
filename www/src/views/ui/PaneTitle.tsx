import type { ComponentChildren } from "preact";
import { usePlayground } from "../hooks";

/** A heading on the full page. An embedded playground adds nothing to its host's outline. */
export function PaneTitle({ children }: { children: ComponentChildren }) {
  const Title = usePlayground().settings.value.layout === "page" ? "h2" : "span";
  return <Title class="pane-title">{children}</Title>;
}
