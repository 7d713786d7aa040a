import { useState } from "preact/hooks";
import { Button, useMessages, usePlayground } from "..";
import { CATALOGUE } from "../../engine";
import { dialogMessages } from "./dialog-messages";

async function download(file: string): Promise<unknown> {
  return (await fetch(new URL(file, CATALOGUE))).json();
}

/** The site's service worker keeps each file that passes through it. */
async function downloadProvider(provider: string): Promise<void> {
  const { files } = (await download(`${provider}/index.json`)) as { files: Record<string, unknown> };
  await Promise.all(Object.keys(files).map((file) => download(`${provider}/${file}`)));
}

/** Shows only on the site's own pages, since nothing else is kept for use offline. */
export function KeepAll() {
  const t = useMessages(dialogMessages);
  const { engine } = usePlayground();
  const [status, setStatus] = useState<"busy" | "done" | "failed">();
  const script = (navigator.serviceWorker as ServiceWorkerContainer | undefined)?.controller?.scriptURL;
  if (script !== new URL("../sw.js", CATALOGUE).href) return null;
  const keep = async () => {
    setStatus("busy");
    const results = await Promise.allSettled((await engine.ask("providers")).map(downloadProvider));
    setStatus(results.every(({ status }) => status === "fulfilled") ? "done" : "failed");
  };
  return (
    <div class="row">
      <Button small disabled={status === "busy"} onClick={() => void keep()}>
        {t("keep")}
      </Button>
      <span class="muted" role="status">
        {t(`keep.${status ?? "about"}`)}
      </span>
    </div>
  );
}
