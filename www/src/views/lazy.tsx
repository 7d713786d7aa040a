import { signal, type ReadonlySignal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useMessages } from "./hooks";
import { messages } from "./messages";
import { Notice } from "./ui/Notice";

export interface Lazy<T> {
  readonly failed: ReadonlySignal<boolean>;
  /** Starts the download, once. A component that called this renders again when it has come. */
  readonly load: () => T | undefined;
  /** Starts a download that failed again. */
  readonly retry: () => void;
}

export function lazy<T>(importer: () => Promise<T>): Lazy<T> {
  const loaded = signal<T | undefined>(undefined);
  const failed = signal(false);
  let request: Promise<unknown> | undefined;
  const load = () => {
    request ??= importer().then(
      (value) => (loaded.value = value),
      () => (failed.value = true),
    );
    return loaded.value;
  };
  const retry = () => {
    if (!failed.peek()) return;
    request = undefined;
    failed.value = false;
    load();
  };
  return { failed, load, retry };
}

/** A component that is downloaded when it is first shown. */
export function Loaded<P extends object>({
  component,
  properties,
}: {
  component: Lazy<ComponentType<P>>;
  properties: P;
}) {
  const t = useMessages(messages);
  useLayoutEffect(component.retry, [component]);
  const Component = component.load();
  if (Component) return <Component {...properties} />;
  return (
    component.failed.value && (
      <div class="pane-note" role="alert">
        <Notice kind="error">{t("failure.part")}</Notice>
      </div>
    )
  );
}
