export { FileEditor, type FileRange } from "./editor";
export { editorOffset, fileOffset } from "./offsets";
