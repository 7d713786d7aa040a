import type { Stray } from "#engine";
import { useState } from "preact/hooks";
import { Button, Empty, Notice, Prose, SourceLink, useMessages, useQuery, useStyles } from "..";
import { Assignments } from "./Assignments";
import { messages } from "./messages";
import { ModuleCard } from "./ModuleCard";
import css from "./variables.css?inline";

const PAGE = 30;
const RANKS = ["option", "auto", "json", "tfvars", "env", "default"] as const;

export function VariablesTab() {
  useStyles(css);
  const t = useMessages(messages);
  const [most, setMost] = useState(PAGE);
  const answer = useQuery("variables", [most]);
  if (!answer) return null;
  const { variables, strays, modules, more, stale } = answer;
  if (variables.length + strays.length + modules.length === 0) {
    return (
      <Empty>
        <Prose text={t(stale ? "unreadable" : "none")} />
      </Empty>
    );
  }
  return (
    <div class="scroll stack variables" tabIndex={0} role="group" aria-label={t("title")}>
      {stale && <Notice kind="warning">{t("stale")}</Notice>}
      {strays.map((stray) => (
        <StrayNotice stray={stray} />
      ))}
      {variables.map((variable) => (
        <Assignments key={variable.declared.name} variable={variable} />
      ))}
      {modules.map((module) => (
        <ModuleCard key={module.address} module={module} />
      ))}
      {more > 0 && <Button onClick={() => setMost(most + PAGE)}>{t("more", { count: more })}</Button>}
      <details class="variables-ranks">
        <summary>{t("ranks")}</summary>
        <ol reversed>
          {RANKS.map((rank) => (
            <li>
              <Prose text={t(`rank.${rank}`)} />
            </li>
          ))}
        </ol>
      </details>
    </div>
  );
}

function StrayNotice({ stray: { name, offer, outcome, meant, module } }: { stray: Stray }) {
  const t = useMessages(messages);
  return (
    <Notice kind={outcome === "error" ? "error" : "warning"}>
      <Prose text={t(`stray.${outcome}`, { name, source: offer.source })} />{" "}
      {meant !== undefined && <Prose text={t("meant", { name: meant })} />}{" "}
      {module !== undefined && <Prose text={t("stray.module", { module })} />}{" "}
      {offer.location && <SourceLink location={offer.location} />}
    </Notice>
  );
}
