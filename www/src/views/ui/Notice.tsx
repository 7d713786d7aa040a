import type { ComponentChildren } from "preact";
import { useMessages } from "../hooks";
import { messages } from "../messages";
import type { Announcement } from "../playground";
import { Button } from "./Button";
import { Icon } from "./Icon";

interface Properties {
  readonly kind: Announcement["kind"];
  readonly children: ComponentChildren;
  /** Buttons, shown after the text. */
  readonly actions?: ComponentChildren;
  readonly onDismiss?: () => void;
}

export function Notice({ kind, children, actions, onDismiss }: Properties) {
  const t = useMessages(messages);
  return (
    <div class={`notice ${kind}`}>
      <Icon name={kind === "success" ? "check" : kind} />
      <div class="notice-text">{children}</div>
      {actions}
      {onDismiss && <Button variant="quiet" small icon="close" label={t("dismiss")} onClick={onDismiss} />}
    </div>
  );
}

/** What a pane says when it has nothing to show. */
export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="empty">{children}</p>;
}
