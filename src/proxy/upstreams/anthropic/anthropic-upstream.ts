import Anthropic from '@anthropic-ai/sdk';
import type { BetaContentBlock, BetaRawMessageStreamEvent } from '@anthropic-ai/sdk/resources/beta/messages';
import { endingOf } from '../../../policy/wire.ts';
import { ACCEPTED, callArguments, callStart, type Emit } from '../../protocol/chunk.ts';
import { stringifyExactly } from '../../protocol/long-numbers.ts';
import type { Settings } from '../../settings/proxy-options.ts';
import { DONE, readEvents } from '../shared/read-events.ts';
import { makerOf, stamp, type Outline } from '../shared/reasoning-state.ts';
import { sdkOptions } from '../shared/sdk-options.ts';
import { brokeOff, stoppedEarly } from '../shared/upstream-error.ts';
import type { Upstream } from '../shared/upstream.ts';
import { toAnthropicBody } from './anthropic-body.ts';

const INPUT_COUNTS = ['input_tokens', 'cache_read_input_tokens', 'cache_creation_input_tokens'] as const;

export function createUpstream(settings: Settings): Upstream {
  const client = new Anthropic({
    ...sdkOptions(settings),
    baseURL: settings.baseURL.replace(/\/v1$/, ''),
    authToken: null,
  });
  const identity = makerOf(settings);
  return async (request, quirks, emit, signal) => {
    const maker = await identity;
    const { betas, ...body } = toAnthropicBody(request, quirks, maker, settings);
    // The body goes as text, because the SDK would round long numbers in earlier calls.
    const exact = { body: stringifyExactly(body), headers: { 'content-type': 'application/json' } };
    const response = await client.beta.messages.create({ ...body, betas }, { ...exact, signal }).asResponse();
    await emit(ACCEPTED);
    await translate(response, maker, emit);
  };
}

async function translate(response: Response, maker: string, emit: Emit): Promise<void> {
  const blocks: BetaContentBlock[] = [];
  const inputCounts = new Map<string, number>();
  let callIndex = -1;
  let hasArguments = false;
  let reason: string | undefined;

  await readEvents<BetaRawMessageStreamEvent>(response, async (event) => {
    if (event === DONE) return;
    const block = blocks.at(-1);
    if (event.type === 'content_block_delta') {
      const { delta } = event;
      if (delta.type === 'text_delta' && block?.type === 'text') {
        block.text += delta.text;
        await emit({ delta: { content: delta.text } });
      } else if (delta.type === 'thinking_delta' && block?.type === 'thinking') {
        block.thinking += delta.thinking;
        await emit({ delta: { reasoning: delta.thinking } });
      } else if (delta.type === 'signature_delta' && block?.type === 'thinking') {
        block.signature = delta.signature;
      } else if (delta.type === 'input_json_delta' && block?.type === 'tool_use' && delta.partial_json) {
        hasArguments = true;
        await emit(callArguments(callIndex, delta.partial_json));
      }
    } else if (event.type === 'content_block_start') {
      const started = event.content_block;
      blocks.push(started);
      hasArguments = false;
      if (started.type === 'tool_use') await emit(callStart(++callIndex, started.id, started.name));
      if (started.type === 'text' && started.text) await emit({ delta: { content: started.text } });
    } else if (event.type === 'content_block_stop') {
      if (block?.type === 'tool_use' && !hasArguments)
        await emit(callArguments(callIndex, stringifyExactly(block.input)));
      await emit({ boundary: 'part' });
    } else if (event.type === 'message_start' || event.type === 'message_delta') {
      if (event.type === 'message_delta') reason = event.delta.stop_reason ?? reason;
      // Counts are cumulative, and the last event may leave some out.
      const { usage } = event.type === 'message_start' ? event.message : event;
      if (!usage) return;
      for (const name of INPUT_COUNTS) inputCounts.set(name, usage[name] ?? inputCounts.get(name) ?? 0);
      const inputTokens = [...inputCounts.values()].reduce((sum, count) => sum + count);
      const cachedTokens = inputCounts.get('cache_read_input_tokens');
      // Emitted at the start too, so that a reply which is stopped early is charged its real input.
      await emit({ usage: { inputTokens, cachedTokens, outputTokens: usage.output_tokens ?? 0 } });
    }
  });
  if (!reason) throw brokeOff();
  const ending = endingOf(reason);
  if (!ending) throw stoppedEarly(reason);
  const outline = blocks.flatMap(toOutline);
  if (outline.some(({ kind }) => kind === 'reasoning')) await emit(stamp(maker, outline));
  await emit({ finishReason: reason === 'tool_use' ? 'tool_calls' : ending });
}

function toOutline(block: BetaContentBlock): Outline {
  if (block.type === 'text') return [{ kind: 'text', length: block.text.length }];
  if (block.type === 'tool_use') return [{ kind: 'call' }];
  return block.type === 'thinking' || block.type === 'redacted_thinking' ? [{ kind: 'reasoning', item: block }] : [];
}
