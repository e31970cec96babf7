/**
 * The checks behind the `format` keyword are half of the validator's size (6 kB), and most schemas have no use for them.
 * scripts/defer-string-formats.ts points the validator at this table, which is filled before any schema that needs it is used.
 */
export const format: Record<string, (text: string) => boolean> = {};

export async function loadStringFormats(): Promise<void> {
  Object.assign(format, (await import('./string-format-checks.ts')).format);
}
