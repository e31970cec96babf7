import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rankTools } from '../../../../src/agent/tools/search/ranking.ts';
import { harness } from '../../../tools/state/harness.ts';
import { catalogue, readQueries } from './data.ts';

const namesIn = ({ tools }) => tools.map((tool) => tool.function.name);
const search = (query) => ({ calls: [{ name: 'tool_search', args: { query } }] });
const pinning = (count) => catalogue.map((tool, index) => ({ ...tool, pinned: index < count }));

async function run(text, turns, { send, ...options } = {}) {
  const site = harness({ allow: '*', tools: catalogue, ...options });
  site.model.turns.push(...turns);
  assert.equal((await site.agent.send(text, send)).status, 'done');
  return site;
}

for (const [file, kind, least] of [
  ['queries.txt', 'search', 0.95],
  ['queries.txt', 'request', 0.8],
  ['held-out.txt', 'search', 0.8],
  ['held-out.txt', 'request', 0.7],
]) {
  test(`${file}: the right tool is among the first five for each ${kind}, at least ${least} of the time`, async (t) => {
    const queries = readQueries(file);
    const ranked = await Promise.all(queries.map((query) => rankTools(catalogue, query[kind])));
    const found = queries.filter((query, index) => ranked[index].slice(0, 5).some(({ name }) => name === query.tool));
    t.diagnostic(`${found.length} of ${queries.length}`);
    assert.ok(found.length / queries.length >= least);
  });
}

test('every tool comes first for its own name', async () => {
  for (const tool of catalogue) assert.equal((await rankTools(catalogue, tool.name))[0], tool);
});

test('finds camel case, accents, typing slips and languages without spaces', async () => {
  const tools = [
    ...catalogue,
    { name: 'brewCoffee', description: '' },
    { name: 'a', description: '查询订单的物流状态' },
    { name: 'b', description: 'Réserver une crèche' },
  ];
  assert.deepEqual(
    await Promise.all(
      ['COFFEE', '我的订单在哪里', 'creche', 'waranty'].map(async (query) => (await rankTools(tools, query))[0].name),
    ),
    ['brewCoffee', 'a', 'b', 'check_warranty'],
  );
});

test('a request offers the pinned tools and those that suit the message', async () => {
  const { model } = await run('Will it rain in Leeds?', ['No.'], { tools: pinning(1) });
  for (const name of ['tool_search', 'search_products', 'get_weather'])
    assert.ok(namesIn(model.requests[0]).includes(name), name);
});

test('a search loads tools for the rest of the thread, and nothing else changes the list within a run', async () => {
  const { model, offered } = await run('Hello', [search('rent a car'), { calls: [{ name: 'rent_car' }] }, 'Done.']);
  const [before, after, later] = model.requests;
  assert.ok(!namesIn(before).includes('rent_car'));
  assert.ok(namesIn(after).includes('rent_car'));
  assert.deepEqual(later.tools, after.tools);
  assert.equal(later.messages.at(-1).content, 'ran rent_car');
  assert.ok((await offered()).some(({ name }) => name === 'rent_car'));
});

test('a request carries at most 20 tools, with room for the latest finds however many are pinned', async () => {
  const searches = ['email', 'file', 'task', 'flight', 'invoice'].map(search);
  const answer = { calls: [{ name: 'final_answer' }] };
  for (const tools of [catalogue, pinning(30)]) {
    const { model } = await run('My order', [...searches, answer], { tools, send: { output: { type: 'object' } } });
    assert.equal(Math.max(...model.requests.map((request) => request.tools.length)), 20);
    assert.ok(namesIn(model.requests.at(-1)).includes('void_invoice'));
  }
});

test('a forced tool is offered', async () => {
  const { model } = await run('Hello', [{ calls: [{ name: 'swap_shift' }] }, 'Done.'], {
    send: { toolChoice: 'swap_shift' },
  });
  assert.ok(namesIn(model.requests[0]).includes('swap_shift'));
});

test('a denied tool cannot be found, and one denied after loading is no longer offered', async (t) => {
  t.mock.method(console, 'warn', () => {});
  const { agent, call, offered } = await run('Hello', [search('freeze card'), 'Done.']);
  agent.configure({ allow: undefined, policy: { localhost: { '*': 'allow', freeze_card: 'deny' } } });
  assert.ok(!(await offered()).some(({ name }) => name === 'freeze_card'));
  const { result } = await call('tool_search', { query: 'freeze card' });
  assert.match(result, /card/);
  assert.doesNotMatch(result, /freeze_card/);
  assert.match((await call('tool_search', { query: 'xyzzy' })).result, /No tool matches/);
});
