import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useMessages } from "../hooks";
import { messages } from "../messages";
import { Button } from "./Button";

interface Properties {
  readonly title: string;
  readonly onClose: () => void;
  readonly wide?: boolean;
  /** Buttons, with the main one last. */
  readonly footer?: ComponentChildren;
  readonly children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. The focus returns to where it was. */
export function Dialog({ title, onClose, wide, footer, children }: Properties) {
  const t = useMessages(messages);
  const id = useId();
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={id}
      onClose={(event) => event.currentTarget.isConnected && onClose()}
      onPointerDown={(event) => event.target === event.currentTarget && onClose()}
    >
      <div class="dialog-head">
        <h2 id={id}>{title}</h2>
        <Button variant="quiet" icon="close" label={t("close")} onClick={onClose} />
      </div>
      <div class="dialog-body">{children}</div>
      {footer && <div class="dialog-foot">{footer}</div>}
    </dialog>
  );
}
