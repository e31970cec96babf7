'use client';

import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { ElementListeners, ElementMarkup } from './element-props.ts';
import type { AgentChat as AgentChatElement } from './index.ts';

type TagProps = DetailedHTMLProps<HTMLAttributes<AgentChatElement>, AgentChatElement> &
  ElementMarkup &
  ElementListeners;

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      'agent-chat': TagProps;
    }
  }
}

export { AgentChat, type AgentChatProps } from './react/component.ts';
export { useAgentContext, useAgentState, useAgentTool, type HookOptions } from './react/hooks.ts';
export { useAgent } from './react/use-agent.ts';
export type { AgentChatElement };
