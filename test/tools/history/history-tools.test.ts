import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createAgent } from '../../../src/agent.ts';
import { memoryRecords } from '../../../src/history/memory/memory-records.ts';
import { scriptedModel } from '../../../src/testing.ts';
import { historyTools } from '../../../src/tools/history/index.ts';
import { threadOf, until } from '../../history/support.ts';

async function toolsOver(...threads) {
  const records = memoryRecords();
  await records.insert(threads);
  const [search, read, remove] = historyTools(records, records);
  return { search, read, remove };
}

test('search gives ten threads at most, and an empty query lists the latest', async () => {
  const threads = Array.from({ length: 12 }, (_, n) =>
    threadOf(`t${n}`, ['pear '.repeat(9999)], { updatedAt: n, title: 'x'.repeat(9999) }),
  );
  const { search } = await toolsOver(...threads);
  for (const query of ['pear', ' ']) {
    const result = await search.execute({ query });
    assert.deepEqual(
      [result.conversations.length, result.conversations[0].threadId, result.hasMore],
      [10, 't11', true],
    );
    assert.ok(JSON.stringify(result).length < 4000);
  }
});

test('read gives a long thread in bounded parts that add up to all of it', async () => {
  const texts = ['a' + '😀'.repeat(9000), ...Array.from({ length: 100 }, (_, n) => `message ${n}`)];
  const { read } = await toolsOver(threadOf('t', texts));
  let all = '';
  for (let next = {}; next;) {
    const part = await read.execute({ threadId: 't', ...next });
    const text = part.messages.map((message) => message.text).join('');
    assert.ok(text.length <= 8000 && part.messages.length <= 40 && text.isWellFormed());
    all += text;
    next = part.next;
  }
  assert.equal(all, texts.join(''));
});

test('read follows the branch in use, or the one where a search found something', async () => {
  const data = threadOf('t', ['Name a fruit', 'Quince', 'Why?', 'Medlar']);
  data.entries[3].parent = 0;
  const { search, read } = await toolsOver(data);
  const textsOf = async (args) => (await read.execute(args)).messages.map(({ text }) => text);
  assert.deepEqual(await textsOf({ threadId: 't' }), ['Name a fruit', 'Medlar']);
  assert.deepEqual(await textsOf((await search.execute({ query: 'quince' })).conversations[0]), ['Quince', 'Why?']);
});

test('an unknown thread is refused before anyone is asked', async () => {
  const { read, remove } = await toolsOver();
  for (const tool of [read, remove])
    await assert.rejects(tool.intent({ threadId: 'x' }), { code: 'invalid_arguments' });
});

test('each tool needs its capability, and deleting asks by name even when allowed', async () => {
  const model = scriptedModel(['Hello', 'Hello']);
  const agent = createAgent({ model });
  const [threadId] = await agent.threads.import([{ title: 'Trip', messages: [{ role: 'user', content: 'Oslo' }] }]);
  await agent.send('Hi');
  agent.configure({ allow: 'history.read' });
  await agent.send('Hi');
  assert.deepEqual(
    model.requests.map(({ tools = [] }) => tools.map((tool) => tool.function.name).sort()),
    [[], ['history_read', 'history_search']],
  );

  agent.configure({ allow: 'history.*' });
  model.turns.push({ calls: [{ name: 'history_delete', args: { threadId } }] }, 'Gone.');
  const run = agent.send('Forget the trip');
  await until(() => agent.view.status === 'approval');
  const [call] = agent.view.items.at(-1).calls;
  assert.equal(call.summary, 'Delete the chat “Trip”');
  await agent.approve(call.id);
  assert.equal((await run).status, 'done');
  assert.deepEqual(await agent.threads.search('oslo'), []);
});
