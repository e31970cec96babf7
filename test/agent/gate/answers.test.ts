import assert from 'node:assert/strict';
import { it } from 'node:test';
import { storeAnswer } from '../../../src/agent/gate/answers.ts';
import { Journal } from '../../../src/agent/journal/journal.ts';
import { memoryRecords } from '../../../src/history/memory/memory-records.ts';
import { turn, user } from '../../history/support.ts';

/** Approves a call while `change` alters its stored question, and gives the type of the thread's last entry. */
async function approveDuring(change) {
  const records = memoryRecords();
  const journal = new Journal(records, 't', () => {});
  const question = { type: 'approval', callId: 'pay', arguments: '{}' };
  await journal.update(() => ({ facts: [user('Pay'), turn('', 'pay'), question] }));
  await storeAnswer(journal, 'pay', 'approval', async () => {
    const entries = await records.entries('t', 0, 3);
    const thread = { ...journal.thread, revision: 2, rewrites: 1 };
    await records.delete('t');
    await records.insert([{ thread, entries: entries.with(2, change(entries[2])) }]);
    return { type: 'decision', callId: 'pay', approved: true };
  });
  return journal.path.at(-1).type;
}

it('keeps an answer though a sync has rewritten the thread meanwhile', async () => {
  assert.equal(await approveDuring((question) => question), 'decision');
});

it('drops an answer to a question that another has replaced', async () => {
  assert.equal(await approveDuring((question) => ({ ...question, at: question.at + 1 })), 'approval');
});
