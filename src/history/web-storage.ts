/** Web storage that never throws, as the real one does when it is full or the visitor has blocked it. */
export interface WebStorage {
  get(key: string): string | undefined;
  /** Returns whether it was saved. */
  set(key: string, value: string | undefined): boolean;
  /** The whole keys that start with the prefix. */
  keys(): string[];
  clear(): void;
}

export function webStorage(area: 'localStorage' | 'sessionStorage', prefix: string): WebStorage {
  function attempt<Result>(use: (storage: Storage) => Result): Result | undefined {
    try {
      return use(globalThis[area]);
    } catch {
      return undefined;
    }
  }
  const keys = (): string[] => attempt(Object.keys)?.filter((key) => key.startsWith(prefix)) ?? [];
  return {
    get: (key) => attempt((storage) => storage.getItem(prefix + key)) ?? undefined,
    set: (key, value) =>
      !!attempt((storage) => {
        if (value === undefined) storage.removeItem(prefix + key);
        else storage.setItem(prefix + key, value);
        return true;
      }),
    keys,
    clear: () => attempt((storage) => keys().forEach((key) => storage.removeItem(key))),
  };
}
