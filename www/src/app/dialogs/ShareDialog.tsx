import { useState } from "preact/hooks";
import { CHAT_LINK_CHARACTERS, exportedCommands, exportedFiles } from "../../share";
import { markdown } from "../../share/markdown";
import { Button, Dialog, Notice, useMessages, usePlayground } from "../../views";
import { messages as shellMessages } from "../../views/messages";
import { messages } from "../messages";
import { CopyField, LinkNotices, Part, SITE, type DialogProperties } from "./parts";
import { Output, Sharing, type Outgoing } from "./sharing";

const NO_STEPS = { applies: false, edits: [], removed: [], isExact: true };

export function ShareDialog({ onClose }: DialogProperties) {
  const t = useMessages(messages);
  return (
    <Dialog title={t("shareTitle")} onClose={onClose}>
      <Sharing>
        {(offer) => (
          <>
            <Part title={t("link")} help={t("linkHelp")}>
              <Output offer={offer}>{(outgoing) => <Link {...outgoing} />}</Output>
            </Part>
            <Part title={t("markdown")} help={t("markdownHelp")}>
              <Output offer={offer}>{(outgoing) => <Post {...outgoing} />}</Output>
            </Part>
            <Part title={t("zip")} help={t("zipHelp")}>
              <Zip {...offer.plain} hasOwnState={offer.withState !== undefined} />
            </Part>
          </>
        )}
      </Sharing>
    </Dialog>
  );
}

function linkOf({ fragment }: Outgoing): string | undefined {
  return typeof fragment === "string" ? SITE + fragment : undefined;
}

function Link(outgoing: Outgoing) {
  const t = useMessages(messages);
  const link = linkOf(outgoing);
  return (
    <>
      <LinkNotices fragment={outgoing.fragment} />
      {link && link.length > CHAT_LINK_CHARACTERS && (
        <Notice kind="warning">{t("longLink", { count: link.length, limit: CHAT_LINK_CHARACTERS })}</Notice>
      )}
      {link && <CopyField name={t("link")} text={link} rows={2} button={t("copyLink")} primary />}
    </>
  );
}

function Post(outgoing: Outgoing) {
  const t = useMessages(messages);
  const output = usePlayground().isVeiled.value ? "" : (outgoing.shared?.text ?? "");
  const labels = { applied: t("asApplied"), open: t("openInPlanground") };
  const post = markdown({ scenario: outgoing.scenario, output, link: linkOf(outgoing), labels });
  return <CopyField name="Markdown" text={post} rows={2} button={t("copyMarkdown")} />;
}

function Zip({ scenario, shared, hasOwnState }: Outgoing & { hasOwnState: boolean }) {
  const t = useMessages(messages);
  const shell = useMessages(shellMessages);
  const [failed, setFailed] = useState(false);
  const steps = shared?.reproduction ?? NO_STEPS;
  const download = async () => {
    const { zipFiles } = await import("../../share/zip");
    const href = URL.createObjectURL(await zipFiles(exportedFiles(scenario, steps)));
    Object.assign(document.createElement("a"), { href, download: "planground.zip" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    setFailed(false);
  };
  return (
    <>
      {(hasOwnState || !steps.isExact) && (
        <Notice kind="warning">{t(hasOwnState ? "zipWithoutState" : "inexact")}</Notice>
      )}
      <pre class="share-text">{exportedCommands(scenario, steps)}</pre>
      {failed && <Notice kind="error">{shell("failure.part")}</Notice>}
      <div class="share-row">
        <Button icon="down" onClick={() => void download().catch(() => setFailed(true))}>
          {t("downloadZip")}
        </Button>
      </div>
    </>
  );
}
