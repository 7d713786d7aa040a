import { Icon, Prose, SourceLink, useMessages, usePlayground, useQuery, useStyles } from "..";
import { messages } from "./messages";
import css from "./notes.css?inline";

/** What Terraform accepts in silence. Folded, so that the plan keeps its room. */
export function Notes() {
  useStyles(css);
  const t = useMessages(messages);
  const playground = usePlayground();
  const found = useQuery("notes", [], { background: true })?.notes ?? [];
  const notes = found.filter(({ location }) => !playground.isHidden(location.path));
  if (notes.length === 0) return null;
  return (
    <details class="notes">
      <summary>
        <Icon name="info" />
        <b>{t("count", { count: notes.length })}</b>
        <span class="muted">{t("whose")}</span>
      </summary>
      <ul>
        {notes.map(({ title, detail, location }, index) => (
          <li key={index}>
            <div class="notes-head">
              <strong>
                <Prose text={title} />
              </strong>
              <SourceLink location={location} />
            </div>
            <Prose text={detail} />
          </li>
        ))}
      </ul>
    </details>
  );
}
