'use client';

import { AgentChat } from 'agent-chat-element/react';

export function Assistant() {
  return <AgentChat endpoint="/api/agent" allow="page.* add_to_cart" />;
}
