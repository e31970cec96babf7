export type JsonSchema = Record<string, unknown>;

/** The same for equal JSON values, in whatever order their keys are. */
export function fingerprint(json: unknown): string {
  return JSON.stringify(json, (_, value: unknown) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}
