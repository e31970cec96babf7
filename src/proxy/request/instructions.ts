import { DEFAULT_INSTRUCTIONS } from '../../policy/wire.ts';
import type { Message } from '../protocol/chat-request.ts';

/**
 * Replaces the page's instructions with the site's pinned ones. The widget's default instructions are kept, because
 * they tell the model not to obey what tools return.
 */
export function withInstructions(messages: Message[], pinned: string): Message[] {
  const fromWidget = messages.some(
    ({ role, content }) => role === 'system' && content.startsWith(DEFAULT_INSTRUCTIONS),
  );
  const content = fromWidget ? `${DEFAULT_INSTRUCTIONS}\n\n${pinned}` : pinned;
  return [{ role: 'system', content }, ...messages.filter(({ role }) => role !== 'system')];
}
