import type { Translation } from "../../i18n";
import type en from "./en";

export default {
  linkTruncated: "リンクが途中で切れているため開けません。リンク全体をコピーするか、もう一度送ってもらってください。",
  linkCorrupt: "リンクが壊れているため開けません。コピーし直すか、新しいリンクを送ってもらってください。",
  linkNewer:
    "このリンクは新しいバージョンの planground で作られています。ページを再読み込みするか、リンクを作成したサイトで開いてください。",
  linkTooLarge: "リンクにするには大きすぎます。上限は {megabytes} MB、{files} ファイルです。",
  zipCorrupt:
    "`{name}` を zip として読み込めません。壊れているか、パスワード付きの可能性があります。展開してからフォルダーを開いてください。",
  projectTooLarge: "大きすぎます。プロジェクトの上限はテキスト {megabytes} MB、{files} ファイルです。",
  nothingToOpen: "開けるテキストファイルがありません。",
  badPath:
    "`{path}` はファイル名として使えません。`modules/app/main.tf` のような相対パスで、重複しない名前を付けてください。",
  unreachable: "`{name}` を読み込めませんでした。存在することを確認して、もう一度お試しください。",
  noLesson: "`{name}` というレッスンはありません。フルページの「レッスン」から選んでください。",
  lessonNewer: "このレッスンは、より新しいリリースの planground 向けに書かれています。",
  lessonInvalid: "このレッスンの `{path}` の `{place}` に誤りがあります。正しい形式: `{expected}`。",
  tool: "`{path}` はツール用のフォルダーのためスキップしました。",
  state: "`{path}` は機密情報を含む可能性がある実際のステートのためスキップしました。",
  binary: "`{path}` はテキストではないためスキップしました。",
  encoding: "`{path}` を読み込めません。{line} 行目が UTF-8 でも UTF-16 でもありません。UTF-8 で保存してください。",
  nul: "`{path}` を読み込めません。{line} 行目に NUL 文字があります。削除するか、UTF-8 で保存してください。",
  large: "`{path}` は大きすぎます。1 ファイルの上限は {megabytes} MB です。",
  name: "`{path}` は一部の OS で使えない名前のためスキップしました。",
  openInPage: "新しいタブでページ全体に開く",
} satisfies Translation<typeof en>;
