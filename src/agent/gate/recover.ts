import type { ResultFact } from '../journal/entries.ts';
import type { Journal } from '../journal/journal.ts';
import type { CallRecord } from '../journal/run.ts';
import { runIdsOf } from '../journal/run-ids.ts';
import type { Services } from '../services.ts';
import { ToolError } from '../tools/tool.ts';
import { resultWithData } from './card-data.ts';
import { failure, hasCard, resultOf } from './results.ts';
import { argumentsFor } from './secrets.ts';

const UNKNOWN =
  'The page closed while this call ran, so it may or may not have taken effect. Check if you can, and tell the visitor.';

/** Gives a result to a call that was started by a page that is gone. It never runs again. */
export async function recover(services: Services, journal: Journal, record: CallRecord): Promise<ResultFact> {
  const { id: callId, name } = record.call;
  try {
    const tool = (await services.toolbox.all(await services.access())).find((other) => other.name === name);
    if (tool?.recover) {
      const args = await argumentsFor(services, journal, tool, record);
      const value: unknown = await tool.recover(args, { callId });
      if (value !== undefined)
        return await (hasCard(services, tool) ? resultWithData : resultOf)(
          services,
          tool,
          { ...runIdsOf(journal), callId, name, args },
          value,
        );
    }
  } catch {
    // The outcome is still unknown.
  }
  return failure(callId, new ToolError('outcome_unknown', UNKNOWN));
}
