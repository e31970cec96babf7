import assert from 'node:assert/strict';
import { test } from 'node:test';
import { requestSchema } from '../../demo/model/chat/request.ts';
import { respond } from '../../demo/model/chat/respond.ts';
import { matcher, scriptedEngine, step, tool, user, written } from './support.ts';

const text = { type: 'string' };
const tools = [tool('add', { item: text }), tool('search', { query: text })];
const ask = user('Add tea');
const addTea = written('add', { item: 'tea' });
const searchTea = written('search', { query: 'tea' });

async function turn(request, answer) {
  const engine = scriptedEngine(answer);
  let streamed = '';
  const onText = (piece) => (streamed += piece);
  const result = await respond(engine, requestSchema.parse({ tools, messages: [ask], ...request }), { onText });
  assert.equal(streamed, result.text);
  const calls = result.calls.map((call) => [call.name, JSON.parse(call.arguments)]);
  return { ...result, calls, generation: engine.generations[0] };
}

test('the model gets the conversation and the tools as they came, and no grammar', async () => {
  const { generation } = await turn({ messages: [ask, ...step(['add', '{"item": "tea"}', 'Added'])] }, 'Done');
  assert.deepEqual(generation.messages, [
    ask,
    { role: 'assistant', content: addTea },
    { role: 'tool', content: 'Added' },
  ]);
  assert.equal(JSON.stringify(generation.tools), JSON.stringify(tools));
  assert.equal(generation.grammar, undefined);
});

test('whatever the model calls is passed on, even a repeat after a refusal or a tool that does not exist', async () => {
  const messages = [ask, ...step(['add', { item: 'tea' }, { is_error: true, code: 'declined' }])];
  const result = await turn({ messages }, `One moment. ${addTea}\n${written('fly', {})}`);
  assert.equal(result.text, 'One moment. ');
  assert.deepEqual(result.calls, [
    ['add', { item: 'tea' }],
    ['fly', {}],
  ]);
});

for (const [name, request, answer] of [
  ['a malformed call', {}, '<tool_call>\n{"name": "add", "arguments": {item}}\n</tool_call>'],
  ['a call under tool_choice none', { tool_choice: 'none' }, addTea],
  ['a reply that ends like the start of a call', {}, '1 <tool'],
]) {
  test(`${name} is only text`, async () => {
    const result = await turn(request, answer);
    assert.deepEqual([result.text, result.calls], [answer, []]);
  });
}

test('a call that runs out of tokens is not made', async () => {
  const result = await turn({ max_tokens: 3 }, addTea);
  assert.deepEqual([result.calls, result.truncated], [[], true]);
});

test('without parallel calls, only the first is made', async () => {
  assert.deepEqual((await turn({ parallel_tool_calls: false }, addTea + searchTea)).calls, [['add', { item: 'tea' }]]);
});

test('tool_choice holds the model to a call that fits its schema', async () => {
  const allowedBy = async (choice) => {
    const grammar = matcher((await turn({ tool_choice: choice }, addTea)).generation.grammar);
    return [searchTea, written('add', { query: 'tea' }), 'Hello'].map((answer) => grammar.test(answer));
  };
  assert.deepEqual(await allowedBy('required'), [true, false, false]);
  assert.deepEqual(await allowedBy(tool('add')), [false, false, false]);
});

test('response_format holds the reply to its schema', async () => {
  const schema = { type: 'array', items: { type: 'integer' } };
  const request = { tools: [], response_format: { type: 'json_schema', json_schema: { schema } } };
  assert.equal((await turn(request, '[1, 2]')).text, '[1, 2]');
  await assert.rejects(turn(request, 'One, two'), /does not allow/);
});

test('content may come in parts', async () => {
  const parts = ['Add', 'tea'].map((part) => ({ type: 'text', text: part }));
  assert.equal((await turn({ messages: [user(parts)] }, 'Yes')).generation.messages[0].content, 'Add\ntea');
});
