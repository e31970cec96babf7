// Never run, only compiled: each line must pass or, where marked, fail.
import type {} from 'agent-chat-element/svelte';
import type {} from 'agent-chat-element/vue';
import { AgentChat, useAgentState, useAgentTool } from 'agent-chat-element/react';
import { useState } from 'react';
import type { SvelteHTMLElements } from 'svelte/elements';
import type { GlobalComponents } from 'vue';
import * as z from 'zod/mini';

export function App() {
  const [page, set] = useState(1);
  useAgentState({ name: 'page', description: '', schema: z.number(), get: () => page, set });
  const inputSchema = z.object({ sku: z.string() });
  useAgentTool({ name: 'a', description: '', inputSchema, execute: ({ sku }) => sku.trim() });
  useAgentTool({ name: 'b', description: '', inputSchema: { type: 'object' }, execute: ({ any }) => any });
  // @ts-expect-error
  useAgentTool({ name: 'c', description: '', inputSchema, execute: ({ sku }) => sku.toFixed() });
  return [
    <AgentChat maxSteps={3} headers={async () => ({})} className="a" onAgentRunEnd={({ detail }) => detail.status} />,
    <agent-chat max-steps="3" tools={[]} suggestions="a|b" onagent-toggle={({ detail }) => detail.open} />,
    // @ts-expect-error
    <AgentChat layout="floating" />,
    // @ts-expect-error
    <AgentChat send={undefined} />,
    // @ts-expect-error
    <agent-chat endpoint-policy="maybe" />,
  ];
}

export const vue: InstanceType<GlobalComponents['agent-chat']>['$props'][] = [
  { endpoint: '/api', maxSteps: 3, class: 'a', onAgentRunEnd: ({ detail }) => detail.status },
  // @ts-expect-error
  { layout: 'floating' },
];

export const svelte: SvelteHTMLElements['agent-chat'][] = [
  { endpoint: '/api', 'max-steps': 3, class: 'a', 'onagent-run-end': ({ detail }) => detail.status },
  // @ts-expect-error
  { layout: 'floating' },
];
