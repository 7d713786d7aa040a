import type { Scenario } from "../../model";
import { CHAT_LINK_CHARACTERS } from "../../share";
import { exportedCommands, exportedFiles, markdown } from "../../share/export";
import { Button, Dialog, Notice, useMessages, usePlayground, useQuery } from "../../views";
import { messages } from "../messages";
import { CopyField, LinkNotices, Part, SecretGate, SITE, useFragment, type DialogProperties } from "./parts";

export function ShareDialog({ onClose }: DialogProperties) {
  const t = useMessages(messages);
  const { store, engine } = usePlayground();
  const scenario = store.scenario.value;
  const fragment = useFragment(scenario);
  const link = typeof fragment === "string" ? SITE + fragment : undefined;
  const output = useQuery("text", []);
  const { failure, paused } = engine;
  const isReady = fragment !== undefined && (output !== undefined || failure.value !== undefined || paused.value);
  const labels = { applied: t("asApplied"), open: t("openInPlanground") };
  const post = markdown({ scenario, output: output ?? "", link, labels });
  return (
    <Dialog title={t("shareTitle")} onClose={onClose}>
      <SecretGate>
        <Part title={t("link")} help={t("linkHelp")}>
          <LinkNotices fragment={fragment} />
          {link && link.length > CHAT_LINK_CHARACTERS && (
            <Notice kind="warning">{t("longLink", { count: link.length, limit: CHAT_LINK_CHARACTERS })}</Notice>
          )}
          {link && <CopyField name={t("link")} text={link} rows={2} button={t("copyLink")} primary />}
        </Part>
        <Part title={t("markdown")} help={t("markdownHelp")}>
          {isReady && <CopyField name="Markdown" text={post} rows={2} button={t("copyMarkdown")} />}
        </Part>
        <Part title={t("zip")} help={t("zipHelp")}>
          <pre class="share-text">{exportedCommands(scenario)}</pre>
          <div class="share-row">
            <Button icon="down" onClick={() => void downloadZip(scenario)}>
              {t("downloadZip")}
            </Button>
          </div>
        </Part>
      </SecretGate>
    </Dialog>
  );
}

async function downloadZip(scenario: Scenario): Promise<void> {
  const { zipFiles } = await import("../../share/zip");
  const href = URL.createObjectURL(await zipFiles(exportedFiles(scenario)));
  Object.assign(document.createElement("a"), { href, download: "planground.zip" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
