import { catalogue } from "../../i18n/catalogue";
import type { Language } from "../../model";
import type { Refusal, Skipped } from "../../share";
import en from "./en";
import fr from "./fr";
import ja from "./ja";

// In place, not on demand: these are for when things fail, the network included.
export const messages = catalogue(en, { fr, ja });

type Say = (key: keyof typeof en, values: Record<string, string | number>) => string;

export function describeRefusal({ reason, details }: Refusal, language: Language): string {
  return (messages.in(language) as Say)(reason, details);
}

const PATHS_NAMED = 5;

/** One sentence for each reason. */
export function describeSkipped(skipped: readonly Skipped[], language: Language): string[] {
  const t = messages.in(language);
  return [...new Set(skipped.map(({ problem }) => problem))].map((problem) => {
    const all = skipped.filter((skip) => skip.problem === problem).map(({ path }) => `\`${path}\``);
    const paths = all.slice(0, PATHS_NAMED).join(", ");
    const count = all.length - PATHS_NAMED;
    return t(`skipped.${problem}`, { paths: count > 0 ? t("andMore", { paths, count }) : paths });
  });
}
