import { mayHoldLongNumber } from '../../common/json.ts';
import type { ActiveRun } from '../active-run.ts';
import { latestRequest, type CallRecord } from '../journal/run.ts';
import { loadExtras } from '../load-extras.ts';
import { parseJsonArguments, validate } from '../tools/schema/schema.ts';
import type { IntentContext, Tool } from '../tools/tool.ts';

/** A call's arguments as its tool takes them. Most hold no secret, `null` or long number, and need only be validated. */
export async function readCallArguments(
  { services, journal }: ActiveRun,
  tool: Tool,
  record: CallRecord,
): Promise<unknown> {
  const text = record.arguments;
  if (hasSecrets(tool, record) || text.includes('null') || mayHoldLongNumber(text)) {
    return (await loadExtras()).argumentsFor(services, journal, tool, record);
  }
  return validate(tool.inputSchema, parseJsonArguments(text));
}

export function hasSecrets(tool: Tool, record: CallRecord): boolean {
  return !!tool.secrets && record.arguments.includes('"(hidden');
}

/** What a tool is given besides the arguments. */
export function intentContext({ journal }: ActiveRun): IntentContext {
  return {
    askedAt: latestRequest(journal.run!).at,
    attachment: async (name) => (await loadExtras()).originalOf(journal, name),
  };
}
