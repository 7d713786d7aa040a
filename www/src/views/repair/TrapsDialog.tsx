// Every counted block whose objects would shift, with the worst that removing one item costs.

import type { Finding } from "#engine";
import { Button, Dialog, Notice, Prose, useMessages, usePlayground, useQuery } from "..";
import { messages } from "./messages";
import type { Request } from "./RepairDialog";

interface Properties {
  readonly onRepair: (request: Request) => void;
  readonly onClose: () => void;
}

export function TrapsDialog({ onRepair, onClose }: Properties) {
  const t = useMessages(messages);
  const playground = usePlayground();
  const audit = useQuery("audit", []);
  const findings = audit?.findings.filter(({ file }) => !playground.isHidden(file)) ?? [];
  const row = ({ address, file, line, list, worst }: Finding) => (
    <li key={address}>
      <div>
        <code>{address}</code>
        <small class="muted">
          {file}:{line} · {list}
        </small>
      </div>
      <span>
        {worst.replaced > 0 && <span class="badge replace">{t("traps.replaced", { count: worst.replaced })}</span>}{" "}
        {worst.changed > 0 && <span class="badge update">{t("traps.changed", { count: worst.changed })}</span>}
        {worst.replaced + worst.changed === 0 && <span class="badge destroy">{t("traps.hidden")}</span>}
      </span>
      <Button
        small
        aria-label={t("traps.convert.named", { address })}
        onClick={() => onRepair({ kind: "block", choices: [address] })}
      >
        {t("traps.convert")}
      </Button>
    </li>
  );
  const footer = findings.length > 0 && (
    <Button variant="primary" onClick={() => onRepair({ kind: "all" })}>
      {t("convert.all")}
    </Button>
  );
  return (
    <Dialog title={t("traps")} wide onClose={() => onClose()} footer={footer}>
      <div role="status">
        {!audit && <p class="muted">{t("traps.wait")}</p>}
        {audit?.obstacle && (
          <Notice kind="warning">
            <Prose text={audit.obstacle} />
          </Notice>
        )}
        {audit && !audit.obstacle && (
          <p>{findings.length > 0 ? t("traps.found", { count: findings.length }) : t("traps.none")}</p>
        )}
      </div>
      {findings.length > 0 && <ul class="traps">{findings.map(row)}</ul>}
    </Dialog>
  );
}
