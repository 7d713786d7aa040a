import type { ModuleInputs } from "#engine";
import { SourceLink, useMessages } from "..";
import { messages } from "./messages";
import { Adjustments, Declaration } from "./parts";

/** What one module instance was passed, beside what it received. */
export function ModuleCard({ module: { address, location, inputs } }: { module: ModuleInputs }) {
  const t = useMessages(messages);
  return (
    <section class="variables-card" aria-label={address}>
      <div class="variables-head row">
        <SourceLink location={location}>
          <strong>{address}</strong>
        </SourceLink>
        {inputs.length === 0 && <span class="muted">{t("noInputs")}</span>}
      </div>
      {inputs.map(({ declared, argument, passed, received }) => (
        <div class="variables-input" role="group" aria-label={declared.name}>
          <div class="row">
            <Declaration declared={declared} prefix="" />
          </div>
          <dl>
            <div>
              <dt>{argument ? <SourceLink location={argument}>{t("passed")}</SourceLink> : t("passed")}</dt>
              <dd>{passed === undefined ? t(argument ? "notEvaluated" : "notPassed") : <code>{passed}</code>}</dd>
            </div>
            <div>
              <dt>{t("received")}</dt>
              <dd>{received ? <code>{received.text}</code> : t(passed === undefined ? "notEvaluated" : "refused")}</dd>
            </div>
          </dl>
          <Adjustments adjustments={received?.adjustments ?? []} />
        </div>
      ))}
    </section>
  );
}
