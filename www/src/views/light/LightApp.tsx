// The light layout: the code, and under it only as much as its result needs.

import type { ComponentType } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { Button, Notice, Prose, Tabs, useMessages, usePlayground, useQuery, useStyles } from "..";
import { isEditable, pathsOn } from "../../model";
import { AddressPane } from "../addresses/AddressPane";
import { Editor } from "../files/Editor";
import files from "../files/files.css?inline";
import { ListPane } from "../lists/ListPane";
import { messages as shellMessages } from "../messages";
import { PlanTab } from "../plan/PlanTab";
import { Stopped } from "../shell/OutputPane";
import shell from "../shell/shell.css?inline";
import { Status } from "../shell/Status";
import { Toasts } from "../shell/Toasts";
import { useReplay } from "../terminal/replay";
import { TerminalTab } from "../terminal/TerminalTab";
import tokens from "../ui/tokens.css?inline";
import ui from "../ui/ui.css?inline";
import { BlockEditor } from "./BlockEditor";
import css from "./light.css?inline";
import type { LiveBlock } from "./live-block";
import { messages } from "./messages";
import { Transcript, Values } from "./Results";

interface Properties {
  readonly block: LiveBlock | undefined;
  readonly actions: readonly ComponentType[];
  readonly onClose?: () => void;
}

export function LightApp({ block, actions, onClose }: Properties) {
  [tokens, ui, shell, files, css].forEach(useStyles);
  const t = useMessages(messages);
  const words = useMessages(shellMessages);
  const playground = usePlayground();
  const { settings, result, selected, store } = playground;
  const [showsPlan, setShowsPlan] = useState(false);
  const instances = useQuery("addresses", [0, 0, false, ""])?.instances ?? 0;
  const opened = block?.opened.value;
  const hasCommands = !block && store.start.value.commands !== undefined;
  const isPlanned = block
    ? opened !== undefined &&
      opened.status !== "skipped" &&
      !opened.exchanges &&
      playground.plannedFiles.value?.size !== 0
    : !hasCommands;
  const hasErrors = (result.value?.errors ?? 0) > 0;
  const hasPlan = isPlanned && (instances > 0 || hasErrors);
  useEffect(() => void (selected.value !== undefined && setShowsPlan(true)), [selected.value]);
  useReplay(hasCommands);

  return (
    <div class="fit">
      <div class="playground" lang={settings.value.language} data-theme={settings.value.theme} data-layout="light">
        <div class="light" role="group" aria-label={t("label")} tabIndex={-1}>
          <Code block={block} />
          <Stopped />
          {opened?.status === "skipped" && opened.reason && (
            <div class="pane-note">
              <Notice kind="info">
                <Prose text={opened.reason} />
              </Notice>
            </div>
          )}
          {opened?.exchanges && <Transcript opened={opened} />}
          {hasCommands && <TerminalTab />}
          {isPlanned && <ListPane />}
          {isPlanned && (instances > 0 ? <AddressPane /> : <Values shown={opened?.shown} />)}
          {isPlanned && (showsPlan || hasErrors) && (
            <div class="pane-body light-plan" data-errors-only={!showsPlan || undefined}>
              <PlanTab />
            </div>
          )}
          <Toasts />
          <div class="light-foot">
            {hasPlan ? (
              <Status />
            ) : (
              <span class="light-state muted" role="status">
                {block && !opened ? words("loading") : isPlanned && result.value?.ok && t("noResources")}
              </span>
            )}
            <div class="row">
              {isPlanned && opened?.canFollow && (
                <Button
                  variant="quiet"
                  small
                  aria-pressed={opened.follows}
                  title={t("follows.hint")}
                  onClick={() => block && (block.follows.value = !opened.follows)}
                >
                  {t("follows")}
                </Button>
              )}
              {hasPlan && !hasErrors && (
                <Button variant="quiet" small aria-expanded={showsPlan} onClick={() => setShowsPlan(!showsPlan)}>
                  {words("tab.plan")}
                </Button>
              )}
              <Button variant="quiet" small onClick={() => (block ?? store).reset()}>
                {words("reset")}
              </Button>
              {opened?.status !== "skipped" && actions.map((Action) => <Action />)}
              {onClose && <Button variant="quiet" small icon="close" label={t("close")} onClick={onClose} />}
            </div>
          </div>
        </div>
      </div>
    </div>
  );
}

/** The block's text, with the files beside it behind a row of names. */
function Code({ block }: Pick<Properties, "block">) {
  const t = useMessages(messages);
  const playground = usePlayground();
  const { store, revealed } = playground;
  const panel = useId();
  const [chosen, setChosen] = useState<string>();
  const { files, open } = store.scenario.value;
  const opened = block?.opened.value;
  const isShown = (path: string) =>
    !playground.isHidden(path) &&
    isEditable(path, files.get(path) ?? "") &&
    !opened?.parts.some((part) => part.path === path);
  const paths = opened?.exchanges ? [] : [...pathsOn("config", files), ...pathsOn("values", files)].filter(isShown);
  useEffect(() => revealed.subscribe((target) => target?.focus && setChosen(target.location.path)), []);
  const current = paths.find((path) => path === chosen);

  if (!block) {
    const path = current ?? paths.find((path) => open.includes(path)) ?? paths[0];
    return (
      <>
        {paths.length > 1 && (
          <div class="pane-head">
            <Tabs
              label={t("files")}
              tabs={paths.map((id) => ({ id, label: id }))}
              current={path}
              panel={panel}
              onSelect={setChosen}
            />
          </div>
        )}
        <div id={panel} class="light-code" role={paths.length > 1 ? "tabpanel" : undefined}>
          {path !== undefined && <Editor path={path} onReveal={() => {}} />}
        </div>
      </>
    );
  }
  return (
    <>
      <div class="light-code">
        <BlockEditor block={block} />
      </div>
      {paths.length > 0 && (
        <div class="light-files row" role="group" aria-label={t("files")}>
          <span class="muted">{t(opened?.status === "runs" ? "earlier" : "supplied")}</span>
          {paths.map((path) => (
            <Button
              key={path}
              variant="quiet"
              small
              aria-expanded={path === current}
              onClick={() => setChosen(path === current ? undefined : path)}
            >
              <code>{path}</code>
            </Button>
          ))}
        </div>
      )}
      {current !== undefined && (
        <div class="light-code beside">
          <Editor path={current} onReveal={() => {}} />
        </div>
      )}
    </>
  );
}
