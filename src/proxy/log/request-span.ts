import { context, SpanKind, SpanStatusCode, trace, type Attributes, type Context, type Span } from '@opentelemetry/api';
import type { LogEntry } from './log-entry.ts';
import type { ClaimedRun } from '../protocol/run-ids.ts';
import { currentInstruments, SCOPE } from './instruments.ts';

/** Covers one chat request, whether it is answered or refused. */
export interface RequestSpan {
  /** The parent of the spans within it. */
  context: Context;
  /** The run's ids, which those spans carry too. */
  attributes: Attributes;
  end(entry: LogEntry): void;
}

export function startRequestSpan({ runId, threadId, traceparent }: ClaimedRun): RequestSpan {
  const active = context.active();
  // A server that is instrumented has read `traceparent` already, and has opened the server span.
  const isNested = !!trace.getSpan(active);
  const parent = isNested || !traceparent ? active : withRemoteParent(active, traceparent);
  const attributes = { 'agent_chat.run.id': runId, 'gen_ai.conversation.id': threadId };
  const kind = isNested ? SpanKind.INTERNAL : SpanKind.SERVER;
  const span = trace.getTracer(SCOPE).startSpan('agent_chat.request', { kind, attributes }, parent);

  return {
    context: trace.setSpan(parent, span),
    attributes,
    end({ model, outcome, limit }) {
      const result = { 'gen_ai.request.model': model, 'agent_chat.outcome': outcome };
      const refusal = limit ? { ...result, 'agent_chat.limit': limit } : undefined;
      span.setAttributes(refusal ?? result);
      if (outcome !== 'done' && outcome !== 'cancelled') markFailed(span, outcome);
      span.end();
      const instruments = currentInstruments();
      instruments?.requests.add(1, result);
      if (refusal) instruments?.refusals.add(1, refusal);
    },
  };
}

/** With the code alone, because an error's words may quote the conversation. */
export function markFailed(span: Span, code: string): void {
  span.setAttribute('error.type', code).setStatus({ code: SpanStatusCode.ERROR });
}

/** Not through the site's propagators, which would take a stranger's baggage too. */
function withRemoteParent(active: Context, traceparent: string): Context {
  const [, traceId = '', spanId = '', flags = ''] = traceparent.split('-');
  return trace.setSpanContext(active, { traceId, spanId, traceFlags: parseInt(flags, 16), isRemote: true });
}
