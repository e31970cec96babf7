/**
 * The value in a form that `JSON.stringify` writes without loss: maps as objects, other collections as arrays, and big
 * or infinite numbers as text. A value that needs none of that is returned itself. Throws for what JSON cannot hold.
 */
export function toPlainData(value: unknown, ancestors: unknown[] = []): unknown {
  if (typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value))) return String(value);
  if (!value || typeof value !== 'object' || 'toJSON' in value) return value;
  if (ancestors.includes(value)) throw new TypeError('It contains itself, which JSON cannot hold.');
  const inner = [...ancestors, value];
  const convert = (part: unknown): unknown => toPlainData(part, inner);
  if (value instanceof Error) return convert({ ...value, name: value.name, message: value.message });
  if (value instanceof Map && [...value.keys()].every((key) => typeof key === 'string')) {
    return convert(Object.fromEntries(value));
  }
  if (!Array.isArray(value) && Symbol.iterator in value) return Array.from(value as Iterable<unknown>, convert);

  const entries = Object.entries(value);
  // A promise, a file or an element has no fields of its own, and would pass for an empty object.
  const kind = value.constructor?.name ?? 'Object';
  if (!entries.length && kind !== 'Object' && !Array.isArray(value)) {
    throw new TypeError(`It holds a ${kind}, which JSON cannot hold.`);
  }
  const converted = entries.map(([key, part]) => [key, convert(part)] as const);
  if (converted.every(([, part], index) => part === entries[index]![1])) return value;
  return Array.isArray(value) ? converted.map(([, part]) => part) : Object.fromEntries(converted);
}
