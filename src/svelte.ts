import type { HTMLAttributes } from 'svelte/elements';
import type { ElementListeners, ElementMarkup } from './element-props.ts';
import type { AgentChat } from './index.ts';

export { svelteCard } from './svelte/svelte-card.ts';

type TagProps = ElementMarkup & ElementListeners & HTMLAttributes<AgentChat>;

declare module 'svelte/elements' {
  interface SvelteHTMLElements {
    'agent-chat': TagProps;
  }
}
