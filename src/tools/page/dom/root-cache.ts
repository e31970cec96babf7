type Root = Document | ShadowRoot;

/** Keeps what `build` finds in a document or shadow root, until elements are added to it or removed from it. */
export function cachedPerRoot<Found>(build: (root: Root) => Found): (root: Root) => Found {
  const cache = new WeakMap<Root, { found: Found; changes: MutationObserver }>();
  const drop = (root: Root): void => {
    cache.get(root)?.changes.disconnect();
    cache.delete(root);
  };
  return (root) => {
    if (cache.get(root)?.changes.takeRecords().length) drop(root);
    if (!cache.has(root)) {
      const changes = new MutationObserver(() => drop(root));
      changes.observe(root, { subtree: true, childList: true, attributeFilter: ['id', 'for'] });
      cache.set(root, { found: build(root), changes });
    }
    return cache.get(root)!.found;
  };
}
