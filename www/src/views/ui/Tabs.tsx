import type { ComponentChildren, TargetedKeyboardEvent } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Properties {
  readonly label: string;
  readonly tabs: readonly { readonly id: string; readonly label: ComponentChildren; readonly title?: string }[];
  readonly current: string | undefined;
  /** The id of the element that shows the current tab. */
  readonly panel: string;
  readonly onSelect: (id: string) => void;
}

/** A strip of tabs with one stop for the Tab key; arrows, Home and End move within it. */
export function Tabs({ label, tabs, current, panel, onSelect }: Properties) {
  const strip = useRef<HTMLDivElement>(null);
  const index = tabs.findIndex(({ id }) => id === current);
  const button = (at: number) => strip.current?.children[at] as HTMLElement | undefined;

  // scrollIntoView would scroll the host's page too.
  useEffect(() => {
    const [list, tab] = [strip.current, button(index)];
    if (!list || !tab) return;
    const least = tab.offsetLeft + tab.offsetWidth - list.clientWidth;
    list.scrollLeft = Math.min(Math.max(list.scrollLeft, least), tab.offsetLeft);
  }, [index, current]);

  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>) => {
    const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined || event.altKey) return;
    const at = (target + tabs.length) % tabs.length;
    event.preventDefault();
    onSelect(tabs[at]?.id ?? "");
    button(at)?.focus();
  };

  return (
    <div ref={strip} class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map(({ id, label, title }) => (
        <button
          key={id}
          type="button"
          role="tab"
          title={title}
          aria-selected={id === current}
          aria-controls={panel}
          tabIndex={id === current ? 0 : -1}
          onClick={() => onSelect(id)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
