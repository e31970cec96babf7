// The elements that the agent must leave alone, or ask about first.
import { findAncestor, referencedBy } from './rendered-tree.ts';
import { replicasOf } from './replicas.ts';

export const WIDGET = 'agent-chat,agent-chat-inspector,agent-chat-highlight';
export const CONFIRM = '[data-agent-confirm]';
const PRIVATE = '[data-agent-private]';
export const OFF_LIMITS = `${WIDGET},${PRIVATE}`;

/** Elements outside a private region that show what is in it, each with the element that makes it private. */
const borrowers = new WeakMap<Element, Element>();

/** Whether an off-limits region starts at this element. Enough for a walk that has checked its ancestors. */
export const startsOffLimits = (element: Element): boolean =>
  element.matches(OFF_LIMITS) || !!borrowers.get(element)?.matches(PRIVATE);

export const isOffLimits = (element: Element): boolean => !!findAncestor(element, startsOffLimits);

/** Extends privacy to the widget that a library draws for a private field, and to the list that it opens elsewhere. */
export function extendPrivacy(root: Document | ShadowRoot): void {
  for (const region of root.querySelectorAll(PRIVATE)) {
    const replicas = replicasOf(region);
    const openers = [region, ...replicas].flatMap((part) => [
      part,
      ...part.querySelectorAll('[aria-controls],[aria-owns]'),
    ]);
    const lists = openers
      .filter((opener) => opener.matches('[role=combobox],[aria-haspopup]'))
      .flatMap((opener) => [...referencedBy(opener, 'aria-controls'), ...referencedBy(opener, 'aria-owns')]);
    for (const element of [...replicas, ...lists]) borrowers.set(element, region);
  }
}
