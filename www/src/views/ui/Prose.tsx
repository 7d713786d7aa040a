import type { Message } from "#engine";
import { explanationSegments, segmentsOf } from "../../i18n";
import { usePlayground } from "../hooks";

/** Text whose `backticks` become code, or an explanation from the engine in the reader's language. */
export function Prose({ text }: { text: string | Message }) {
  const { language } = usePlayground();
  const segments = typeof text === "string" ? segmentsOf(text) : explanationSegments(text, language.value);
  return <span class="prose">{segments.map(({ text, code }) => (code ? <code>{text}</code> : text))}</span>;
}
