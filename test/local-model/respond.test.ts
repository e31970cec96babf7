import assert from 'node:assert/strict';
import { test } from 'node:test';
import { requestSchema } from '../../demo/model/chat/request.ts';
import { respond, warmUp } from '../../demo/model/chat/respond.ts';
import { matcher, scriptedEngine, step, tool, user } from './support.ts';

const text = { type: 'string' };
const tools = [tool('add', { item: text }), tool('search', { query: text })];
const pageTools = [tool('page_read'), tool('page_click', { ref: text })];
pageTools[0].function.description = 'Shows controls and their refs.';
const ask = user('Add tea');
const added = step(['add', { item: 'tea' }, { count: 1, tags: ['hot'] }]);
const failure = (code) => ({ is_error: true, code, message: 'It went wrong.' });

async function turn(request, ...texts) {
  const engine = scriptedEngine(...texts);
  const result = await respond(engine, requestSchema.parse({ tools, messages: [ask], ...request }));
  assert.equal(engine.generations.length, texts.length);
  const calls = result.calls.map((call) => [call.name, JSON.parse(call.arguments)]);
  return { ...result, calls, generations: engine.generations };
}

const allows = ({ grammar }, name) => matcher(grammar).test(`${name}",`);
const promptOf = ({ messages }) => messages.map((message) => message.text).join('\n');

test('small talk gets a reply from a prompt that shows no tools', async () => {
  const result = await turn({}, 'talk_to_user",', 'Hello');
  assert.deepEqual([result.text, result.calls], ['Hello', []]);
  assert.match(promptOf(result.generations[0]), /Does search/);
  assert.doesNotMatch(promptOf(result.generations[1]), /search|tool/);
});

test('tool_choice narrows what the model may pick', async () => {
  assert.equal((await turn({ tool_choice: 'none' }, 'No')).text, 'No');

  const required = await turn({ tool_choice: 'required' }, 'search",', ' {"query": "a"}}]');
  assert.equal(allows(required.generations[0], 'add'), true);
  assert.equal(allows(required.generations[0], 'talk_to_user'), false);

  const named = await turn({ tool_choice: tool('add') }, 'add",', ' {"item": "a"}},');
  assert.equal(allows(named.generations[0], 'search'), false);
  assert.deepEqual(named.calls, [['add', { item: 'a' }]]);
});

test('a call that runs out of tokens is not made', async () => {
  const result = await turn({ max_tokens: 2 }, 'add",', ' {"item": "green tea"}}]');
  assert.deepEqual([result.calls, result.truncated], [[], true]);
});

test('the reply is written from results in words', async () => {
  const result = await turn({ messages: [ask, ...added] }, '"}}]', 'Added');
  assert.match(promptOf(result.generations[1]), /add \(item: tea\): count: 1, tags: hot/);
});

test('a change that was made is not made again', async () => {
  const messages = [ask, ...added];
  const result = await turn({ messages }, '"}},', 'add",', ' {"item": "tea"}}]', 'Added');
  assert.deepEqual([result.text, result.calls], ['Added', []]);
});

test('a new request may make the same change', async () => {
  const messages = [ask, ...added, { role: 'assistant', content: 'Added' }, ask];
  const { calls } = await turn({ messages }, 'add",', ' {"item": "tea"}}]');
  assert.deepEqual(calls, [['add', { item: 'tea' }]]);
});

test('a look-up may be repeated after a change', async () => {
  const messages = [ask, ...step(['search', { query: 'tea' }, 'none']), ...added];
  const { calls } = await turn({ messages }, '"}},', 'search",', ' {"query": "tea"}}]');
  assert.deepEqual(calls, [['search', { query: 'tea' }]]);
});

