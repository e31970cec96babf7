'use client';

import type { ElementListeners, ElementMarkup } from './element-props.ts';
import type { AgentChat as AgentChatElement } from './index.ts';

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      'agent-chat': DetailedHTMLProps<HTMLAttributes<AgentChatElement>, AgentChatElement> &
        ElementMarkup &
        ElementListeners;
    }
  }
}

export { AgentChat, type AgentChatProps } from './react/component.ts';
export { useAgentState, useAgentTool, type HookOptions } from './react/hooks.ts';
export type { AgentChatElement };
