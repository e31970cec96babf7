import { requestPolicyDuring } from './agent/policy-request.ts';
import { watchFields } from './tools/page/privacy/early-watch.ts';
import { watchSelection } from './tools/page/read/selection.ts';
import { AgentChat } from './ui/agent-chat/agent-chat.ts';
import { provideAgents } from './ui/agent-chat/agent-controller.ts';

// All that a first reply needs is asked for at once, so that a slow connection waits for one round trip.
provideAgents((options) => {
  const download = import('./element-agent.ts');
  if (options) requestPolicyDuring(download, options);
  return download;
});

// A page may load the script twice. On a server, Lit supplies a registry.
if (!customElements.get('agent-chat')) {
  customElements.define('agent-chat', AgentChat);
  if (globalThis.document) {
    watchSelection();
    watchFields();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-chat': AgentChat;
  }
}

export { AgentChat };
export { defineTool, ToolError } from './agent/tools/tool.ts';
export type {
  Agent,
  AgentEvents,
  AgentOptions,
  Hooks,
  PolicyDocument,
  RunIds,
  RunResult,
  SendOptions,
  SiteHeaders,
  ThreadExport,
  Threads,
  ThreadSummary,
  ToolCall,
  Verdict,
} from './agent/api.ts';
export type { UnsentThread } from './agent/store.ts';
export type { Attachment, RunError, RunStatus, ToolChoice } from './agent/journal/entries.ts';
export type { Model, ModelRequest } from './agent/model.ts';
export type { SearchHit } from './agent/journal/records.ts';
export type {
  Change,
  ErrorCode,
  Guide,
  Intent,
  JsonSchema,
  Schema,
  State,
  StepOutcome,
  StepTarget,
  Tool,
  ToolContext,
  ToolSource,
} from './agent/tools/tool.ts';
export type { Card, Renderers } from './agent/tools/tool.ts';
export type { CallView, Item, View } from './agent/view/view.ts';
export type { AgentChatEventMap, AgentChatEvents } from './ui/base/public-events.ts';
export type { Strings } from './ui/strings/en.ts';