test('a change waits for the look-up before it', async () => {
  const first = await turn({}, 'search",', ' {"query": "tea"}},', 'add",');
  assert.deepEqual(first.calls, [['search', { query: 'tea' }]]);

  const messages = [ask, ...step(['search', { query: 'tea' }, 'Sencha'])];
  const second = await turn({ messages }, '"}},', 'add",', ' {"item": "Sencha"}}]');
  assert.deepEqual(second.calls, [['add', { item: 'Sencha' }]]);
  assert.match(promptOf(second.generations[1]), /Sencha/);
});

test('a declined call is not tried again, and the reply says so', async () => {
  const declined = `${JSON.stringify(failure('declined'))}\n\nA note.`;
  const messages = [ask, ...step(['add', { item: 'tea' }, declined])];
  const result = await turn({ messages }, ' add it.');
  assert.deepEqual([result.text, result.calls], ['I did not add it.', []]);
  assert.match(promptOf(result.generations[0]), /NOT done/);
});

test('a failed call may be corrected', async () => {
  const messages = [ask, ...step(['add', '{"item": ', failure('invalid_arguments')])];
  const result = await turn({ messages }, 'add",', ' {"item": "tea"}}]');
  assert.deepEqual(result.calls, [['add', { item: 'tea' }]]);
  assert.match(promptOf(result.generations[0]), /add failed: It went wrong/);
});

test('a tool that needs a ref waits for one, and the model picks it by name', async () => {
  const first = await turn({ tools: pageTools }, 'page_read",', ' {}}]');
  assert.equal(allows(first.generations[0], 'page_click'), false);

  const snapshot = 'button Save [e1] = "x"\nlink More [e2]\n- link "More" [ref=e3]';
  const request = { tools: pageTools, messages: [ask, ...step(['page_read', {}, snapshot])] };
  const click = (label) => turn(request, 'page_click",', 'page_click",', ` {"ref": "${label}"}}]`);
  assert.deepEqual((await click('Save')).calls, [['page_click', { ref: 'e1' }]]);
  assert.deepEqual((await click('More [e3]')).calls, [['page_click', { ref: 'e3' }]]);
  await assert.rejects(click('Delete'), /does not allow/);
});

test('no other tool is called in place of one that waits for a ref', async () => {
  const { calls } = await turn({ tools: pageTools }, 'page_read",', ' {}},', 'page_click",');
  assert.deepEqual(calls, [['page_read', {}]]);
});

test('a ref that no look-up offers is an ordinary string', async () => {
  const git = [tool('get_status'), tool('checkout', { ref: text })];
  const { calls } = await turn({ tools: git }, 'checkout",', ' {"ref": "main"}}]');
  assert.deepEqual(calls, [['checkout', { ref: 'main' }]]);
});

test('response_format holds the reply to its schema', async () => {
  const schema = { type: 'array', items: { type: 'integer' } };
  const request = { tools: [], response_format: { type: 'json_schema', json_schema: { schema } } };
  assert.equal((await turn(request, '[1, 2]')).text, '[1, 2]');
  await assert.rejects(turn(request, 'One, two'), /does not allow/);
});

test('content may come in parts', async () => {
  const parts = ['Add', 'tea'].map((part) => ({ type: 'text', text: part }));
  const { generations } = await turn({ tools: [], messages: [user(parts)] }, 'Yes');
  assert.equal(generations[0].messages.at(-1).text, 'Add\ntea');
});

test('prompts extend what is already cached', async () => {
  const warming = scriptedEngine('');
  await warmUp(warming);
  const before = await turn({ messages: [ask, ...added] }, '"}}]', 'Added');
  const messages = [ask, ...added, { role: 'assistant', content: 'Added' }, user('Thanks')];
  const after = await turn({ messages }, 'talk_to_user",', 'Welcome');

  assert.ok(promptOf(before.generations[0]).startsWith(warming.generations[0].messages[0].text));
  for (const [index, generation] of before.generations.entries()) {
    assert.ok(promptOf(after.generations[index]).startsWith(promptOf(generation)));
  }
});
