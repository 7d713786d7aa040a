import { catalogue } from "../../i18n";

export const messages = catalogue(
  {
    project: "Project",
    root: "Root module",
    top: "(top folder)",
    values: "Values file",
    automaticOnly: "(automatic ones only)",
    addState: "Add your state",
    stateInUse: "State: {name}",
    stateTitle: "Plan against your own state",
    stateHelp:
      "Use `terraform.tfstate`, or a file with what `terraform state pull` or `terraform show -json` prints. It takes the place of what is applied here, and Undo takes that back.",
    stateStays:
      "A state holds secrets, so it stays in this tab’s memory. It goes into no draft, link or snippet unless you choose that for each.",
    useState: "Use {name}",
    chooseState: "Choose a file…",
    imported: {
      one: "The plan now starts from `{name}`, which has {count} object.",
      other: "The plan now starts from `{name}`, which has {count} objects.",
    },
    keepState: "Keep it over a reload",
    stateHolds: "What the state holds",
    saveState: "Save this state in the draft, in this browser",
    removeState: "Stop using this state",
    absentModules: { one: "{count} module is absent", other: "{count} modules are absent" },
    modulesTitle: "Modules from elsewhere",
    modulesHelp:
      "The page downloads nothing, so these are planned as black boxes. Add a module’s files here, or run `terraform init` and open the project again.",
    moduleFolder: "Folder…",
    moduleZip: "Zip…",
    moduleOrOpen: "Is this one of the absent modules?",
    useAsModule: "Use as {source}",
  },
  {
    fr: {
      project: "Projet",
      root: "Module racine",
      top: "(dossier principal)",
      values: "Fichier de valeurs",
      automaticOnly: "(automatiques seulement)",
      addState: "Ajouter votre état",
      stateInUse: "État : {name}",
      stateTitle: "Planifier depuis votre propre état",
      stateHelp:
        "Utilisez `terraform.tfstate`, ou un fichier contenant la sortie de `terraform state pull` ou de `terraform show -json`. Il remplace ce qui est appliqué ici, et Annuler revient en arrière.",
      stateStays:
        "Un état contient des secrets : il reste donc dans la mémoire de cet onglet. Il n’entre dans aucun brouillon, lien ou extrait, sauf si vous le choisissez pour chacun.",
      useState: "Utiliser {name}",
      chooseState: "Choisir un fichier…",
      imported: {
        one: "Le plan part maintenant de `{name}`, qui contient {count} objet.",
        other: "Le plan part maintenant de `{name}`, qui contient {count} objets.",
      },
      keepState: "Le garder après un rechargement",
      stateHolds: "Contenu de l’état",
      saveState: "Enregistrer cet état dans le brouillon, dans ce navigateur",
      removeState: "Ne plus utiliser cet état",
      absentModules: { one: "{count} module est absent", other: "{count} modules sont absents" },
      modulesTitle: "Modules externes",
      modulesHelp:
        "La page ne télécharge rien : ces modules sont donc planifiés comme des boîtes noires. Ajoutez ici les fichiers d’un module, ou lancez `terraform init` et rouvrez le projet.",
      moduleFolder: "Dossier…",
      moduleZip: "Zip…",
      moduleOrOpen: "Est-ce l’un des modules absents ?",
      useAsModule: "Utiliser comme {source}",
    },
    ja: {
      project: "プロジェクト",
      root: "ルートモジュール",
      top: "(最上位フォルダー)",
      values: "値ファイル",
      automaticOnly: "(自動読み込みのみ)",
      addState: "自分のステートを追加",
      stateInUse: "ステート: {name}",
      stateTitle: "自分のステートに対してプランする",
      stateHelp:
        "`terraform.tfstate`、または `terraform state pull` や `terraform show -json` の出力を保存したファイルを使います。ここで適用済みの内容と置き換わります。「元に戻す」で取り消せます。",
      stateStays:
        "ステートには秘密情報が含まれるため、このタブのメモリーにだけ保持します。個別に選ばない限り、下書き、リンク、埋め込みコードには入りません。",
      useState: "{name} を使う",
      chooseState: "ファイルを選ぶ…",
      imported: "`{name}`（オブジェクト {count} 個）を起点にプランします。",
      keepState: "再読み込み後も保持する",
      stateHolds: "ステートの内容",
      saveState: "このステートを、このブラウザーの下書きに保存する",
      removeState: "このステートの使用をやめる",
      absentModules: "{count} 個のモジュールがありません",
      modulesTitle: "外部のモジュール",
      modulesHelp:
        "このページは何もダウンロードしないため、これらはブラックボックスとしてプランされます。モジュールのファイルをここで追加するか、`terraform init` を実行してからプロジェクトを開き直してください。",
      moduleFolder: "フォルダー…",
      moduleZip: "zip…",
      moduleOrOpen: "これは不足しているモジュールですか?",
      useAsModule: "{source} として使う",
    },
  },
);
