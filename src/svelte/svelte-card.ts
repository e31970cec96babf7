import { getAllContexts, mount, unmount, type Component } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import type { Card } from '../index.ts';

/**
 * Makes a `render` function of a component that takes a `card` prop. Call it while a component initialises, and the card
 * has that component's context.
 */
export function svelteCard<Args, Data>(
  component: Component<{ card: Card<Args, Data> }>,
): (card: Card<Args, Data>) => void {
  const context = getAllContexts();
  const cards = new SvelteMap<HTMLElement, Card<Args, Data>>();
  return (card) => {
    const { container: target, signal } = card;
    const isMounted = cards.has(target);
    cards.set(target, card);
    if (isMounted) return;
    const props = {
      get card(): Card<Args, Data> {
        return cards.get(target) ?? card;
      },
    };
    try {
      const mounted = mount(component, { target, context, props });
      signal.addEventListener('abort', () => void unmount(mounted).then(() => cards.delete(target)));
    } catch (error) {
      // It is mounted afresh for the call's next state.
      cards.delete(target);
      throw error;
    }
  };
}
