// Where "back" leads, if that is a page of this site.

/** For each view that an action opened without a page load, the view before it. */
const openedFrom = new Map<string, string>();

export function previousAddress(): string | undefined {
  if (window.navigation) return navigation.entries()[(navigation.currentEntry?.index ?? 0) - 1]?.url ?? undefined;
  // Without the Navigation API the history is closed to us, so only a step that we know of can be taken back.
  const [load] = performance.getEntriesByType('navigation');
  const cameFromHere = history.length > 1 && document.referrer.startsWith(`${location.origin}/`);
  return (
    openedFrom.get(location.href) ?? (cameFromHere && load?.name === location.href ? document.referrer : undefined)
  );
}

/** Call before an action, and call what it returns afterwards. */
export function watchHistory(): () => void {
  const [from, length] = [location.href, history.length];
  return () => {
    if (history.length !== length && location.href !== from) openedFrom.set(location.href, from);
  };
}
