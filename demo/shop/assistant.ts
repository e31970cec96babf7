// All that a site writes to get an agent: the tag (see index.html), this file and its tools.
import 'agent-chat-element';
import type { AgentChat } from 'agent-chat-element';
import { INSTRUCTIONS, SHOP_CAPABILITIES, tools } from './tools.ts';

export const HEADING = 'Shop assistant';

export function setUpAssistant(chat: AgentChat): void {
  chat.heading = HEADING;
  chat.instructions = INSTRUCTIONS;
  chat.tools = tools;
  chat.allow = SHOP_CAPABILITIES;
}
