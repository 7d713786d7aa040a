import type { ComponentType } from "preact";
import { useRef } from "preact/hooks";
import type { Pane, Store } from "../../model";
import { AddressPane } from "../addresses/AddressPane";
import { LessonAside } from "../lessons/LessonAside";
import { FilePane } from "../files/FilePane";
import { useMessages, usePlayground, useStyles } from "../hooks";
import { ListPane } from "../lists/ListPane";
import { messages } from "../messages";
import { useReplay } from "../terminal/replay";
import { Empty } from "../ui/Notice";
import tokens from "../ui/tokens.css?inline";
import ui from "../ui/ui.css?inline";
import { About } from "./About";
import { OutputPane } from "./OutputPane";
import shell from "./shell.css?inline";
import { Splitter } from "./Splitter";
import { Status } from "./Status";
import { Toasts } from "./Toasts";
import { Toolbar } from "./Toolbar";

export function App({ actions, Bar }: { actions: readonly ComponentType[]; Bar?: ComponentType }) {
  [tokens, ui, shell].forEach(useStyles);
  const t = useMessages(messages);
  const { settings, store, study, isVeiled } = usePlayground();
  const { language, theme, layout, panes } = settings.value;
  const shows = (...any: Pane[]) =>
    any.some((pane) => panes.includes(pane) && (study.value?.lesson?.panes.includes(pane) ?? true));
  const veiled = isVeiled.value;
  useReplay();
  const grid = useRef<HTMLDivElement>(null);
  const page = layout === "page";
  const Main = page ? "main" : "div";

  return (
    <div class="fit">
      <div class="playground" lang={language} data-theme={theme} data-layout={layout}>
        <div class="frame" onKeyDown={(event) => undoByKey(event, store)}>
          {shows("toolbar") && <Toolbar actions={actions} Bar={Bar} />}
          <Main class="body">
            <LessonAside />
            <div class="panes" ref={grid}>
              {shows("config", "values", "lists") && (
                <div class="band inputs">
                  {shows("config") && <FilePane side="config" />}
                  {page && shows("config") && shows("values", "lists") && <Splitter grid={grid} axis="columns" />}
                  {shows("values", "lists") && (
                    <div class="column">
                      {shows("values") && <FilePane side="values" />}
                      {shows("lists") && !veiled && <ListPane />}
                    </div>
                  )}
                </div>
              )}
              {page && shows("addresses", "output") && <Splitter grid={grid} axis="rows" />}
              {shows("addresses", "output") && (
                <div class="band results">
                  {veiled && study.value?.lesson && <Empty>{t("veiled")}</Empty>}
                  {shows("addresses") && !veiled && <AddressPane />}
                  {shows("output") && !veiled && <OutputPane />}
                </div>
              )}
              <Toasts />
            </div>
          </Main>
          {shows("addresses", "output") && !veiled && <Status />}
          <About />
        </div>
      </div>
    </div>
  );
}

/** Text fields have an undo of their own, and editors bind these keys themselves. */
function undoByKey(event: KeyboardEvent, store: Store): void {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  if (event.target instanceof Element && event.target.closest("input, textarea, dialog, .cm-editor")) return;
  event.preventDefault();
  if (event.shiftKey) store.redo();
  else store.undo();
}
