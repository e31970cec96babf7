import { createNoopMeter, metrics, type Counter, type Histogram, type Meter } from '@opentelemetry/api';

/** The instrumentation scope of every span and metric. */
export const SCOPE = 'agent-chat-element';

/** The buckets that the GenAI conventions advise. */
const SECONDS = Array.from({ length: 14 }, (_, index) => 0.01 * 2 ** index);
const TOKENS = Array.from({ length: 14 }, (_, index) => 4 ** index);

export interface Instruments {
  tokens: Histogram;
  duration: Histogram;
  firstChunk: Histogram;
  requests: Counter;
  refusals: Counter;
}

const byMeter = new WeakMap<Meter, Instruments>();

/** Nothing while no SDK is registered. Ask for each request, since a site may register one after making the proxy. */
export function currentInstruments(): Instruments | undefined {
  const meter = metrics.getMeter(SCOPE);
  if (meter === createNoopMeter()) return undefined;
  if (!byMeter.has(meter)) byMeter.set(meter, createInstruments(meter));
  return byMeter.get(meter);
}

function createInstruments(meter: Meter): Instruments {
  const histogram = (name: string, description: string, unit: string, buckets: number[]): Histogram =>
    meter.createHistogram(name, { description, unit, advice: { explicitBucketBoundaries: buckets } });
  const counter = (name: string, description: string): Counter =>
    meter.createCounter(name, { description, unit: '{request}' });
  return {
    tokens: histogram('gen_ai.client.token.usage', 'Tokens that the provider reported.', '{token}', TOKENS),
    duration: histogram('gen_ai.client.operation.duration', 'Length of a request to the provider.', 's', SECONDS),
    firstChunk: histogram('gen_ai.client.operation.time_to_first_chunk', 'Wait for the first output.', 's', SECONDS),
    requests: counter('agent_chat.requests', 'Chat requests, by outcome.'),
    refusals: counter('agent_chat.refusals', "Chat requests that one of the proxy's limits refused."),
  };
}
