import { useComputed } from "@preact/signals";
import { useId, useState } from "preact/hooks";
import {
  isEditable,
  commandLine,
  EXAMPLES,
  exampleOf,
  pathsOn,
  withExample,
  folderOf,
  isFormattable,
  isTerraformFile,
  joinPath,
  relativePath,
  rootOf,
  type Scenario,
  type Side,
} from "../../model";
import { useMessages, usePlayground, useQuery, useStyles } from "../hooks";
import { lazy, Loaded } from "../lazy";
import { messages } from "../messages";
import type { Playground } from "../playground";
import { FillButton } from "../shell/FillButton";
import { Button } from "../ui/Button";
import { Tabs } from "../ui/Tabs";
import { Editor } from "./Editor";
import css from "./files.css?inline";

const NEW_FILE = lazy(async () => (await import("./dialogs")).NewFileDialog);
const FILES = lazy(async () => (await import("./dialogs")).FilesDialog);
const TREE = lazy(async () => (await import("./FileTree")).FileTree);
const OPTIONS = lazy(async () => (await import("../options/RunOptions")).RunOptionsForm);

/** An editor with no file offers this one, which the first keystroke creates. */
const FIRST_FILE: Record<Side, string> = { config: "main.tf", values: "terraform.tfvars" };

/** With more files than this, the tabs are only the root module's, and a tree has the rest. */
const MOST_TABS = 12;

function isLargeProject({ files, options }: Scenario): boolean {
  return files.size > MOST_TABS || options.chdir !== undefined;
}

function tabsOf(playground: Playground, side: Side): string[] {
  const scenario = playground.store.scenario.value;
  const { files, open } = scenario;
  const [root, isLarge] = [rootOf(scenario), isLargeProject(scenario)];
  const loaded = scenario.options.args.flatMap(({ flag, value }) =>
    flag === "var-file" ? [joinPath(root, value)] : [],
  );
  const isNear = (path: string) =>
    !isLarge || loaded.includes(path) || (folderOf(path) === root && isTerraformFile(path));
  const isShown = (path: string) => !playground.isHidden(path) && isEditable(path, files.get(path) ?? "");
  const shown = new Map([...files].filter(([path]) => (isNear(path) || open.includes(path)) && isShown(path)));
  const all = pathsOn(side, shown, root).sort(
    (a, b) => Number(loaded.includes(b) && isLarge) - Number(loaded.includes(a) && isLarge),
  );
  const paths = all.filter((path, at) => at < MOST_TABS || open.includes(path));
  const first = joinPath(root, FIRST_FILE[side]);
  return paths.length > 0 || playground.isHidden(first) || files.has(first) ? paths : [first];
}

function Unused({ path }: { path: string }) {
  const t = useMessages(messages);
  const exists = usePlayground().store.files.peek().has(path);
  const isUsed = useQuery("isUsed", [path], { background: true });
  if (isUsed !== false || !exists) return null;
  return (
    <div class="values-foot">
      <span class="badge warning" title={t("files.unused.hint")}>
        {t("files.unused")}
      </span>
    </div>
  );
}

