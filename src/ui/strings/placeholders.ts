/** Replaces each `{name}` with its value. */
export function fillIn(template: string, values: Record<string, string | number>): string {
  return template.replace(/\{(\w+)}/g, (placeholder, name: string) => String(values[name] ?? placeholder));
}
