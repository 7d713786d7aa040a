import { catalogue } from "../../i18n";

export const messages = catalogue(
  {
    none: "Nothing is applied yet, so there is no `terraform.tfstate`. Apply writes it.",
    instances: { one: "{count} instance", other: "{count} instances" },
    copy: "Copy",
    copied: "The state is on the clipboard.",
    notCopied: "The state could not be copied. `terraform state pull` prints it in the terminal.",
    secrets: { one: "{count} secret lies in this file in clear", other: "{count} secrets lie in this file in clear" },
    why: "`sensitive` hides a value in plans, not in the state: whoever reads the file reads the secret. Only `ephemeral` values stay out of it.",
    unmarked: "a copy that is not marked sensitive, so plans show it too",
    inClear: "secret in clear",
  },
  {
    fr: {
      none: "Rien n’est encore appliqué : il n’y a donc pas de `terraform.tfstate`. Appliquer l’écrit.",
      instances: { one: "{count} instance", other: "{count} instances" },
      copy: "Copier",
      copied: "L’état est dans le presse-papiers.",
      notCopied: "L’état n’a pas pu être copié. `terraform state pull` l’affiche dans le terminal.",
      secrets: {
        one: "{count} secret figure en clair dans ce fichier",
        other: "{count} secrets figurent en clair dans ce fichier",
      },
      why: "`sensitive` masque une valeur dans les plans, pas dans l’état : qui lit le fichier lit le secret. Seules les valeurs `ephemeral` n’y entrent pas.",
      unmarked: "une copie non marquée comme sensible, que les plans affichent donc aussi",
      inClear: "secret en clair",
    },
    ja: {
      none: "まだ何も適用されていないため、`terraform.tfstate` はありません。適用すると作成されます。",
      instances: "{count} 個のインスタンス",
      copy: "コピー",
      copied: "ステートをクリップボードにコピーしました。",
      notCopied: "ステートをコピーできませんでした。ターミナルの `terraform state pull` で表示できます。",
      secrets: "このファイルには {count} 件の機密値が平文で保存されています",
      why: "`sensitive` が値を隠すのはプランの中だけで、ステートでは隠されません。ファイルを読める人は機密値も読めます。保存されないのは `ephemeral` の値だけです。",
      unmarked: "機密の印が付いていないコピーのため、プランにも表示されます",
      inClear: "平文の機密値",
    },
  },
);
