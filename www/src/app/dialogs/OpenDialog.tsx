import { useState } from "preact/hooks";
import { createScenario, type Scenario } from "../../model";
import { orderedFiles } from "../../share/export";
import { Button, Dialog, useMessages, usePlayground } from "../../views";
import type { Desk } from "../desk";
import { messages } from "../messages";
import { openPicked } from "../open-files";
import { choose } from "../picked";
import { Part, type DialogProperties } from "./parts";

export function OpenDialog({ desk, onClose }: DialogProperties & { desk: Desk }) {
  const t = useMessages(messages);
  const playground = usePlayground();

  const pick = (kind: "files" | "folder") =>
    choose(kind, (picked) => {
      onClose();
      void openPicked(playground, picked);
    });
  const startAfresh = () => {
    onClose();
    playground.store.load(
      createScenario({ files: new Map(["main.tf", "terraform.tfvars"].map((path) => [path, ""])) }),
    );
  };

  return (
    <Dialog title={t("openTitle")} onClose={onClose}>
      <div class="share-part">
        <div class="share-row">
          <Button icon="up" onClick={() => pick("files")}>
            {t("chooseFiles")}
          </Button>
          <Button icon="folder" onClick={() => pick("folder")}>
            {t("chooseFolder")}
          </Button>
          <Button icon="add" onClick={startAfresh}>
            {t("newProject")}
          </Button>
        </div>
        <p class="share-help">{t("openHelp")}</p>
      </div>
      <DraftList desk={desk} onClose={onClose} />
    </Dialog>
  );
}

function DraftList({ desk, onClose }: DialogProperties & { desk: Desk }) {
  const t = useMessages(messages);
  const language = usePlayground().language.value;
  const [drafts, setDrafts] = useState(() => (desk.flush(), desk.drafts.list()));
  const [doomed, setDoomed] = useState<string>();
  const open = (id: string) => {
    onClose();
    desk.openDraft(id);
  };
  const remove = (id: string) => {
    desk.removeDraft(id);
    setDrafts(desk.drafts.list());
  };
  return (
    <Part title={t("drafts")} help={drafts.length === 0 ? t("noDrafts") : undefined}>
      <ul class="share-drafts">
        {drafts.map(({ id, scenario, savedAt }) => {
          const name = nameOf(scenario) ?? t("untitled");
          const isCurrent = id === desk.draftId.value;
          const saved = new Date(savedAt).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
          const facts = [saved, t("fileCount", { count: scenario.files.size }), ...(isCurrent ? [t("current")] : [])];
          return (
            <li key={id}>
              <button type="button" aria-current={isCurrent} onClick={() => (isCurrent ? onClose() : open(id))}>
                <code>{name}</code>
                <span class="share-help">{facts.join(" · ")}</span>
              </button>
              {!isCurrent && (
                <Button
                  variant={doomed === id ? "plain" : "quiet"}
                  icon="trash"
                  label={doomed === id ? undefined : t("deleteDraft", { name })}
                  onClick={() => (doomed === id ? remove(id) : setDoomed(id))}
                >
                  {doomed === id && t("confirmDelete")}
                </Button>
              )}
            </li>
          );
        })}
      </ul>
    </Part>
  );
}

/** The first line of the first and last files, which is usually the configuration's and the values'. */
function nameOf({ files }: Scenario): string | undefined {
  const lines = orderedFiles(files).flatMap(([, text]) => /\S.{0,59}/.exec(text)?.[0] ?? []);
  return lines.length > 1 ? `${lines[0]} … ${lines.at(-1)}` : lines[0];
}