export function FilePane({ side }: { side: Side }) {
  useStyles(css);
  const t = useMessages(messages);
  const playground = usePlayground();
  const { store, settings } = playground;
  const panel = useId();
  const [open, setOpen] = useState<"new" | "files" | "options">();
  const close = () => setOpen(undefined);

  // Joined, so that typing in a file renders nothing here.
  const listing = useComputed(() => tabsOf(playground, side).join("\n")).value;
  const paths = listing.split("\n");
  const front = useComputed(() => store.scenario.value.open.join("\n")).value.split("\n");
  const path = paths.find((path) => front.includes(path)) ?? paths[0];
  const isLarge = useComputed(() => isLargeProject(store.scenario.value)).value;
  const [showsTree = isLarge, setShowsTree] = useState<boolean>();
  const hasTree = side === "config" && (isLarge || (settings.value.layout === "page" && paths.length > 1));
  if (!path) return null;
  const editable = settings.value.readOnly !== true;
  const root = rootOf({ options: store.options.value });
  const showsOptions = open === "options";

  return (
    <div class={`pane files ${side}`}>
      <div class="pane-head">
        {hasTree && (
          <Button
            class="tree-button"
            variant="quiet"
            small
            icon="folder"
            label={t("files.tree")}
            aria-expanded={showsTree}
            onClick={() => setShowsTree(!showsTree)}
          />
        )}
        <Tabs
          label={t(side)}
          tabs={paths.map((id) => ({
            id,
            label: side === "values" && paths.length > 1 ? <ValuesTab path={id} /> : relativePath(root, id),
            title: id,
          }))}
          current={path}
          panel={panel}
          onSelect={(path) => {
            close();
            store.showFile(path);
          }}
        />
        {editable && (
          <Button variant="quiet" small icon="add" label={t(`files.add.${side}`)} onClick={() => setOpen("new")} />
        )}
        <div class="pane-tools">
          {playground.isReadOnly(path) && <span class="badge neutral">{t("files.readOnly")}</span>}
          {side === "config" && settings.value.layout === "page" && <ExampleSwitch />}
          {side === "config" && isFormattable(path) && !playground.isReadOnly(path) && (
            <Button
              variant="quiet"
              small
              class="format"
              icon="format"
              label={t("files.format")}
              onClick={() => void import("./format").then(({ formatFile }) => formatFile(playground, path))}
            />
          )}
          {editable && side === "config" && (
            <Button variant="quiet" small icon="more" label={t("files.manage")} onClick={() => setOpen("files")} />
          )}
          {side === "config" && <FillButton pane="config" />}
          {editable && side === "values" && (
            <Button
              variant="quiet"
              small
              icon="options"
              title={t("options")}
              aria-expanded={showsOptions}
              onClick={() => setOpen(showsOptions ? undefined : "options")}
            >
              <span class="when-wide">{t("options")}</span>
            </Button>
          )}
        </div>
      </div>
      <div class="files-body" hidden={showsOptions}>
        {hasTree && showsTree && <Loaded component={TREE} properties={{ current: path }} />}
        <div id={panel} class="pane-body" role="tabpanel" aria-label={path}>
          <Editor path={path} onReveal={close} />
          {side === "config" && <Unused key={path} path={path} />}
        </div>
      </div>
      {showsOptions && <Loaded component={OPTIONS} properties={{}} />}
      {side === "values" && <ValuesFoot path={showsOptions ? undefined : path} />}
      {open === "new" && <Loaded component={NEW_FILE} properties={{ side, onClose: close }} />}
      {open === "files" && <Loaded component={FILES} properties={{ onClose: close }} />}
    </div>
  );
}

/** Among several values files, each tab says in a word how it is loaded; the foot says it in full. */
function ValuesTab({ path }: { path: string }) {
  const t = useMessages(messages);
  const { result, store } = usePlayground();
  const loading = result.value?.valuesFiles.find((file) => file.path === path)?.loading;
  return (
    <>
      {relativePath(rootOf({ options: store.options.value }), path)}
      {loading && (
        <small class="file-loading" data-loading={loading} title={t(`loading.${loading}`)} aria-hidden="true">
          {loading === "option" ? "-var-file" : t(loading === "unused" ? "loading.unused" : "loading.auto")}
        </small>
      )}
    </>
  );
}

function ExampleSwitch() {
  const t = useMessages(messages);
  const { store } = usePlayground();
  const current = useComputed(() => exampleOf(store.scenario.value)).value;
  if (!current) return null;
  return (
    <div class="examples" role="group" aria-label={t("example")}>
      <span class="muted when-wide" aria-hidden="true">
        {t("example")}
      </span>
      {EXAMPLES.map((name) => (
        <Button
          variant="quiet"
          small
          aria-pressed={name === current}
          onClick={() => name !== current && store.change((scenario) => withExample(scenario, name))}
        >
          <code>{name}</code>
        </Button>
      ))}
    </div>
  );
}

/** Whether Terraform reads the shown file, and the command line if there is more to it than `terraform plan`. */
function ValuesFoot({ path }: { path: string | undefined }) {
  const t = useMessages(messages);
  const { store, result, settings } = usePlayground();
  const loading = result.value?.valuesFiles.find((file) => file.path === path)?.loading;
  const options = store.options.value;
  const load = (value: string) =>
    store.change((scenario) => ({
      ...scenario,
      options: { ...scenario.options, args: [...scenario.options.args, { flag: "var-file", value }] },
    }));
  return (
    <div class="values-foot">
      {(path === undefined || options.args.length + options.env.length > 0) && (
        <code class="command-line" role="group" aria-label={t("options.command")} tabIndex={0}>
          {commandLine(options)}
        </code>
      )}
      {loading && (
        <span class={`badge ${loading === "unused" ? "warning" : "neutral"}`}>{t(`loading.${loading}`)}</span>
      )}
      {path !== undefined && loading === "unused" && settings.value.readOnly !== true && (
        <Button small onClick={() => load(relativePath(rootOf({ options }), path))}>
          {t("loading.use")}
        </Button>
      )}
    </div>
  );
}
