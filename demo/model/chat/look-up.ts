const VERBS = new Set(['search', 'find', 'get', 'list', 'read', 'view', 'lookup']);

/** Chat Completions does not say which tools only read, so their names have to. */
export function isLookUp({ name }: { name: string }): boolean {
  const words = name.split(/[_.-]|(?<=[a-z])(?=[A-Z])/);
  return words.slice(0, 2).some((word) => VERBS.has(word.toLowerCase()));
}
