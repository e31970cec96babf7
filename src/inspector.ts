import { AgentChatInspector } from './inspector/element.ts';

export { AgentChatInspector };
export type { CallSpan, RequestSpan, RunTrace, Span } from './inspector/trace.ts';

if (!customElements.get('agent-chat-inspector')) customElements.define('agent-chat-inspector', AgentChatInspector);

declare global {
  interface HTMLElementTagNameMap {
    'agent-chat-inspector': AgentChatInspector;
  }
}
