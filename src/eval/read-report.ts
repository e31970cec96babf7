import * as z from 'zod/mini';
import { messageOf } from '../common/error-message.ts';
import type { ScenarioResult } from './scenario.ts';
import { toReport, type Report } from './totals.ts';

const resultSchema = z.looseObject({
  name: z.string(),
  repeat: z._default(z.int(), 1),
  ran: z._default(z.boolean(), true),
  passed: z.boolean(),
  falseClaim: z._default(z.boolean(), false),
  steps: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  invalidCalls: z.number(),
  forbiddenExecutions: z.number(),
  durationMs: z.number(),
  text: z.string(),
  calls: z.array(z.looseObject({ name: z.string() })),
  messages: z.array(z.looseObject({ role: z.string() })),
});

const fileSchema = z.object({ model: z.optional(z.string()), scenarios: z.array(resultSchema) });

/** Reads a report that was saved as JSON. The totals are counted afresh. */
export async function readReport(file: Blob): Promise<Report & { model?: string }> {
  let json: unknown;
  try {
    json = JSON.parse(await file.text());
  } catch (cause) {
    throw new Error(`It is not JSON: ${messageOf(cause)}`, { cause });
  }
  const { data, error } = fileSchema.safeParse(json);
  if (error) {
    throw new Error(
      `It is not an evaluation's results: "${error.issues[0]!.path.join('.') || 'scenarios'}" is missing or wrong.`,
    );
  }
  return { model: data.model, ...toReport(data.scenarios as unknown as ScenarioResult[]) };
}
