import { toPlainData } from '../../common/plain-data.ts';
import type { AskFact, ResultFact } from '../journal/entries.ts';
import type { Journal } from '../journal/journal.ts';
import type { CallRecord } from '../journal/run.ts';
import { runIdsOf } from '../journal/run-ids.ts';
import type { Services } from '../services.ts';
import { toJsonSchema, validate } from '../tools/schema/schema.ts';
import { isStandardSchema, ToolError, type Schema, type StepOutcome, type Tool } from '../tools/tool.ts';
import { capabilityOf } from '../tools/toolbox.ts';
import { storeAnswer } from './answers.ts';
import type { Clearance } from './approvals.ts';
import { resultWithData } from './card-data.ts';
import { resultOf } from './results.ts';
import { argumentsFor } from './secrets.ts';

const UNANSWERED = 'The visitor did not answer here. If they wrote a message instead, it follows. Do not ask again.';

/** The question that gets a tool's result from the visitor. */
export async function askFor(record: CallRecord, { tool, call, summary, step }: Clearance): Promise<AskFact> {
  const schema = await toJsonSchema(answerSchemaOf(tool, call.args));
  return { type: 'ask', callId: record.call.id, arguments: record.arguments, summary, schema, step };
}

/** Stores the visitor's reply, or with `undefined` that they skipped it. Throws, leaving it open, if it is not valid. */
export function reply(services: Services, journal: Journal, callId: string, given: unknown): Promise<void> {
  return storeAnswer(journal, callId, 'ask', async (record) => {
    if (given === undefined) return { type: 'reply', callId };
    const value: unknown = JSON.parse(JSON.stringify(toPlainData(given)));
    await readReply(services, journal, record, value);
    return { type: 'reply', callId, value };
  });
}

/** The result of a call that the visitor has replied to. It needs no tool, since they may be on another route by now. */
export async function resultOfReply(
  services: Services,
  journal: Journal,
  record: CallRecord,
  value: unknown,
): Promise<ResultFact> {
  const { id: callId, name } = record.call;
  const guiding = services.toolbox.lastSeen(name);
  // The report tells of the page, so it takes a policy that still allows the tool.
  if (guiding?.guide && (await services.access()).judge(capabilityOf(guiding)).verdict !== 'deny') {
    const report = await guiding.guide.report(value as StepOutcome | undefined, { callId });
    return resultOf(
      services,
      guiding,
      { ...runIdsOf(journal), callId, name, args: JSON.parse(record.arguments) },
      report,
    );
  }
  if (value === undefined) throw new ToolError('declined', UNANSWERED);
  const { tool, args, data } = await readReply(services, journal, record, value);
  const asker = { readOnly: true, toModel: tool?.toModel?.bind(tool) } as Tool;
  return resultWithData(services, asker, { ...runIdsOf(journal), callId, name, args }, data);
}

async function readReply(
  services: Services,
  journal: Journal,
  record: CallRecord,
  value: unknown,
): Promise<{ tool?: Tool; args: unknown; data: unknown }> {
  const tool = services.toolbox.lastSeen(record.call.name);
  const args = tool ? await argumentsFor(services, journal, tool, record) : JSON.parse(record.arguments);
  const schema = tool?.answerSchema ? answerSchemaOf(tool, args) : (record.question as AskFact).schema;
  return { tool, args, data: await validate(schema, value) };
}

function answerSchemaOf({ answerSchema }: Tool, args: unknown): Schema {
  // Some libraries' schemas are functions too.
  const isMaker = typeof answerSchema === 'function' && !isStandardSchema(answerSchema as unknown as Schema);
  return isMaker ? answerSchema(args) : (answerSchema as Schema);
}
