// The user's changes, in the forms in which a real project takes them.

import { useEffect, useId, useState } from "preact/hooks";
import { Button, Dialog, Prose, Tabs, useMessages, usePlayground, useQuery } from "..";
import { messages } from "./messages";

const FILE_NAME = "planground.patch";
/** A longer text is cut on the screen, and still copied whole. */
const MOST_SHOWN = 100_000;

type Form = "patch" | "blocks" | "sh" | "powershell";

export function PatchDialog({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const playground = usePlayground();
  const { engine, store } = playground;
  const panel = useId();
  const [form, setForm] = useState<Form>("patch");
  const [patch, setPatch] = useState<Uint8Array>();
  const [copied, setCopied] = useState<"patch.copied" | "patch.notCopied">();
  const moves = useQuery("moves", []);
  useEffect(() => {
    const { options } = store.start.peek();
    const ask = async () => engine.ask("patch", { files: await playground.originalFiles(), options }, ".");
    ask().then(setPatch, () => onClose());
  }, []);

  const patchText = patch && new TextDecoder("utf-8", { ignoreBOM: true }).decode(patch);
  const text = (form === "patch" ? patchText : moves?.[form]) ?? "";
  // The clipboard holds text, so it would spoil the bytes of a file in another encoding.
  const canCopy = text !== "" && !/[\uFFFD\0]/.test(text);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied("patch.copied");
    } catch {
      setCopied("patch.notCopied");
    }
  };
  const choose = (chosen: string) => {
    setForm(chosen as Form);
    setCopied(undefined);
  };
  const forms: Form[] = moves?.count ? ["patch", "blocks", "sh", "powershell"] : ["patch"];
  const footer = (
    <>
      <span role="status">{copied && t(copied)}</span>
      <Button icon="copy" disabled={!canCopy} onClick={() => void copy()}>
        {t("patch.copy")}
      </Button>
      {form === "patch" && (
        <Button variant="primary" icon="down" disabled={!patch?.length} onClick={() => patch && download(patch)}>
          {t("patch.download")}
        </Button>
      )}
    </>
  );
  return (
    <Dialog title={t("patch")} wide onClose={() => onClose()} footer={footer}>
      <div class="patch-forms">
        <Tabs
          label={t("patch")}
          tabs={forms.map((id) => ({ id, label: t(`form.${id}`) }))}
          current={form}
          panel={panel}
          onSelect={choose}
        />
      </div>
      <div id={panel} class="stack" role="tabpanel" aria-label={t(`form.${form}`)}>
        <p>
          <Prose text={t(`form.${form}.hint`)} />
        </p>
        <pre class="patch-text" lang="en" role="group" aria-label={t(`form.${form}`)} tabIndex={0}>
          {text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : text}
        </pre>
      </div>
    </Dialog>
  );
}

function download(patch: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([new Uint8Array(patch)], { type: "text/x-diff" }));
  Object.assign(document.createElement("a"), { href, download: FILE_NAME }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
