/**
 * The checks behind the `format` keyword are half of the validator's size, and most schemas have no use for them.
 * The script-tag build points the validator at this table, which is filled before any schema that needs it is used.
 */
export const format: Record<string, (text: string) => boolean> = {};

export async function loadStringFormats(): Promise<void> {
  Object.assign(format, (await import('./string-format-checks.ts')).format);
}
