// What the stylesheets say about the pointer, which computed styles tell only while it is there.

/** Not the escaped colon in a class name such as `md\:hover\:flex`. */
export const HOVER = /(?<!\\):hover(?![\w-])/g;
export const DRAG_CURSOR = /^(move|grab|grabbing|all-scroll|\w+-resize)$/;

type Root = Document | ShadowRoot;

interface PointerRules {
  /** How many rules the sheet had when it was read. */
  count: number;
  hover: CSSStyleRule[];
  /** Selectors of what shows a hand under the pointer, and of what takes the pointer's movement for itself. */
  pointer: string[];
  grab: string[];
}

const cache = new WeakMap<CSSStyleSheet, PointerRules>();

export function hoverRulesIn(root: Root): CSSStyleRule[] {
  for (const sheet of sheetsOf(root)) Array.from(read(sheet));
  return sheetsOf(root).flatMap((sheet) => cache.get(sheet)!.hover);
}

/** Notes the cursor that elements would show under a pointer. Yields wherever the page may be given a turn. */
export function* noteLatentCursors(root: Root, cursors: Map<Element, string>): Generator<void> {
  const sheets: PointerRules[] = [];
  for (const sheet of sheetsOf(root)) sheets.push(yield* read(sheet));
  for (const cursor of ['grab', 'pointer'] as const) {
    const selectors = sheets.flatMap((rules) => rules[cursor]).join();
    // `:is` passes over a selector that is not valid on its own.
    if (selectors) for (const element of root.querySelectorAll(`:is(${selectors})`)) cursors.set(element, cursor);
  }
}

const sheetsOf = (root: Root): CSSStyleSheet[] => [...root.styleSheets, ...root.adoptedStyleSheets];

function* read(sheet: CSSStyleSheet): Generator<void, PointerRules> {
  const rules = rulesOf(sheet);
  const known = cache.get(sheet);
  if (known?.count === rules.length) return known;
  const found: PointerRules = { count: rules.length, hover: [], pointer: [], grab: [] };
  yield* collect(rules, found);
  cache.set(sheet, found);
  return found;
}

function rulesOf(sheet: CSSStyleSheet | null): CSSRuleList | [] {
  try {
    return sheet?.cssRules ?? [];
  } catch {
    // Another origin's sheet cannot be read.
    return [];
  }
}

function* collect(rules: Iterable<CSSRule>, found: PointerRules, parent = ''): Generator<void> {
  for (const rule of rules) {
    yield;
    if ('styleSheet' in rule) yield* collect(rulesOf((rule as CSSImportRule).styleSheet), found);
    let selector = parent;
    if ('selectorText' in rule) {
      const { selectorText, style } = rule as CSSStyleRule;
      selector = parent ? selectorText.replaceAll('&', `:is(${parent})`) : selectorText;
      if (selectorText.includes(':hover')) found.hover.push(rule as CSSStyleRule);
      const cursor = selector.includes(':hover') ? style.cursor : '';
      if (cursor === 'pointer') found.pointer.push(selector.replace(HOVER, ':is(*)'));
      else if (DRAG_CURSOR.test(cursor) || style.touchAction === 'none')
        found.grab.push(selector.replace(HOVER, ':is(*)'));
    }
    if ('cssRules' in rule) yield* collect((rule as CSSGroupingRule).cssRules, found, selector);
  }
}
