import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { describeRefusal } from "../../embed/messages";
import { fileName, isWithin, relativePath, rootOf, textOf, type Content } from "../../model";
import { isState, Origin, Refusal } from "../../share";
import { Button, Dialog, Notice, Prose, useMessages, usePlayground, type Announcement } from "../../views";
import { Check } from "../dialogs/parts";
import { choose } from "../picked";
import { messages } from "./messages";

export interface StateFile {
  readonly name: string;
  readonly read: () => Promise<Content>;
}

/** While set, the dialog is open. A state that was dropped waits here for the user's word. */
export const stateRequest = signal<{ readonly dropped?: StateFile } | undefined>(undefined);

export function StateDialog({ dropped, onClose }: { dropped?: StateFile; onClose: () => void }) {
  const t = useMessages(messages);
  const playground = usePlayground();
  const { store, engine, origin } = playground;
  const [problem, setProblem] = useState<Announcement["text"]>();
  const scenario = store.scenario.value;
  const { ownState } = scenario;

  const use = async (file: Promise<StateFile> | StateFile) => {
    try {
      const { name, read } = await file;
      const imported = await engine.edit("importState", [textOf(await read())], (scenario, { baseline }) =>
        baseline ? { ...scenario, applied: baseline, ownState: { name, saved: false } } : scenario,
      );
      if (!imported?.baseline) return setProblem(imported?.problem);
      onClose();
      playground.notify({ kind: "success", text: t("imported", { name, count: imported.objects }) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setProblem(describeRefusal(error, playground.language.peek()));
    }
  };
  const pick = () =>
    choose("files", (picking) => {
      const first = picking.then(async ({ folder }) => {
        const name = (await folder.list())[0]?.name ?? "";
        return { name, read: () => new Origin(folder).read(name) };
      });
      void use(first);
    });
  const root = rootOf(scenario);
  const inFolder = (path: string) => ({
    name: relativePath(root, path),
    read: () => origin?.read(path) ?? Promise.resolve(""),
  });
  const found = dropped ? [dropped] : origin ? statesOf([...scenario.files.keys()], root).map(inFolder) : [];

  return (
    <Dialog title={t("stateTitle")} onClose={onClose}>
      <p>
        <Prose text={t("stateHelp")} />
      </p>
      <div class="share-row">
        {found.map((file, at) => (
          <Button key={file.name} variant={at === 0 && !ownState ? "primary" : "plain"} onClick={() => void use(file)}>
            {t("useState", { name: file.name })}
          </Button>
        ))}
        <Button icon="up" onClick={pick}>
          {t("chooseState")}
        </Button>
      </div>
      {problem && (
        <div role="alert">
          <Notice kind="error">
            <Prose text={problem} />
          </Notice>
        </div>
      )}
      <p class="share-help">{t("stateStays")}</p>
      {ownState && <KeptState onRemoved={onClose} />}
    </Dialog>
  );
}

/** A root module's own state, and those of its workspaces. */
function statesOf(paths: readonly string[], root: string): string[] {
  const isOwn = (path: string) => /^(terraform\.tfstate\.d\/[^/]+\/)?[^/]+\.tfstate$/.test(relativePath(root, path));
  const isUsual = (path: string) => Number(fileName(path) === "terraform.tfstate");
  const own = paths.filter((path) => isState(path) && isWithin(path, root) && isOwn(path));
  return own.sort((a, b) => isUsual(b) - isUsual(a) || a.length - b.length);
}

const SHOWN_CHARACTERS = 100_000;

function KeptState({ onRemoved }: { onRemoved: () => void }) {
  const t = useMessages(messages);
  const { store } = usePlayground();
  const { ownState, applied } = store.scenario.value;
  const save = (saved: boolean) =>
    store.change((scenario) => ({ ...scenario, ownState: ownState && { ...ownState, saved } }));
  const remove = () => {
    store.change((scenario) => ({ ...scenario, applied: null, ownState: undefined }));
    onRemoved();
  };
  return (
    <>
      <details class="share-details">
        <summary>{t("keepState")}</summary>
        <textarea
          class="share-text"
          aria-label={t("stateHolds")}
          readOnly
          rows={8}
          value={applied?.snapshot?.state.slice(0, SHOWN_CHARACTERS)}
        />
        <Check checked={ownState?.saved ?? false} onChange={save}>
          {t("saveState")}
        </Check>
      </details>
      <div class="share-row">
        <Button icon="trash" onClick={remove}>
          {t("removeState")}
        </Button>
      </div>
    </>
  );
}
