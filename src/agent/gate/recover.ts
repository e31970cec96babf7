import type { ResultFact } from '../journal/entries.ts';
import { failure, success } from './execute.ts';
import type { Services } from '../services.ts';
import type { CallRecord } from '../journal/run.ts';
import { validate } from '../tools/schema/schema.ts';
import { ToolError } from '../tools/tool.ts';

const UNKNOWN =
  'The page closed while this call ran, so it may or may not have taken effect. Check if you can, and tell the visitor.';

/** Answers a call that was started by a page that is gone. It never runs again. */
export async function recover(services: Services, { call, arguments: text }: CallRecord): Promise<ResultFact> {
  const { id: callId, name } = call;
  try {
    const tool = (await services.toolbox.all(await services.access())).find((other) => other.name === name);
    const args: unknown = tool?.recover && (await validate(tool.inputSchema, JSON.parse(text)));
    const value: unknown = await tool?.recover?.(args, { callId });
    if (value !== undefined) return await success(services, { callId, name, args }, value);
  } catch {
    // The outcome is still unknown.
  }
  return failure(callId, new ToolError('outcome_unknown', UNKNOWN));
}
