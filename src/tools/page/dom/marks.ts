// The elements that the agent must leave alone, or ask about first.
import { closest } from './rendered-tree.ts';

export const WIDGET = 'agent-chat,agent-chat-inspector,agent-chat-highlight';
export const OFF_LIMITS = `${WIDGET},[data-agent-private]`;

export const isOffLimits = (element: Element): boolean => !!closest(element, OFF_LIMITS);

export const CONFIRM = '[data-agent-confirm]';
