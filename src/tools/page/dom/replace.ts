/** Puts a stand-in in the place of one of the page's functions, until the signal aborts. */
export function replace<Owner extends object, Name extends keyof Owner>(
  owner: Owner,
  name: Name,
  signal: AbortSignal,
  standIn: Owner[Name],
): void {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  if (!Reflect.set(owner, name, standIn)) return;
  signal.addEventListener('abort', () => {
    // The site may have put a function of its own there since.
    if (owner[name] !== standIn) return;
    if (original) Object.defineProperty(owner, name, original);
    else Reflect.deleteProperty(owner, name);
  });
}
