import type { Adjustment, Declared } from "#engine";
import { Prose, SourceLink, useMessages } from "..";
import { messages } from "./messages";

export function Declaration({ declared, prefix }: { declared: Declared; prefix: string }) {
  return (
    <>
      <SourceLink location={declared.location}>
        <strong>{prefix + declared.name}</strong>
      </SourceLink>
      <code class="variables-type">{declared.constraint}</code>
      {(["sensitive", "ephemeral"] as const).map(
        (setting) =>
          declared[setting] && (
            <span class="badge sensitive" lang="en">
              {setting}
            </span>
          ),
      )}
    </>
  );
}

export function Adjustments({ adjustments }: { adjustments: readonly Adjustment[] }) {
  const t = useMessages(messages);
  if (adjustments.length === 0) return null;
  return (
    <ul class="variables-adjustments">
      {adjustments.map(({ kind, path, value, meant }) => (
        <li class={kind === "dropped" || kind === "nullKept" ? "warning" : "info"}>
          <Prose text={t(`adjusted.${kind}`, { path, value })} />{" "}
          {meant !== undefined && <Prose text={t("meant", { name: meant })} />}
        </li>
      ))}
    </ul>
  );
}
