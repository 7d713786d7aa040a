// A folder on the user's computer, read only as far as it is needed: for drops, zips and the command line alike.

import { contentOf, joinPath, UNLISTED, UNREAD, type Content, type Files } from "../model";
import { FOLDER_BYTES, READ_BYTES } from "./limits";
import { Refusal } from "./refusal";

export interface FileItem {
  readonly name: string;
  /** Gives nothing if the file is larger than `limit`. Throws nothing but a `Refusal`. */
  read(limit: number): Promise<Uint8Array | undefined>;
  /** A symbolic link that leads out of the project. */
  readonly isOutside?: boolean;
}

export interface FolderItem {
  readonly name: string;
  list(): Promise<readonly Item[]>;
  readonly isOutside?: boolean;
}

export type Item = FileItem | FolderItem;

export function isFolder(item: Item): item is FolderItem {
  return "list" in item;
}

/** The folder that files with paths make up. */
export function folderFrom(name: string, entries: readonly (readonly [path: string, item: Item])[]): FolderItem {
  const list = () => {
    const items: Item[] = [];
    const folders = new Map<string, [string, Item][]>();
    for (const [path, item] of entries) {
      const [first = "", ...rest] = path.split("/");
      if (rest.length === 0) items.push({ ...item, name: first });
      else (folders.get(first) ?? folders.set(first, []).get(first))?.push([rest.join("/"), item]);
    }
    return Promise.resolve([...items, ...[...folders].map(([name, inside]) => folderFrom(name, inside))]);
  };
  return { name, list };
}

export class Origin {
  readonly #listings = new Map<FolderItem, Promise<readonly Item[]>>();
  #bytesRead = 0;

  constructor(readonly top: FolderItem) {}

  async find(path: string): Promise<Item | undefined> {
    let item: Item | undefined = this.top;
    for (const name of path === "." ? [] : path.split("/")) {
      item = item && isFolder(item) ? (await this.#list(item)).find((each) => each.name === name) : undefined;
    }
    return item;
  }

  /** Throws nothing but a `Refusal`. */
  async read(path: string): Promise<Content> {
    const item = await this.find(path);
    if (!item || isFolder(item)) throw new Refusal("unreachable", { name: path });
    const bytes = await item.read(READ_BYTES);
    if (!bytes) throw new Refusal("large", { path, megabytes: READ_BYTES >> 20 });
    this.#bytesRead += bytes.length;
    if (this.#bytesRead > FOLDER_BYTES) throw new Refusal("projectTooLarge", { path, megabytes: FOLDER_BYTES >> 20 });
    return contentOf(bytes);
  }

  /** The files with these paths read, and the folders on the way to them listed. The same map if nothing was new. */
  async supply(files: Files, wanted: readonly string[]): Promise<Files> {
    const next = new Map(files);
    let isNew = false;
    for (const path of wanted) {
      const parts = path.split("/");
      for (const depth of parts.keys()) {
        isNew = (await this.#unfold(next, joinPath(".", parts.slice(0, depth).join("/")))) || isNew;
      }
      if (next.get(path) !== UNREAD || !(await this.find(path))) continue;
      next.set(path, await this.read(path));
      isNew = true;
    }
    return isNew ? next : files;
  }

  async #unfold(files: Map<string, Content>, path: string): Promise<boolean> {
    const folder = files.get(joinPath(path, UNLISTED)) === UNREAD ? await this.find(path) : undefined;
    if (!folder || !isFolder(folder)) return false;
    files.delete(joinPath(path, UNLISTED));
    for (const item of await this.#list(folder)) {
      const inside = joinPath(path, isFolder(item) ? `${item.name}/${UNLISTED}` : item.name);
      if (!files.has(inside)) files.set(inside, UNREAD);
    }
    return true;
  }

  #list(folder: FolderItem): Promise<readonly Item[]> {
    const listing = this.#listings.get(folder) ?? folder.list();
    this.#listings.set(folder, listing);
    return listing;
  }
}
