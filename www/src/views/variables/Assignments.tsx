import type { RootVariable } from "#engine";
import { Prose, SourceLink, useMessages } from "..";
import { messages } from "./messages";
import { Adjustments, Declaration } from "./parts";

/** Every source that gave a root variable a value, the winner first. */
export function Assignments({ variable: { declared, assignments, received } }: { variable: RootVariable }) {
  const t = useMessages(messages);
  return (
    <section class="variables-card" aria-label={`var.${declared.name}`}>
      <div class="variables-head row">
        <Declaration declared={declared} prefix="var." />
      </div>
      {assignments.length > 0 && (
        <ol class="variables-assignments">
          {assignments.map(({ rank, source, location, text }, index) => (
            <li class={index === 0 ? "wins" : "beaten"}>
              <span class="variables-rank" title={t("rank", { rank })}>
                <span aria-hidden="true">{rank}</span>
                <span class="unseen">{t("rank", { rank })}</span>
              </span>
              {location ? (
                <SourceLink location={location}>{rank === 1 ? source : `${source}:${location.line}`}</SourceLink>
              ) : (
                <span class="source-link">{source}</span>
              )}
              <code>{text}</code>
              <span class={index === 0 ? "badge success" : "badge neutral"}>{t(index === 0 ? "wins" : "beaten")}</span>
            </li>
          ))}
        </ol>
      )}
      {received ? (
        received.adjustments.length > 0 && (
          <div class="variables-result">
            <span class="muted">{t("received")}</span> <code>{received.text}</code>
            <Adjustments adjustments={received.adjustments} />
          </div>
        )
      ) : (
        <p class="variables-result variables-refused">
          <Prose text={assignments.length > 0 ? t("refused") : t("missing", { name: declared.name })} />
        </p>
      )}
    </section>
  );
}
