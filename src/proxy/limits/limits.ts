import * as z from 'zod';

const count = z.int().positive();

export const limitsSchema = z.strictObject({
  bodyBytes: count.default(20 * 2 ** 20),
  nesting: count.default(64),
  values: count.default(200_000),
  messages: count.default(2000),
  tools: count.default(128),
  outputTokens: count.default(8192),
  requestsPerMinute: count.default(120),
  concurrentStreams: count.default(4),
  streamSeconds: count.max(86_400).default(600),
  visitorTokensPerDay: count.default(3_000_000),
  tokensPerDay: count.default(10_000_000),
});

export type Limits = z.output<typeof limitsSchema>;
