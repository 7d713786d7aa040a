import { catalogue } from "../../i18n/catalogue";
import type { Language } from "../../model";
import { FILE_BYTES, type Refusal, type Skipped } from "../../share";
import en from "./en";
import fr from "./fr";
import ja from "./ja";

// In place, not on demand: these are for when things fail, the network included.
export const messages = catalogue(en, { fr, ja });

type Say = (key: keyof typeof en, values: Record<string, string | number>) => string;

export function describeRefusal({ reason, details }: Refusal, language: Language): string {
  return (messages.in(language) as Say)(reason, details);
}

export function describeSkipped(skipped: Skipped, language: Language): string {
  return (messages.in(language) as Say)(skipped.problem, { ...skipped, megabytes: FILE_BYTES >> 20 });
}
