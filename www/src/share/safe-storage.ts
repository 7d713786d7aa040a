export type StorageTrouble = "full" | "blocked";

export function troubleOf(error: unknown): StorageTrouble {
  return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
}

/** Local storage that never throws. What it can't keep stays in memory, for as long as the page is open. */
export class SafeStorage {
  readonly #unsaved = new Map<string, string>();

  /** `storage` is a function, since merely naming `localStorage` throws where it is blocked. */
  constructor(private readonly storage: () => Storage = () => localStorage) {}

  get(key: string): string | undefined {
    return this.#unsaved.get(key) ?? this.#attempt((storage) => storage.getItem(key)) ?? undefined;
  }

  set(key: string, value: string): StorageTrouble | undefined {
    try {
      this.storage().setItem(key, value);
      this.#unsaved.delete(key);
      return undefined;
    } catch (error) {
      this.#unsaved.set(key, value);
      return troubleOf(error);
    }
  }

  remove(key: string): void {
    this.#unsaved.delete(key);
    this.#attempt((storage) => storage.removeItem(key));
  }

  keys(): string[] {
    const stored = this.#attempt((storage) => Array.from({ length: storage.length }, (_, at) => storage.key(at) ?? ""));
    return [...new Set([...(stored ?? []), ...this.#unsaved.keys()])];
  }

  #attempt<T>(use: (storage: Storage) => T): T | undefined {
    try {
      return use(this.storage());
    } catch {
      return undefined;
    }
  }
}
