/** What the next page must know before it loads anything: the panel is open, a run is under way, the thread has messages. */
export type Flag = 'open' | 'run' | 'messages';

interface Owner {
  id: string;
  history: unknown;
}

/** For an element that is made again on the same page, whether or not anything may be stored. */
const recent = new Map<string, boolean>();

/** The tab's own value, or the last that any tab saved. Undefined if there is none. */
export function readFlag(owner: Owner, flag: Flag, fromAnyTab: boolean): boolean | undefined {
  return (
    recent.get(flag + owner.id) ??
    withStorage(owner, flag, (key) => {
      const value = sessionStorage.getItem(key) ?? (fromAnyTab ? localStorage.getItem(key) : null);
      return value === null ? undefined : !!value;
    })
  );
}

export function saveFlag(owner: Owner, flag: Flag, value: boolean): void {
  if (recent.get(flag + owner.id) === value) return;
  recent.set(flag + owner.id, value);
  withStorage(owner, flag, (key) => {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(key, value ? '1' : '');
  });
}

function withStorage<Result>(owner: Owner, flag: Flag, use: (key: string) => Result): Result | undefined {
  try {
    if (owner.history !== 'memory') return use(`agent-chat-${flag}:${owner.id}`);
  } catch {
    // Storage is blocked or full. The history store meets the same fault, and tells the visitor.
  }
}
