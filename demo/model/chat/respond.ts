import { CALL_START, callForm, readCalls, writeCall, type Call } from './calls.ts';
import type { Engine, Generated, PromptMessage } from './engine.ts';
import { jsonGrammar } from './grammar.ts';
import type { ChatRequest, Message } from './request.ts';

export type Usage = Pick<Generated, 'promptTokens' | 'cachedTokens' | 'completionTokens'>;

export interface Turn {
  text: string;
  calls: Call[];
  truncated: boolean;
  usage: Usage;
}

/** A small model that starts to ramble does not stop, and others are waiting for it. */
const DEFAULT_MAX_TOKENS = 512;

/** One generation for one request. The server knows nothing of the tools, and never decides for the model. */
export async function respond(
  engine: Engine,
  request: ChatRequest,
  { signal, onText }: { signal?: AbortSignal; onText?: (text: string) => void } = {},
): Promise<Turn> {
  let written = '';
  let sent = 0;
  function sendUpTo(end: number): void {
    if (end > sent) onText?.(written.slice(sent, end));
    sent = Math.max(sent, end);
  }

  const { text, truncated, ...usage } = await engine({
    messages: request.messages.map(toPromptMessage),
    tools: request.tools.map((tool) => ({ type: 'function', function: tool })),
    grammar: grammarFor(request),
    maxTokens: request.max_completion_tokens ?? request.max_tokens ?? DEFAULT_MAX_TOKENS,
    temperature: request.temperature ?? 0,
    signal,
    onText(piece) {
      written += piece;
      sendUpTo(surelyText(written));
    },
  });
  const mayCall = request.tools.length > 0 && request.tool_choice !== 'none';
  const calls = mayCall ? readCalls(text).slice(0, request.parallel_tool_calls === false ? 1 : undefined) : [];
  if (calls.length === 0) sendUpTo(text.length);
  return { text: text.slice(0, sent), calls, truncated, usage };
}

/** How much of an answer comes before anything that is, or may become, a call. */
function surelyText(written: string): number {
  const call = written.indexOf(CALL_START);
  if (call >= 0) return call;
  const bracket = written.lastIndexOf('<');
  return bracket >= 0 && CALL_START.startsWith(written.slice(bracket)) ? bracket : written.length;
}

/** The template does not render `tool_calls`, so they go back into the turn as the model wrote them. */
function toPromptMessage(message: Message): PromptMessage {
  const { role, content } = message;
  if (role !== 'assistant') return { role: role === 'developer' ? 'system' : role, content };
  const calls = message.tool_calls?.map((call) => writeCall(call.function)) ?? [];
  return { role, content: content + calls.join('\n') };
}

function grammarFor({ tools, tool_choice: choice, response_format: format }: ChatRequest): string | undefined {
  if (choice === 'required') return jsonGrammar(tools.map(callForm));
  if (choice && typeof choice === 'object') {
    return jsonGrammar(tools.filter(({ name }) => name === choice.function.name).map(callForm));
  }
  if (format?.type === 'json_schema') return jsonGrammar([{ schema: format.json_schema.schema }]);
  return format?.type === 'json_object' ? jsonGrammar([{ schema: { type: 'object' } }]) : undefined;
}
