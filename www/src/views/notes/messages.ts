import { catalogue } from "../../i18n";

export const messages = catalogue(
  {
    count: { one: "{count} note", other: "{count} notes" },
    whose: "from the playground, not from Terraform",
  },
  {
    fr: { count: { one: "{count} remarque", other: "{count} remarques" }, whose: "du bac à sable, pas de Terraform" },
    ja: { count: "ヒント {count} 件", whose: "Terraform ではなくプレイグラウンドからのものです" },
  },
);
