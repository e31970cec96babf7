export interface Stored<Value> {
  read(): Value;
  /** Whatever is left out goes back to how it starts. */
  write(value: Partial<Value>): void;
  /** Calls the listener after a change in this tab or in another. */
  onChange(listener: () => void): void;
}

/** An object that is kept in the browser. `storage` is a function because Node imports the shop's tools too. */
export function stored<Value extends object>(key: string, initial: Value, storage = () => localStorage): Stored<Value> {
  const changes = new EventTarget();
  return {
    read: () => ({ ...initial, ...(JSON.parse(storage().getItem(key) ?? '{}') as Partial<Value>) }),
    write(value) {
      storage().setItem(key, JSON.stringify(value));
      changes.dispatchEvent(new Event('change'));
    },
    onChange(listener) {
      changes.addEventListener('change', listener);
      addEventListener('storage', (event) => (event.key ?? key) === key && listener());
      // Back and Forward may restore a page that has missed changes.
      addEventListener('pageshow', (event) => event.persisted && listener());
    },
  };
}
