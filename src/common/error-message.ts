/** Tools throw all sorts of things, such as a response's body. */
export function messageOf(error: unknown): string {
  const message = (error as Error | undefined)?.message ?? error;
  try {
    return typeof message === 'object' ? JSON.stringify(message) : String(message);
  } catch {
    return 'Unknown error';
  }
}
