import type { Agent, AgentOptions } from './agent/api.ts';
import { isOnServer } from './agent/check-options.ts';
import { assembleAgent } from './agent/create-agent.ts';
import { endpointOf } from './agent/endpoint.ts';
import { ModelError } from './agent/model.ts';
import type { Parts } from './agent/parts.ts';
import { builtInTools } from './built-in-tools.ts';
import { lastUser, openAccountStore, openBrowserStore, openUnsavedStore } from './history/stores.ts';
import { createClient } from './model/client.ts';

export type {
  Agent,
  AgentEvents,
  AgentOptions,
  Hooks,
  Permission,
  PolicyDocument,
  RunIds,
  RunResult,
  SendOptions,
  ThreadExport,
  Threads,
  ThreadSummary,
  ToolCall,
} from './agent/api.ts';
export type { UnsentThread } from './agent/store.ts';
export type { Attachment, Rating, RunError, RunStatus, ToolChoice } from './agent/journal/entries.ts';
export type { Model, ModelRequest, Reply } from './agent/model.ts';
export type { SearchHit } from './agent/journal/records.ts';
export { defineTool, ToolError, type State, type Tool, type ToolContext, type ToolSource } from './agent/tools/tool.ts';
export type { Card } from './agent/tools/tool.ts';
export type { CallView, Item, View } from './agent/view/view.ts';

const parts: Parts = {
  openStore(options, listener, latest) {
    if (isOnServer(options)) return openAccountStore(options, listener, latest);
    return options.history === 'indexeddb' ? openBrowserStore(options, listener) : openUnsavedStore(options.user ?? '');
  },
  lastUser,
  createModel(options) {
    const { model, headers, credentials } = options;
    const endpoint = endpointOf(options);
    if (endpoint) return createClient({ endpoint, headers, credentials });
    if (!model || typeof model === 'string') throw new ModelError('misconfigured', 'No endpoint is set.');
    return model;
  },
  builtIns: builtInTools,
  loadTransfer: () => import('./history/transfer/export.ts'),
};

/** The loop behind `<agent-chat>`, with no interface. It works in a page and in Node. */
export function createAgent(options: AgentOptions = {}): Agent {
  return assembleAgent(parts, options);
}
