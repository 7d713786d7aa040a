import { Button, Dialog, Prose, useMessages, usePlayground } from "../../views";
import { addModule } from "../open-files";
import { choose } from "../picked";
import { messages } from "./messages";

export function ModulesDialog({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const playground = usePlayground();
  const pick = (kind: "files" | "folder", folder: string) =>
    choose(kind, (picked) => {
      onClose();
      void addModule(playground, picked, folder);
    });
  return (
    <Dialog title={t("modulesTitle")} onClose={onClose}>
      <p>
        <Prose text={t("modulesHelp")} />
      </p>
      {playground.result.value?.absentModules.map(({ source, folder }) => (
        <div key={source} class="project-module" role="group" aria-label={source}>
          <code>{source}</code>
          <Button small icon="folder" onClick={() => pick("folder", folder)}>
            {t("moduleFolder")}
          </Button>
          <Button small icon="up" onClick={() => pick("files", folder)}>
            {t("moduleZip")}
          </Button>
        </div>
      ))}
    </Dialog>
  );
}
