import { adoptStyles, type EditorExtension } from "..";
import { instanceCounts } from "./counts";
import css from "./hover.css?inline";
import { valueTooltips } from "./tooltip";

const extension: EditorExtension = (playground, path) => {
  adoptStyles(playground.root, css);
  return [valueTooltips(playground, path), instanceCounts(playground, path)];
};

export default extension;
