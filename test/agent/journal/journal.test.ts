import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Journal } from '../../../src/agent/journal/journal.ts';
import { memoryRecords } from '../../../src/history/memory/memory-records.ts';
import { user } from '../../history/support.ts';

it('keeps its path and its run in step while it reads a thread that has been rewritten', async () => {
  const records = memoryRecords();
  const seen = [];
  const look = () => seen.push([journal.path[0].text, journal.run.entries[0].text]);
  const watched = { ...records, entries: (...range) => (look(), records.entries(...range)) };
  const journal = new Journal(watched, 't', () => {});
  await journal.update(() => ({ facts: [user('old')] }));

  const [entry] = await records.entries('t', 0, 1);
  await records.delete('t');
  await records.insert([{ thread: { ...journal.thread, rewrites: 1 }, entries: [{ ...entry, text: 'new' }] }]);
  await journal.refresh();
  look();
  assert.deepEqual(seen, [
    ['old', 'old'],
    ['new', 'new'],
  ]);
});
