import { useMessages, usePlayground } from "../hooks";
import { messages } from "../messages";

const TERRAFORM_VERSION = "1.15.5";
/** Whoever publishes the site knows where its repository is. */
const SOURCE = (import.meta.env.VITE_SOURCE_URL as string | undefined) ?? "guide/source.html";

export function About() {
  const t = useMessages(messages);
  const about = t("about", { version: TERRAFORM_VERSION });
  if (usePlayground().settings.value.layout !== "page") return <div class="about">{about}</div>;
  return (
    <footer class="about">
      <a href="guide/index.html" target="_blank">
        {t("guide")}
      </a>
      {" · "}
      <a href={SOURCE} target="_blank">
        {t("source")}
      </a>
      {" · "}
      {about}
    </footer>
  );
}
