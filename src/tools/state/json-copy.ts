export interface JsonCopy {
  /** A copy that later changes to the state do not reach. */
  json: unknown;
  /** False if the copy only describes the value, as for a `Date` or a `Map`. */
  exact: boolean;
}

export function jsonCopy(value: unknown): JsonCopy {
  let exact = value !== undefined;
  const text = JSON.stringify(value ?? null, function (this: Record<string, unknown>, key, converted: unknown) {
    const original = this[key];
    exact &&= isJson(original);
    // JSON would show these as `{}`, or throw.
    if (original instanceof Map || original instanceof Set) return [...original];
    return typeof converted === 'bigint' ? String(converted) : converted;
  });
  return { json: JSON.parse(text), exact };
}

function isJson(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  // A store's actions are no part of its value.
  return (
    value == null || ['string', 'boolean', 'function'].includes(typeof value) || Array.isArray(value) || isRecord(value)
  );
}

function isRecord(value: unknown): value is object {
  return !!value && typeof value === 'object' && [Object.prototype, null].includes(Object.getPrototypeOf(value));
}
