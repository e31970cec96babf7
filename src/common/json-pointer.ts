/** What a reference such as `#/$defs/a` points at. Undefined if that is not there, or is in another document. */
export function followPointer(root: unknown, reference: string): unknown {
  if (!/^#(\/|$)/.test(reference)) return undefined;
  const keys = decodeURIComponent(reference).split('/').slice(1);
  return keys.reduce<unknown>((parent, escaped) => {
    const key = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
    return Object.hasOwn(Object(parent), key) ? (parent as Record<string, unknown>)[key] : undefined;
  }, root);
}
