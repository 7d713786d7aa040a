/** A file that is parsed; the engine's own limit. */
export const FILE_BYTES = 8 << 20;
/** Any file that the configuration reads, such as a zip that it hashes, and a state. */
export const READ_BYTES = 64 << 20;
/** All that is read of one folder. */
export const FOLDER_BYTES = 256 << 20;
export const LESSON_BYTES = 8 << 20;
export const LINK_FILES = 2000;
/** A link's content once inflated: a project, and its baseline. */
export const LINK_CONTENT_BYTES = 16 << 20;
/** Some chat tools cut or refuse a longer message. */
export const CHAT_LINK_CHARACTERS = 2000;
