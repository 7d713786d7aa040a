import type { ComparedPlan, RepetitionComparison } from "#engine";
import { Dialog, Prose, useMessages, useQuery } from "..";
import { Picture, Row } from "./Row";
import { messages } from "./story-messages";

export function Comparison({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const both = useQuery("compareRepetitions", []);
  return (
    <Dialog title={t("compare.title")} wide onClose={onClose}>
      <div class="comparison">
        <Side name="count" both={both} />
        <Side name="for_each" both={both} />
      </div>
    </Dialog>
  );
}

function Side({ name, both }: { name: "count" | "for_each"; both: RepetitionComparison | undefined }) {
  const t = useMessages(messages);
  const plan = name === "count" ? both?.count : both?.forEach;
  return (
    <section aria-label={name}>
      <header>
        <h3>
          <code>{name}</code>
        </h3>
        <span class="muted">{t(`compare.${name}`)}</span>
        {both?.isWrittenWithCount === (name === "count") && <span class="badge">{t("compare.written")}</span>}
      </header>
      {plan ? (
        <Planned plan={plan} />
      ) : (
        <p class="muted">{both?.obstacle ? <Prose text={both.obstacle} /> : t("compare.wait")}</p>
      )}
    </section>
  );
}

function Planned({ plan: { addresses, counts } }: { plan: ComparedPlan }) {
  const t = useMessages(messages);
  const { rows, total } = addresses;
  const { add, change, destroy } = counts;
  return (
    <>
      <Picture addresses={addresses}>
        {rows.map((row, index) => (
          <div key={`${row.address} ${row.deposed}`} class="address">
            <Row rows={rows} row={{ ...row, fidelity: undefined }} index={index} />
          </div>
        ))}
      </Picture>
      {total > rows.length && <p class="muted">{t("compare.more", { count: total - rows.length })}</p>}
      <footer class="mono" lang="en">
        {add + change + destroy > 0
          ? `Plan: ${add} to add, ${change} to change, ${destroy} to destroy.`
          : "No changes."}
      </footer>
    </>
  );
}
