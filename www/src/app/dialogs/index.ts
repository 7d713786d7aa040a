// Loaded at the first click on one of their buttons.

export { EmbedDialog as embed } from "./EmbedDialog";
export { OpenDialog as open } from "./OpenDialog";
export { ShareDialog as share } from "./ShareDialog";
