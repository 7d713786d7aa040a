import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { usePlayground } from "..";

interface Properties {
  readonly isTitle?: boolean;
  /** For what a click has just brought, in place of its button. */
  readonly takesFocus?: boolean;
  readonly children: ComponentChildren;
}

const MARGIN = 16;

/** A heading on the full page. An embedded lesson adds nothing to its host's outline. */
export function Heading({ isTitle, takesFocus, children }: Properties) {
  const element = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    const heading = element.current;
    if (!takesFocus || !heading) return;
    heading.focus();
    // What follows a heading comes into sight with it. Only the pane scrolls, never a host's page.
    heading.closest(".lesson-body")?.scrollTo({ top: heading.offsetTop - MARGIN });
  }, [takesFocus]);
  const Tag = usePlayground().settings.value.layout !== "page" ? "div" : isTitle ? "h2" : "h3";
  return (
    <Tag ref={element} class={isTitle ? "lesson-title" : "lesson-heading"} tabIndex={-1}>
      {children}
    </Tag>
  );
}
