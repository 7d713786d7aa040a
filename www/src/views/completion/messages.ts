import { catalogue } from "../../i18n";

export const messages = catalogue(
  { completions: "Completions" },
  { fr: { completions: "Suggestions" }, ja: { completions: "入力候補" } },
);
