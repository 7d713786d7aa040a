// The first two are the engine's own.
export const FILE_BYTES = 2 << 20;
export const PROJECT_BYTES = 8 << 20;
export const PROJECT_FILES = 2000;
/** A link's content once inflated: a project, and its baseline. */
export const LINK_CONTENT_BYTES = 2 * PROJECT_BYTES;
/** Some chat tools cut or refuse a longer message. */
export const CHAT_LINK_CHARACTERS = 2000;
