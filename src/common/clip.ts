/** The start of the text, never ending in half a surrogate pair. */
export function clip(text: string, length: number): string {
  return text.length > length ? text.slice(0, length).replace(/[\ud800-\udbff]$/, '') : text;
}

/** Tools throw all sorts of things, such as a response's body. */
export function messageOf(error: unknown): string {
  const message = (error as Error | undefined)?.message ?? error;
  try {
    return typeof message === 'object' ? JSON.stringify(message) : String(message);
  } catch {
    return 'Unknown error';
  }
}
