export type JsonSchema = Record<string, unknown>;

/** The same for equal JSON values, in whatever order their keys are. */
export function fingerprint(json: unknown): string {
  return JSON.stringify(json, (_, value: unknown) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}

/** True for every number that JavaScript might round, and for some that it does not. */
export function mayHoldLongNumber(text: string): boolean {
  return /[\d.]{16}|\d[eE][+-]?\d{3}/.test(text);
}
