import type { AgentEvents } from '../../agent/api.ts';

/** The `detail` of each `agent-<name>` event. */
export interface AgentChatEvents extends AgentEvents {
  /** `rating` is null when the visitor takes it back. */
  feedback: { threadId: string; runId: string; entryId: number; text: string; rating: 'up' | 'down' | null };
  toggle: { open: boolean };
}

export type AgentChatEventMap = {
  [Name in keyof AgentChatEvents as `agent-${Name}`]: CustomEvent<AgentChatEvents[Name]>;
};

declare global {
  // They bubble, so any element, the document and the window may listen.
  interface GlobalEventHandlersEventMap extends AgentChatEventMap {}
}

/** Returns false if a listener cancelled the event. */
export function emit<Name extends keyof AgentChatEvents>(
  target: EventTarget,
  name: Name,
  detail: AgentChatEvents[Name],
  cancelable = false,
): boolean {
  return target.dispatchEvent(new CustomEvent(`agent-${name}`, { detail, cancelable, bubbles: true, composed: true }));
}
