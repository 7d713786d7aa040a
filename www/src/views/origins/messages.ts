import { catalogue } from "../../i18n";

export const messages = catalogue(
  {
    unknown: "Why it is unknown",
    sensitive: "Why it is sensitive",
    null: "Why it is null",
    inModule: "in {module}",
    skipped: { one: "{count} more step", other: "{count} more steps" },
    validate: "Caught by validate, before any value was read.",
    plan: "Caught by plan, before anything was changed.",
    apply: "Caught by apply: only then was the value known.",
  },
  {
    fr: {
      unknown: "Pourquoi cette valeur est inconnue",
      sensitive: "Pourquoi cette valeur est sensible",
      null: "Pourquoi cette valeur est null",
      inModule: "dans {module}",
      skipped: { one: "{count} autre étape", other: "{count} autres étapes" },
      validate: "Détecté par validate, avant la lecture des valeurs.",
      plan: "Détecté par plan, avant toute modification.",
      apply: "Détecté par apply : la valeur n’était pas connue plus tôt.",
    },
    ja: {
      unknown: "値が未確定である理由",
      sensitive: "値が機密である理由",
      null: "値が null である理由",
      inModule: "{module} 内",
      skipped: "ほか {count} ステップ",
      validate: "値を読み込む前に、validate で検出されました。",
      plan: "何も変更される前に、plan で検出されました。",
      apply: "値が確定した時点で、apply で検出されました。",
    },
  },
);
