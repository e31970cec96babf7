import type { HTMLAttributes, PublicProps } from 'vue';
import type { ElementHandlers, ElementMarkup } from './element-props.ts';
import type { AgentChat } from './index.ts';

export { AgentCards } from './vue/agent-cards.ts';

declare module 'vue' {
  interface GlobalComponents {
    'agent-chat': new () => AgentChat & { $props: ElementMarkup & ElementHandlers & HTMLAttributes & PublicProps };
  }
}
