import type {
  Response as ModelResponse,
  ResponseOutputItem,
  ResponseStreamEvent,
} from 'openai/resources/responses/responses';
import { endingOf } from '../../../policy/wire.ts';
import { ACCEPTED, callArguments, callStart, type Chunk, type Emit } from '../../protocol/chunk.ts';
import type { Settings } from '../../settings/proxy-options.ts';
import { openaiClient } from '../shared/openai-client.ts';
import { DONE, readEvents } from '../shared/read-events.ts';
import { makerOf, stamp, type Outline } from '../shared/reasoning-state.ts';
import { brokeOff, stoppedEarly, UpstreamError } from '../shared/upstream-error.ts';
import type { Upstream } from '../shared/upstream.ts';
import { toResponsesBody } from './responses-body.ts';

export function createUpstream(settings: Settings): Upstream {
  const client = openaiClient(settings);
  const identity = makerOf(settings);
  return async (request, quirks, emit, signal) => {
    const maker = await identity;
    const body = toResponsesBody(request, quirks, maker, settings);
    const response = await client.responses.create(body, { signal }).asResponse();
    await emit(ACCEPTED);
    await translate(response, maker, emit);
  };
}

async function translate(response: Response, maker: string, emit: Emit): Promise<void> {
  const outline: Outline = [];
  /** By `output_index`: how many characters of text or arguments have been passed on. */
  const sent = new Map<number, number>();
  const callIndexes = new Map<number, number>();
  let ending: ModelResponse | undefined;

  function piece(output: number, text: string): Chunk {
    sent.set(output, (sent.get(output) ?? 0) + text.length);
    const index = callIndexes.get(output);
    return index === undefined ? { delta: { content: text } } : callArguments(index, text);
  }

  async function open(item: ResponseOutputItem, output: number): Promise<void> {
    if (item.type !== 'function_call' || callIndexes.has(output)) return;
    callIndexes.set(output, callIndexes.size);
    await emit(callStart(callIndexes.size - 1, item.call_id, item.name));
  }

  /** Some servers send no deltas, so whatever the finished item adds is passed on here. */
  async function close(item: ResponseOutputItem, output: number): Promise<void> {
    let whole = '';
    if (item.type === 'function_call') {
      whole = item.arguments || (item.status === 'incomplete' ? '' : '{}');
      outline.push({ kind: 'call', id: item.id });
    } else if (item.type === 'message') {
      whole = item.content.map((part) => (part.type === 'refusal' ? part.refusal : part.text)).join('');
      outline.push({ kind: 'text', length: whole.length, id: item.id, phase: item.phase });
    } else if (item.type === 'reasoning' && (item.encrypted_content || item.content?.length)) {
      outline.push({ kind: 'reasoning', item });
    }
    const rest = whole.slice(sent.get(output));
    if (rest) await emit(piece(output, rest));
  }

  await readEvents<ResponseStreamEvent>(response, async (event) => {
    if (event === DONE) return;
    switch (event.type) {
      case 'response.output_text.delta':
      case 'response.refusal.delta':
      case 'response.function_call_arguments.delta':
        await emit(piece(event.output_index, event.delta));
        break;
      case 'response.reasoning_summary_part.added':
        if (event.summary_index) await emit({ delta: { reasoning: '\n\n' } });
        break;
      case 'response.reasoning_summary_text.delta':
      case 'response.reasoning_text.delta':
        await emit({ delta: { reasoning: event.delta } });
        break;
      case 'response.output_item.added':
        await open(event.item, event.output_index);
        break;
      case 'response.output_item.done':
        await open(event.item, event.output_index);
        await close(event.item, event.output_index);
        await emit({ boundary: 'part' });
        break;
      case 'response.completed':
      case 'response.incomplete':
        ending = event.response;
        break;
      case 'response.failed':
        throw new UpstreamError(event.response.error);
      case 'error':
        throw new UpstreamError(event);
    }
  });
  if (!ending) throw brokeOff();
  const { usage } = ending;
  if (outline.some((entry) => entry.kind === 'reasoning' || (entry.kind === 'text' && entry.phase)))
    await emit(stamp(maker, outline));
  await emit({
    finishReason: cutOff(ending) ?? (callIndexes.size ? 'tool_calls' : 'stop'),
    usage: usage
      ? {
          inputTokens: usage.input_tokens,
          cachedTokens: usage.input_tokens_details?.cached_tokens ?? 0,
          outputTokens: usage.output_tokens,
        }
      : undefined,
  });
}

function cutOff({ status = 'completed', incomplete_details: details }: ModelResponse): string | undefined {
  if (status === 'completed') return undefined;
  const reason = details?.reason ?? status;
  const ending = endingOf(reason);
  if (!ending || ending === 'stop') throw stoppedEarly(reason);
  return ending;
}
