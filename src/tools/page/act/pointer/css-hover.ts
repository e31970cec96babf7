// Only a real pointer matches `:hover`. So while the agent hovers, each such rule also matches an attribute, which is
// put on what its pointer is over. The rules are changed in place, which keeps their order, layer and conditions.
import { WIDGET } from '../../dom/marks.ts';
import { rootOf } from '../../dom/rendered-tree.ts';
import { HOVER, hoverRulesIn } from '../../dom/style-rules.ts';

const MARK = 'data-agent-hover';

let hovering: { selectors: Map<CSSStyleRule, string>; marked: Element[]; listeners: AbortController } | undefined;

/** Lasts until the visitor presses a button or a key on the page. Until then it follows the agent's pointer. */
export function startCssHover(): void {
  stopCssHover();
  const listeners = new AbortController();
  hovering = { selectors: new Map(), marked: [], listeners };
  const onInput = ({ isTrusted, target }: Event): void => {
    if (isTrusted && !(target as Element).closest?.(WIDGET)) stopCssHover();
  };
  for (const type of ['pointerdown', 'keydown'])
    addEventListener(type, onInput, { capture: true, signal: listeners.signal });
}

/** `lineage` is the element under the agent's pointer, with its ancestors. */
export function followPointer(lineage: Element[]): void {
  if (!hovering) return;
  const { selectors, marked } = hovering;
  for (const rule of [...new Set(lineage.map(rootOf))].flatMap(hoverRulesIn)) {
    if (selectors.has(rule)) continue;
    selectors.set(rule, rule.selectorText);
    rule.selectorText = rule.selectorText.replace(HOVER, `:is(:hover,[${MARK}])`);
  }
  for (const element of marked) if (!lineage.includes(element)) element.removeAttribute(MARK);
  for (const element of lineage) element.toggleAttribute(MARK, true);
  hovering.marked = lineage;
}

export function stopCssHover(): void {
  if (!hovering) return;
  hovering.listeners.abort();
  for (const [rule, selector] of hovering.selectors) rule.selectorText = selector;
  for (const element of hovering.marked) element.removeAttribute(MARK);
  hovering = undefined;
}
