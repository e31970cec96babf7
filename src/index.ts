import { watchSelection } from './tools/page/read/selection.ts';
import { AgentChat } from './ui/agent-chat/agent-chat.ts';
import { provideAgents } from './ui/agent-chat/kept-agents.ts';

provideAgents(() => import('./agent.ts'));

// A page may load the script twice. On a server, Lit supplies a registry.
if (!customElements.get('agent-chat')) {
  customElements.define('agent-chat', AgentChat);
  if (globalThis.document) watchSelection();
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-chat': AgentChat;
  }
}

export { AgentChat };
export { defineTool, ToolError } from './agent/tools/tool.ts';
export type {
  AgentEvents,
  AgentOptions,
  Hooks,
  PolicyDocument,
  RunResult,
  SendOptions,
  SiteHeaders,
  ThreadExport,
  Threads,
  ThreadSummary,
  ToolCall,
  Verdict,
} from './agent/api.ts';
export type { Attachment, RunError, RunStatus, ToolChoice } from './agent/journal/entries.ts';
export type { Model, ModelRequest } from './agent/model.ts';
export type { SearchHit } from './agent/journal/records.ts';
export type {
  ErrorCode,
  Intent,
  JsonSchema,
  Schema,
  State,
  Tool,
  ToolContext,
  ToolSource,
} from './agent/tools/tool.ts';
export type { CallView } from './agent/view/view.ts';
export type { AgentChatEventMap, AgentChatEvents } from './ui/base/public-events.ts';
export type { Strings } from './ui/strings/en-features.ts';
