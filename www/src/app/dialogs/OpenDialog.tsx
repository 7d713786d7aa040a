import { starter, STARTERS, type Scenario } from "../../model";
import { Button, Dialog, useMessages, usePlayground } from "../../views";
import { messages } from "../messages";
import { openPicked } from "../open-files";
import { choose } from "../picked";
import { DraftList } from "./DraftList";
import { Part, type DialogProperties } from "./parts";

export function OpenDialog({ autosave, onClose }: DialogProperties) {
  const t = useMessages(messages);
  const playground = usePlayground();
  const pick = (kind: "files" | "folder") =>
    choose(kind, (picked) => {
      onClose();
      void openPicked(playground, picked);
    });
  const start = (scenario: Scenario) => {
    onClose();
    playground.store.load(scenario);
  };

  return (
    <Dialog title={t("openTitle")} onClose={onClose}>
      <div class="share-part">
        <div class="share-row">
          <Button icon="folder" onClick={() => pick("folder")}>
            {t("chooseFolder")}
          </Button>
          <Button icon="up" onClick={() => pick("files")}>
            {t("chooseFiles")}
          </Button>
        </div>
        <p class="share-help">{t("openHelp")}</p>
      </div>
      <Part title={t("starters")}>
        <div class="share-row">
          {STARTERS.map((name) => (
            <Button key={name} onClick={() => start(starter(name))}>
              {t(`starter.${name}`)}
            </Button>
          ))}
        </div>
      </Part>
      <DraftList autosave={autosave} onClose={onClose} />
    </Dialog>
  );
}
