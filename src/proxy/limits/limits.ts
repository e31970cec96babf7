import * as z from 'zod';

/** Also takes a number in quotes, as config files that were made from a template have. */
export function numeric(schema: z.ZodNumber): z.ZodType<number> {
  return z.preprocess(
    (value) => (typeof value === 'string' && /^\s*\d+\s*$/.test(value) ? Number(value) : value),
    schema,
  );
}

const count = numeric(z.int().positive());

/** It takes this many visitors, each spending all that they may, to use up the site's day. */
const SHARES_PER_DAY = 16;
/** However small the site's budget, a visitor's share holds a few requests. */
const SMALLEST_SHARE = 100_000;
const BODIES_AT_ONCE = 4;
export const MAX_STREAM_SECONDS = 86_400;

/** The limits as a site writes them. */
export const limitsSchema = z.strictObject({
  bodyBytes: count.default(20 * 2 ** 20),
  bodyBytesAtOnce: count.optional(),
  nesting: count.default(64),
  values: count.default(200_000),
  messages: count.default(2000),
  tools: count.default(128),
  inputTokens: count.default(200_000),
  outputTokens: count.default(8192),
  requestsPerMinute: count.default(120),
  concurrentStreams: count.default(4),
  stallSeconds: count.default(60),
  thinkingSeconds: count.default(300),
  streamSeconds: numeric(z.int().positive().max(MAX_STREAM_SECONDS)).default(600),
  visitorTokensPerDay: count.optional(),
  tokensPerDay: count.default(10_000_000),
});

export type Limits = Required<z.output<typeof limitsSchema>>;

/** The limits that one visitor can be given. The other two are shared by everyone. */
export type VisitorLimits = Partial<Omit<Limits, 'tokensPerDay' | 'bodyBytesAtOnce'>>;

/** Fills in the limits whose defaults follow from others. */
export function resolveLimits(given: z.output<typeof limitsSchema>): Limits {
  const {
    bodyBytesAtOnce = BODIES_AT_ONCE * given.bodyBytes,
    visitorTokensPerDay = Math.max(SMALLEST_SHARE, Math.floor(given.tokensPerDay / SHARES_PER_DAY)),
  } = given;
  return { ...given, bodyBytesAtOnce, visitorTokensPerDay };
}
