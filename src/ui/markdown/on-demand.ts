/**
 * Returns a function that calls `load` for a text that needs it, until that has settled once. Should it fail, such
 * text shows as it was written.
 */
export function onDemand(
  isNeeded: (text: string) => unknown,
  load: () => Promise<unknown>,
): (text: string) => Promise<unknown> | undefined {
  let loading: Promise<unknown> | undefined;
  let settled = false;
  return (text) => {
    if (settled || !isNeeded(text)) return;
    return (loading ??= load()
      .catch(reportError)
      .then(() => (settled = true)));
  };
}
