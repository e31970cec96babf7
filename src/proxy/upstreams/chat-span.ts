import { context, SpanKind, trace, type Attributes } from '@opentelemetry/api';
import type { Chunk, Delta, Usage } from '../protocol/chunk.ts';
import { ProxyError } from '../protocol/proxy-error.ts';
import type { Provider } from '../settings/providers.ts';
import type { Settings } from '../settings/proxy-options.ts';
import type { Upstream } from './shared/upstream.ts';
import { currentInstruments, SCOPE } from '../log/instruments.ts';
import { inputMessages, outputMessages } from '../log/span-messages.ts';
import { markFailed, type RequestSpan } from '../log/request-span.ts';

/** Where the GenAI conventions have another name for a provider. */
const PROVIDER_NAMES: Partial<Record<Provider, string>> = {
  azure: 'azure.ai.openai',
  gemini: 'gcp.gemini',
  mistral: 'mistral_ai',
  moonshot: 'moonshot_ai',
  xai: 'x_ai',
};

/** Gives each request to the provider a span and metrics. With no SDK to take them, it gives `upstream` back as it is. */
export function observed(upstream: Upstream, settings: Settings, parent: RequestSpan | undefined): Upstream {
  const instruments = currentInstruments();
  if (!parent || !(instruments || trace.getSpan(parent.context)?.isRecording())) return upstream;
  const operation = describeOperation(settings);

  return async (request, quirks, emit, signal) => {
    const attributes = { ...operation, ...parent.attributes, 'gen_ai.request.max_tokens': quirks.outputCap };
    const span = trace
      .getTracer(SCOPE)
      .startSpan(`chat ${settings.model}`, { kind: SpanKind.CLIENT, attributes }, parent.context);
    const deltas: Delta[] | undefined = settings.traceMessages && span.isRecording() ? [] : undefined;
    const started = performance.now();
    const elapsedSeconds = (): number => (performance.now() - started) / 1000;
    let firstChunkSeconds: number | undefined;
    let usage: Usage | undefined;
    let finishReason: string | undefined;
    let failure: Attributes | undefined;

    function note(chunk: Chunk): Promise<void> | void {
      if (firstChunkSeconds === undefined && hasOutput(chunk)) firstChunkSeconds = elapsedSeconds();
      usage = chunk.usage ?? usage;
      finishReason = chunk.finishReason || finishReason;
      if (chunk.delta) deltas?.push(chunk.delta);
      return emit(chunk);
    }

    try {
      await context.with(trace.setSpan(parent.context, span), () => upstream(request, quirks, note, signal));
    } catch (error) {
      // Anything else is the visitor leaving, which is no failure.
      if (error instanceof ProxyError) {
        failure = { 'error.type': error.code };
        markFailed(span, error.code);
      }
      throw error;
    } finally {
      span.setAttributes({
        'gen_ai.response.time_to_first_chunk': firstChunkSeconds,
        'gen_ai.response.finish_reasons': finishReason && [finishReason],
        'gen_ai.usage.input_tokens': usage?.inputTokens,
        'gen_ai.usage.cache_read.input_tokens': usage?.cachedTokens,
        'gen_ai.usage.output_tokens': usage?.outputTokens,
        'gen_ai.input.messages': deltas && inputMessages(request.messages),
        'gen_ai.output.messages': deltas && outputMessages(deltas, finishReason),
      });
      span.end();
      instruments?.duration.record(elapsedSeconds(), { ...operation, ...failure });
      if (firstChunkSeconds !== undefined) instruments?.firstChunk.record(firstChunkSeconds, operation);
      if (usage) {
        instruments?.tokens.record(usage.inputTokens, { ...operation, 'gen_ai.token.type': 'input' });
        instruments?.tokens.record(usage.outputTokens, { ...operation, 'gen_ai.token.type': 'output' });
      }
    }
  };
}

/** Nothing here comes from a visitor, so that no visitor can add a series to a metric. */
function describeOperation({ provider, model, baseURL }: Settings): Attributes {
  const { hostname, port, protocol } = new URL(baseURL);
  return {
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': PROVIDER_NAMES[provider] ?? provider,
    'gen_ai.request.model': model,
    'server.address': hostname,
    'server.port': Number(port) || (protocol === 'https:' ? 443 : 80),
  };
}

/** A stream opens with events that hold only a role, long before the first token. */
function hasOutput({ delta = {} }: Chunk): boolean {
  return !!(delta.content || delta.refusal || delta.reasoning || delta.reasoning_content || delta.tool_calls?.length);
}
