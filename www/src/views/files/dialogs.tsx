import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import {
  isWithin,
  isUnlisted,
  joinPath,
  pathProblem,
  rootOf,
  sideOf,
  withFile,
  withFileOpen,
  withoutPath,
  withPathRenamed,
  type PathProblem,
  type Side,
} from "../../model";
import { Button, Dialog, Icon, Prose, useMessages, usePlayground, useSelected } from "..";
import { messages } from "./messages";

const SUGGESTIONS: Record<Side, string[]> = {
  config: ["main.tf", "variables.tf", "outputs.tf", "locals.tf"],
  values: ["terraform.tfvars", "prod.tfvars", "dev.tfvars"],
};

export function NewFileDialog({ side, onClose }: { side: Side; onClose: () => void }) {
  const t = useMessages(messages);
  const { store } = usePlayground();
  const files = store.files.value;
  const root = rootOf({ options: store.options.value });
  // Terraform knows a values file by its ending.
  const named = (path: string) =>
    side === "values" && path !== "" && sideOf(path) !== side
      ? `${path.replace(/\.json$/, "")}.tfvars${path.endsWith(".json") ? ".json" : ""}`
      : path;
  const add = (typed: string) => {
    const path = named(typed);
    store.change((scenario) => withFileOpen(withFile(scenario, path, path.endsWith(".json") ? "{}\n" : ""), path));
    onClose();
  };
  return (
    <Dialog title={t("new")} onClose={onClose}>
      <PathForm
        label={t("path")}
        initial={SUGGESTIONS[side].map((name) => joinPath(root, name)).find((path) => !files.has(path)) ?? ""}
        submit={t("add")}
        check={(path) => pathProblem(named(path), files)}
        onSubmit={add}
      >
        <p class="muted">
          <Prose text={t("hint")} />
        </p>
      </PathForm>
    </Dialog>
  );
}

/** Every file and folder, with each folder just before its contents. */
function placesOf(paths: readonly string[]): string[] {
  const places = paths.flatMap((path) =>
    path.split("/").map((_, depth, parts) => parts.slice(0, depth + 1).join("\0")),
  );
  return [...new Set(places)].sort().map((place) => place.replaceAll("\0", "/"));
}

export function FilesDialog({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const playground = usePlayground();
  const { store } = playground;
  const [renaming, setRenaming] = useState<string>();
  const list = useRef<HTMLUListElement>(null);
  const files = store.files.value;
  const paths = [...files.keys()].filter((path) => !isUnlisted(path));
  const locked = paths.filter((path) => playground.isReadOnly(path) || playground.isHidden(path));

  const check = (from: string, to: string) => pathProblem(to, withoutPath(store.scenario.peek(), from).files);
  const rename = (from: string, to: string) => {
    if (from !== to) store.change((scenario) => withPathRenamed(scenario, from, to));
    setRenaming(undefined);
    list.current?.focus();
  };
  const remove = (place: string) => {
    store.change((scenario) => withoutPath(scenario, place));
    list.current?.focus();
  };

  return (
    <Dialog title={t("files")} onClose={onClose}>
      <ul ref={list} class="file-tree" tabIndex={-1} aria-label={t("files")}>
        {placesOf(paths.filter((path) => !playground.isHidden(path))).map((path) => (
          <li key={path} style={{ "--depth": path.split("/").length - 1 }}>
            {renaming === path ? (
              <PathForm
                label={t("newPath", { path })}
                initial={path}
                submit={t("save")}
                check={(to) => check(path, to)}
                onSubmit={(to) => rename(path, to)}
                onCancel={() => rename(path, path)}
              />
            ) : (
              <>
                {!files.has(path) && <Icon name="folder" />}
                <code>{path.split("/").at(-1)}</code>
                {!locked.some((other) => isWithin(other, path)) && (
                  <>
                    <Button
                      variant="quiet"
                      icon="edit"
                      label={t("rename", { path })}
                      onClick={() => setRenaming(path)}
                    />
                    <Button variant="quiet" icon="trash" label={t("delete", { path })} onClick={() => remove(path)} />
                  </>
                )}
              </>
            )}
          </li>
        ))}
      </ul>
      <p class="muted">{t("undoable")}</p>
    </Dialog>
  );
}

interface PathFormProperties {
  readonly label: string;
  readonly initial: string;
  readonly submit: string;
  readonly check: (path: string) => PathProblem | undefined;
  readonly onSubmit: (path: string) => void;
  /** If given, Escape ends only this form, and not the dialog around it. */
  readonly onCancel?: () => void;
  readonly children?: ComponentChildren;
}

function PathForm({ label, initial, submit, check, onSubmit, onCancel, children }: PathFormProperties) {
  const t = useMessages(messages);
  const playground = usePlayground();
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<PathProblem>();
  useSelected(input);
  const send = (event: Event) => {
    event.preventDefault();
    const path = (input.current?.value ?? "").trim().replace(/^\.\//, "");
    const found = playground.isHidden(path) ? "taken" : check(path);
    setProblem(found);
    if (!found) onSubmit(path);
  };
  const cancel = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || event.isComposing || !onCancel) return;
    event.preventDefault();
    onCancel();
  };
  return (
    <form class="path-form" onSubmit={send} onKeyDown={cancel}>
      <label for={id}>{label}</label>
      <input
        ref={input}
        id={id}
        autofocus
        class="field mono"
        defaultValue={initial}
        aria-invalid={problem !== undefined}
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
      />
      <Button type="submit" variant="primary">
        {submit}
      </Button>
      {problem && (
        <p role="alert">
          <Prose text={t(problem)} />
        </p>
      )}
      {children}
    </form>
  );
}
