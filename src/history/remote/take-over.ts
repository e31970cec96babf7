import type { Fact } from '../../agent/journal/entries.ts';
import { Journal } from '../../agent/journal/journal.ts';
import type { Records } from '../../agent/journal/records.ts';
import { awaitsAnswer, openCalls, type CallRecord } from '../../agent/journal/run.ts';
import { ignore } from '../../common/ignore.ts';

/** Tools with these capabilities act on the page that they were planned on, and mean something else on any other. */
const OF_THE_PAGE = /^(page|screen|state|webmcp)\./;

const NOT_RUN = 'The visitor went on on another device, so this call did not run. Look at their page before acting.';

/**
 * Carries on here with a run whose question was answered here, if its own device has not stirred since `head`. Only the
 * answered call goes on, and never an action on a page.
 */
export async function takeOver(records: Records, threadId: string, head: number | null): Promise<boolean> {
  const journal = new Journal(records, threadId, ignore);
  await journal.refresh();
  return journal.update(() => {
    const open = openCalls(journal.run);
    if (!journal.thread.elsewhere || journal.thread.head !== head) return;
    if (open.some((record) => record.started || awaitsAnswer(record) || actsOnPage(record))) return;
    const facts = open
      .filter(({ answer }) => !answer)
      .map(({ call }): Fact => ({ type: 'result', callId: call.id, error: 'stopped', content: NOT_RUN }));
    return { facts, thread: { elsewhere: false } };
  });
}

function actsOnPage({ question, answer }: CallRecord): boolean {
  if (question?.type !== 'approval' || answer?.type !== 'decision' || !answer.approved) return false;
  return !!question.target || question.tool.capabilities.some((capability) => OF_THE_PAGE.test(capability));
}
