import { catalogue } from "../../i18n";

export const dialogMessages = catalogue(
  {
    exact: "Exact",
    "exact.means": "These plan and apply as their real provider does. Random values come from a fixed seed.",
    catalogued: "Catalogued",
    "catalogued.means":
      "Their arguments, defaults and what forces replacement come from the real provider. Ids and addresses are made up, and no cloud checks the values.",
    inferred: "Inferred",
    "inferred.means":
      "Their shape comes from your configuration. Addresses, creates and destroys are exact; results are placeholders, and an update may really be a replacement.\n\nA comment in the block can say more: `# planground: forces_replacement = [name]` in a resource, `# planground: returns = {results}` in a data source.",
    declare: "Declare what forces replacement",
    "declare.why":
      "The playground doesn’t know which changes `{kind}` can make in place. Its provider’s documentation does.",
    "declare.choose": "A change to these replaces the resource",
    "declare.changes": "changes now",
    "declare.comment": "Every other change is then an update in place. It is a comment, so Terraform ignores it:",
    "declare.refused": "The comment can’t be added. Fix the errors first, or move the resource to a .tf file.",
    "madeUp.about":
      "No cloud is asked, so these results are invented. To choose one, add a comment to the `data` block: `# planground: returns = {results}`.",
    keep: "Keep every type for use offline",
    "keep.about": "The types that you have used work offline already.",
    "keep.busy": "Downloading…",
    "keep.done": "Every type now works offline.",
    "keep.failed": "Some could not be fetched. Check your connection, and try again.",
    add: "Add the comment",
    "written.about":
      "A `dynamic` block writes one block for each element of its `for_each`. The highlighted blocks are what it wrote; they all belong to one resource.",
    "written.instance": "Instance",
    "written.none": "No instance has a dynamic block.",
    "written.empty": "no blocks: the collection is empty",
    "written.unknown": "the collection is known only after apply",
    "written.cut": "Only the first {count} lines are shown.",
  },
  {
    fr: {
      exact: "Exactes",
      "exact.means":
        "Elles se planifient et s’appliquent comme avec leur vrai fournisseur. Les valeurs aléatoires viennent d’une graine fixe.",
      catalogued: "Cataloguées",
      "catalogued.means":
        "Leurs arguments, leurs valeurs par défaut et ce qui force un remplacement viennent du vrai fournisseur. Les identifiants et les adresses sont inventés, et aucun cloud ne vérifie les valeurs.",
      inferred: "Déduites",
      "inferred.means":
        "Leur forme vient de votre configuration. Les adresses, les créations et les destructions sont exactes ; les résultats sont fictifs, et une modification peut en réalité être un remplacement.\n\nUn commentaire dans le bloc peut en dire plus : `# planground: forces_replacement = [name]` dans une ressource, `# planground: returns = {results}` dans une source de données.",
      declare: "Déclarer ce qui force un remplacement",
      "declare.why":
        "Le bac à sable ne sait pas quels changements `{kind}` peut faire sur place. La documentation de son fournisseur le dit.",
      "declare.choose": "Modifier ceux-ci remplace la ressource",
      "declare.changes": "change ici",
      "declare.comment":
        "Tout autre changement est alors une modification sur place. C’est un commentaire, donc Terraform l’ignore :",
      "declare.refused":
        "Impossible d’ajouter le commentaire. Corrigez d’abord les erreurs, ou déplacez la ressource dans un fichier .tf.",
      "madeUp.about":
        "Aucun cloud n’est interrogé : ces résultats sont inventés. Pour en choisir un, ajoutez un commentaire au bloc `data` : `# planground: returns = {results}`.",
      keep: "Garder tous les types hors ligne",
      "keep.about": "Les types déjà utilisés fonctionnent hors ligne.",
      "keep.busy": "Téléchargement…",
      "keep.done": "Tous les types fonctionnent maintenant hors ligne.",
      "keep.failed": "Certains n’ont pas pu être téléchargés. Vérifiez votre connexion, puis réessayez.",
      add: "Ajouter le commentaire",
      "written.about":
        "Un bloc `dynamic` écrit un bloc pour chaque élément de son `for_each`. Les blocs surlignés sont ceux qu’il a écrits ; tous appartiennent à une seule ressource.",
      "written.instance": "Instance",
      "written.none": "Aucune instance n’a de bloc dynamique.",
      "written.empty": "aucun bloc : la collection est vide",
      "written.unknown": "la collection n’est connue qu’après l’application",
      "written.cut": "Seules les {count} premières lignes sont affichées.",
    },
    ja: {
      exact: "正確",
      "exact.means": "実際のプロバイダーと同じようにプランと適用を行います。ランダムな値は固定のシードから作られます。",
      catalogued: "カタログ収録",
      "catalogued.means":
        "引数、デフォルト値、置換が必要になる条件は、実際のプロバイダーに基づいています。ID やアドレスは架空のもので、クラウドによる値の検証は行われません。",
      inferred: "推測",
      "inferred.means":
        "形は設定から推測します。アドレス、作成、削除は正確ですが、結果は仮の値で、更新は実際には置換になる可能性があります。\n\nブロック内のコメントで補えます。リソースには `# planground: forces_replacement = [name]`、データソースには `# planground: returns = {results}` と書きます。",
      declare: "置換が必要になる引数を宣言",
      "declare.why":
        "`{kind}` がどの変更をその場で行えるか、プレイグラウンドにはわかりません。プロバイダーのドキュメントで確認できます。",
      "declare.choose": "変更するとリソースが置換されるもの",
      "declare.changes": "今回変更",
      "declare.comment": "それ以外の変更は、その場での更新になります。コメントなので Terraform は無視します。",
      "declare.refused": "コメントを追加できません。先にエラーを直すか、リソースを .tf ファイルに移してください。",
      "madeUp.about":
        "クラウドには問い合わせないため、これらの結果は架空のものです。値を指定するには、`data` ブロックにコメント `# planground: returns = {results}` を追加します。",
      keep: "すべてのタイプをオフライン用に保存",
      "keep.about": "使用したタイプはすでにオフラインで使えます。",
      "keep.busy": "ダウンロード中…",
      "keep.done": "すべてのタイプがオフラインで使えるようになりました。",
      "keep.failed": "一部を取得できませんでした。接続を確認して、もう一度お試しください。",
      add: "コメントを追加",
      "written.about":
        "`dynamic` ブロックは、`for_each` の要素ごとにブロックを 1 つ生成します。強調されているのが生成されたブロックで、すべて 1 つのリソースに属します。",
      "written.instance": "インスタンス",
      "written.none": "dynamic ブロックを持つインスタンスはありません。",
      "written.empty": "ブロックなし：コレクションが空です",
      "written.unknown": "コレクションは適用後に確定します",
      "written.cut": "最初の {count} 行だけを表示しています。",
    },
  },
);
