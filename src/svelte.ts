import type {} from 'svelte/elements';
import type { ElementListeners, ElementMarkup } from './element-props.ts';
import type { AgentChat } from './index.ts';

declare module 'svelte/elements' {
  interface SvelteHTMLElements {
    'agent-chat': ElementMarkup & ElementListeners & HTMLAttributes<AgentChat>;
  }
}
