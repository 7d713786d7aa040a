import { useComputed } from "@preact/signals";
import { useState } from "preact/hooks";
import { Icon, useMessages, usePlayground, useWindow, VirtualList } from "..";
import { fileName, folderOf, isEditable, isUnlisted, isWithin, rootOf, UNREAD } from "../../model";
import { messages } from "./messages";
import { search } from "./search";

const ROW_HEIGHT = 26;
const MATCH_HEIGHT = 42;
const MOST_MATCHES = 500;

interface Row {
  readonly path: string;
  readonly isFolder: boolean;
}

/** The rows below `folder`: its folders, each followed by its own rows if it is open, then its files. */
function rowsOf(paths: readonly string[], folder: string, isOpen: (folder: string) => boolean): Row[] {
  const start = folder === "." ? 0 : folder.length + 1;
  const inside = new Map<string, string[]>();
  const files: Row[] = [];
  for (const path of paths) {
    const end = path.indexOf("/", start);
    if (end >= 0)
      (inside.get(path.slice(0, end)) ?? inside.set(path.slice(0, end), []).get(path.slice(0, end)))?.push(path);
    else if (!isUnlisted(path)) files.push({ path, isFolder: false });
  }
  const folders = [...inside].flatMap(([path, below]) => [
    { path, isFolder: true },
    ...(isOpen(path) ? rowsOf(below, path, isOpen) : []),
  ]);
  return [...folders, ...files];
}

/** Every file of the project, and a search through their names and their text. */
export function FileTree({ current }: { current: string }) {
  const t = useMessages(messages);
  const playground = usePlayground();
  const { store, result } = playground;
  const [query, setQuery] = useState("");
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [[start, count], setWindow] = useWindow();
  const files = store.files.value;
  const root = rootOf({ options: store.options.value });
  const faulty = useComputed(
    () =>
      result.value?.diagnostics
        .flatMap(({ severity, location }) => (severity === "error" && location ? [location.path] : []))
        .join("\n") ?? "",
  ).value.split("\n");
  const paths = [...files.keys()].filter((path) => !playground.isHidden(path)).sort();

  const isOpen = (folder: string) => toggled.get(folder) ?? (isWithin(current, folder) || isWithin(root, folder));
  const choose = async ({ path, isFolder }: Row) => {
    if (isFolder) setToggled(new Map(toggled).set(path, !isOpen(path)));
    await playground.supply([isFolder ? `${path}/*` : path]);
    if (isFolder) return;
    const content = store.files.peek().get(path) ?? "";
    if (isEditable(path, content)) store.showFile(path);
    else playground.notify({ kind: "info", text: t(content === UNREAD ? "notRead" : "notText", { path }) });
  };
  const place = (row: Row) => (
    <button
      key={row.path}
      type="button"
      class={files.get(row.path) === UNREAD ? "muted" : undefined}
      title={row.path}
      style={{ "--depth": query ? 0 : row.path.split("/").length - 1 }}
      aria-expanded={row.isFolder ? isOpen(row.path) : undefined}
      aria-current={row.path === current || undefined}
      onClick={() => void choose(row)}
    >
      {row.isFolder && <Icon name="folder" />}
      <span>{fileName(row.path)}</span>
      {query && folderOf(row.path) !== "." && <small>{folderOf(row.path)}</small>}
      {faulty.some((path) => isWithin(path, row.path)) && <b role="img" aria-label={t("hasError")} />}
    </button>
  );
  const named = (path: string) => !isUnlisted(path) && path.toLowerCase().includes(query.toLowerCase());
  const rows = query ? paths.filter(named).map((path) => ({ path, isFolder: false })) : rowsOf(paths, ".", isOpen);
  const matches = query ? search(files, paths, query, MOST_MATCHES) : [];

  return (
    <nav class="tree" aria-label={t("files")}>
      <input
        class="field"
        type="search"
        aria-label={t("search")}
        placeholder={t("search")}
        autocapitalize="off"
        spellcheck={false}
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      {query && (
        <small class="muted" role="status">
          {t(matches.length === MOST_MATCHES ? "firstMatches" : "matches", { count: matches.length })}
        </small>
      )}
      <VirtualList
        label={t(query ? "search" : "files")}
        rowHeight={query ? MATCH_HEIGHT : ROW_HEIGHT}
        class={query ? "matches" : undefined}
        total={rows.length + matches.length}
        start={start}
        onWindow={setWindow}
      >
        {[...rows, ...matches].slice(start, start + count).map((row) =>
          "isFolder" in row ? (
            place(row)
          ) : (
            <button
              key={`${row.path}:${row.line}`}
              type="button"
              title={`${row.path}:${row.line}\n${row.text}`}
              onClick={() => playground.reveal(row, true)}
            >
              <small>{`${row.path}:${row.line}`}</small>
              <code>{row.text}</code>
            </button>
          ),
        )}
      </VirtualList>
    </nav>
  );
}
