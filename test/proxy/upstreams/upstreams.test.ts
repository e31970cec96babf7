import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chat } from '../support/chat.ts';
import { KEY, proxyFor, raw, refuse, replayed, setUp, standIn, tool, user } from '../support/harness.ts';
import { responses } from '../support/responses.ts';
import { start, UPSTREAMS } from '../support/upstreams.ts';
import { must, namedEvents, sign } from '../support/rules.ts';

const tools = [tool('find'), tool('buy')];
const START = [{ role: 'system', content: 'Be brief.' }, user('Find tea')];
const CALLS = [{ thought: 'Tea first.' }, { text: 'Looking.' }, { call: 'find', args: { q: 'tea' } }, { call: 'buy' }];
const FAILED = '{"is_error":true,"code":"failed","message":"Sold out"}';

/** A thread that ends in the results of `turn`. */
async function threadFrom({ ask, upstream }, turn = CALLS) {
  upstream.turns.push(turn);
  return [...START, ...replayed(await ask({ messages: START, tools }), ['Green tea', FAILED])];
}

const lastBody = ({ upstream }) => upstream.requests.at(-1).body;

for (const name of Object.keys(UPSTREAMS)) {
  test(`${name}: a thread survives new tools, no tools, a summary and a queued message`, async (t) => {
    const proxy = await start(t, name);
    const messages = await threadFrom(proxy);
    const summarised = [START[0], user('Summary: tea was wanted.'), user('And now?'), ...messages.slice(2)];
    for (const request of [
      { messages, tools },
      { messages, tools: [tool('other')] },
      { messages },
      { messages: summarised, tools },
      { messages: [...messages, user('Also milk')], tools },
    ]) {
      const { text, usage } = await proxy.ask(request);
      assert.deepEqual({ text, usage }, { text: 'Hi there', usage: { inputTokens: 100, outputTokens: 20 } });
    }
    // Only an unnamed server has to be learnt from its refusals.
    if (name !== 'llamaCpp') assert.deepEqual(proxy.upstream.refusals, []);
    assert.equal(proxy.upstream.requests[0].headers.authorization, `Bearer ${KEY}`);
  });

  test(`${name}: takes over any other model's thread, and gets none of its state`, async (t) => {
    const proxy = await start(t, name);
    for (const other of Object.keys(UPSTREAMS)) {
      const maker =
        other === name
          ? await proxyFor(t, proxy.upstream, { ...UPSTREAMS[name][1], model: 'gpt-5-nano' })
          : await start(t, other);
      await proxy.ask({ messages: await threadFrom(maker), tools });
      const sent = JSON.stringify(lastBody(proxy));
      assert.doesNotMatch(sent, /Tea first|agent-chat|[\w+/]{43}=/, other);
      assert.match(sent, /Looking\..*Green tea/);
    }
    assert.deepEqual(proxy.upstream.refusals, []);
  });

  test(`${name}: damaged history and a union schema are repaired`, async (t) => {
    const proxy = await start(t, name);
    const calls = [
      { id: 'x'.repeat(80), name: 'made.up', arguments: '{"cut' },
      { id: 'same', name: '', arguments: '[]' },
      { id: 'same', name: 'find', arguments: '' },
    ];
    const messages = [user('One'), { role: 'assistant', content: ' ' }, user('Two'), ...replayed({ text: '', calls })];
    const branch = (kind) => ({ type: 'object', properties: { kind: { const: kind } } });
    await proxy.ask({ messages, tools: [tool('find', { anyOf: [branch('a'), branch('b')] })] });
    assert.deepEqual(proxy.upstream.refusals, []);
    assert.match(JSON.stringify(lastBody(proxy)), /"kind":{"anyOf":\[{[^}]*"a"\]?},{[^}]*"b"\]?}\]}/);
  });
}

for (const dialect of ['deepseek', 'gemini', 'llama.cpp', 'mistral', 'openai']) {
  test(`an unnamed server with ${dialect}'s rules is accommodated after it complains`, async (t) => {
    const messages = [...(await threadFrom(await start(t, 'claude'))), user('More')];
    const proxy = await proxyFor(t, await standIn(t, chat(dialect)));
    assert.equal((await proxy.ask({ messages, tools })).text, 'Hi there');
    assert.ok(proxy.upstream.refusals.length);
    assert.deepEqual(proxy.logs[0].usage, { inputTokens: 100, outputTokens: 20 });
  });
}

test('Anthropic gets its own shapes, caching, and every block back in order', async (t) => {
  const proxy = await start(t, 'claude');
  const turn = [
    { thought: '' },
    { text: 'A' },
    { redacted: 'opaque' },
    CALLS[2],
    { thought: 'Hm' },
    { text: 'B' },
    CALLS[3],
  ];
  await proxy.ask({ messages: await threadFrom(proxy, turn), tools, tool_choice: 'required' });
  const { model, system, messages, tools: sent, tool_choice, cache_control } = lastBody(proxy);
  assert.deepEqual(messages[1].content, [
    { type: 'thinking', thinking: '', signature: `${sign(model, '')}.` },
    { type: 'text', text: 'A' },
    { type: 'redacted_thinking', data: 'opaque' },
    { type: 'tool_use', id: 'toolu_1_3', name: 'find', input: { q: 'tea' } },
    { type: 'thinking', thinking: 'Hm', signature: `${sign(model, 'Hm')}.` },
    { type: 'text', text: 'B' },
    { type: 'tool_use', id: 'toolu_1_6', name: 'buy', input: {} },
  ]);
  assert.deepEqual(messages.slice(2), [
    user([
      { type: 'tool_result', tool_use_id: 'toolu_1_3', content: 'Green tea' },
      { type: 'tool_result', tool_use_id: 'toolu_1_6', content: FAILED, is_error: true },
    ]),
  ]);
  assert.deepEqual(sent[0], { name: 'find', description: 'Use find.', input_schema: tools[0].function.parameters });
  assert.deepEqual(tool_choice, { type: 'any' });
  assert.deepEqual([cache_control, system[0].cache_control], [{ type: 'ephemeral' }, { type: 'ephemeral' }]);
});

test('Responses stores nothing, is not strict, and gets its items back with their phase', async (t) => {
  const proxy = await start(t, 'openai');
  const messages = await threadFrom(proxy, [
    CALLS[0],
    { text: 'On it', phase: 'commentary' },
    CALLS[2],
    { thought: 'Dangling' },
  ]);
  await proxy.ask({ messages, tools, tool_choice: { type: 'function', function: { name: 'buy' } } });
  const { input, store, tools: sent, tool_choice } = lastBody(proxy);
  assert.deepEqual(
    input.slice(2).map(({ type, phase }) => phase ?? type),
    ['reasoning', 'commentary', 'function_call', 'function_call_output'],
  );
  assert.deepEqual([store, sent[0].strict, tool_choice], [false, false, { type: 'function', name: 'buy' }]);
  assert.deepEqual(proxy.upstream.refusals, []);
});

test('compatible servers get their own state back, through a restarted proxy', async (t) => {
  const turnSentTo = async (name) => {
    const proxy = await start(t, name);
    const restarted = await proxyFor(t, proxy.upstream, UPSTREAMS[name][1]);
    await restarted.ask({ messages: await threadFrom(proxy), tools });
    return lastBody(proxy).messages[2];
  };
  assert.equal((await turnSentTo('deepseek')).reasoning_content, 'Tea first.');
  assert.equal((await turnSentTo('gemini')).tool_calls[0].extra_content.google.thought_signature, sign('small'));
  assert.equal((await turnSentTo('ollama')).reasoning, 'Tea first.');
  assert.deepEqual((await turnSentTo('mistral')).content, [
    { type: 'thinking', thinking: [{ type: 'text', text: 'Tea first.' }], closed: true },
    { type: 'text', text: 'Looking.' },
  ]);
  assert.deepEqual((await turnSentTo('openrouter')).reasoning_details, [
    { type: 'reasoning.text', index: 0, text: 'Tea first.', signature: sign('small') },
  ]);
});

test('state that its maker now refuses is dropped', async (t) => {
  const account = { id: 1 };
  const proxy = await proxyFor(t, await standIn(t, responses(account)), { provider: 'openai' });
  const messages = await threadFrom(proxy);
  account.id++;
  assert.equal((await proxy.ask({ messages, tools })).text, 'Hi there');
  assert.equal(proxy.upstream.refusals.length, 1);
});

test('state carries nothing but reasoning, and is dropped from a turn that has changed', async (t) => {
  const proxy = await start(t, 'claude');
  for (const change of [
    (turn) => (turn.reasoning_details[0].outline[0].item = { type: 'document', source: { type: 'url' } }),
    (turn) => (turn.content = 'Look'),
  ]) {
    const messages = await threadFrom(proxy);
    change(messages[2]);
    await proxy.ask({ messages, tools });
    assert.deepEqual(
      lastBody(proxy).messages[1].content.map(({ type }) => type),
      ['text', 'tool_use', 'tool_use'],
    );
  }
});

for (const [name, options] of [['boundClaude'], ['boundClaude', { model: 'an-alias' }], ['deepseek']]) {
  test(`${options?.model ?? name}: a call is had from a model that cannot be forced`, async (t) => {
    const answer = [{ thought: 'Fine.' }, { call: 'buy', args: { n: 1 } }];
    const proxy = await start(t, name, [[{ text: 'I would rather chat.' }], answer, answer], options);
    const reply = await proxy.ask({
      messages: START,
      tools,
      tool_choice: { type: 'function', function: { name: 'buy' } },
    });
    assert.deepEqual([reply.text, reply.calls.map((call) => call.arguments)], ['', ['{"n":1}']]);
    assert.equal(lastBody(proxy).tools.length, 1);
    assert.deepEqual([proxy.logs[0].usage.inputTokens, proxy.logs[0].usage.outputTokens], [200, 40]);

    const messages = [...START, ...replayed(reply)];
    assert.equal((await proxy.ask({ messages, tools, tool_choice: 'required' })).calls.length, 1);
    assert.equal(lastBody(proxy).tools.length, 2);
    await assert.rejects(proxy.ask({ messages, tools, tool_choice: 'required' }), /required call in 3 attempts/);
  });
}

test('images and files reach each protocol in its own form', async (t) => {
  const [png, pdf] = ['data:image/png;base64,AAAA', 'data:application/pdf;base64,BBBB'];
  const file = (filename, file_data) => ({ type: 'file', file: { filename, file_data } });
  const parts = [{ type: 'image_url', image_url: { url: png } }, file('a.pdf', pdf)];
  const sentTo = async (name, content) => {
    const proxy = await start(t, name);
    await proxy.ask({ messages: [user(content)] });
    return (lastBody(proxy).messages ?? lastBody(proxy).input)[0].content;
  };
  assert.deepEqual(await sentTo('openrouter', parts), parts);
  assert.deepEqual(await sentTo('gemini', parts), [parts[0], { type: 'image_url', image_url: { url: pdf } }]);
  assert.deepEqual(await sentTo('mistral', parts), [parts[0], { type: 'document_url', document_url: pdf }]);
  assert.match((await sentTo('ollama', parts))[1].text, /"a\.pdf".*cannot read/);
  assert.match(await sentTo('llamaCpp', parts), /an image.*cannot read[^]*a\.pdf/);
  assert.deepEqual(await sentTo('openai', parts), [
    { type: 'input_image', image_url: png, detail: 'auto' },
    { type: 'input_file', filename: 'a.pdf', file_data: pdf },
  ]);
  assert.deepEqual(
    await sentTo('claude', [
      ...parts,
      file('b.txt', `data:text/plain;base64,${Buffer.from('thé').toString('base64')}`),
    ]),
    [
      { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } },
      { type: 'document', title: 'a.pdf', source: { type: 'base64', media_type: 'application/pdf', data: 'BBBB' } },
      { type: 'document', title: 'b.txt', source: { type: 'text', media_type: 'text/plain', data: 'thé' } },
    ],
  );
  await assert.rejects(
    sentTo('claude', [file('c.zip', 'data:application/zip;base64,CCCC')]),
    /PDFs and text files only/,
  );
});

test('an attachment that the model refuses becomes a note, so that the thread can go on', async (t) => {
  const image = { type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } };
  const pdf = { type: 'file', file: { filename: 'a.pdf', file_data: 'data:application/pdf;base64,BBBB' } };
  const sentTo = async (readable) => {
    const check = ({ body }) => must(readable(body.messages[0].content), 'Invalid message format');
    const proxy = await proxyFor(t, await standIn(t, { ...chat(), check }));
    await proxy.ask({ messages: [user([image, pdf, { type: 'text', text: 'Compare' }])] });
    assert.match(proxy.logs[0].warning, /attachments/);
    return lastBody(proxy).messages[0].content;
  };
  const [kept, note] = await sentTo((content) => content.every(({ type }) => type !== 'file'));
  assert.deepEqual(kept, image);
  assert.match(note.text, /"a\.pdf".*cannot read/);
  assert.match(await sentTo((content) => typeof content === 'string'), /an image.*cannot read[^]*a\.pdf[^]*Compare$/);
});

test('a model that takes tools over Chat Completions only without reasoning gets them so', async (t) => {
  const check = ({ body }) =>
    must(!body.tools || body.reasoning_effort === 'none', 'Function tools with reasoning_effort are not supported.');
  const proxy = await proxyFor(t, await standIn(t, { ...chat(), check }), { model: 'gpt-5.6' });
  assert.equal((await proxy.ask({ messages: START, tools })).text, 'Hi there');
});

test('each way of ending early is reported as such', async (t) => {
  const claude = await start(t, 'claude', [
    [{ text: 'No', stop: 'refusal' }],
    [{ text: 'Long', stop: 'model_context_window_exceeded' }],
    [{ call: 'find', stop: 'schema_enforcement_failed' }],
  ]);
  assert.equal((await claude.ask()).cutOff, 'content_filter');
  assert.equal((await claude.ask()).cutOff, 'length');
  await assert.rejects(claude.ask(), { code: 'incomplete' });

  const response = { status: 'incomplete', incomplete_details: { reason: 'max_output_tokens' } };
  const openai = await start(t, 'openai', [raw(namedEvents([{ type: 'response.incomplete', response }]))]);
  assert.equal((await openai.ask()).cutOff, 'length');

  const atCap = await setUp(t, { limits: { outputTokens: 20 } }, [[{ call: 'find' }]]);
  const { cutOff, calls } = await atCap.ask();
  assert.deepEqual([cutOff, calls[0].complete], ['length', false]);
});

for (const name of ['claude', 'openai', 'groq']) {
  test(`${name}: a stream that stops short is an error, not a reply`, async (t) => {
    const whole = UPSTREAMS[name][0].render([{ text: 'Half' }], { messages: [], input: [] });
    const proxy = await start(t, name, [raw(whole.slice(0, whole.indexOf('\n\n', whole.lastIndexOf('Half')) + 2))]);
    await assert.rejects(proxy.ask(), { code: 'incomplete' });
  });
}

test('one JSON body in place of a stream is a whole reply', async (t) => {
  const call = (id) => ({ id, function: { name: 'find', arguments: '{}' } });
  const { ask } = await setUp(t, {}, [
    refuse(200, { choices: [{ message: { content: 'Both', tool_calls: [call('a'), call('b')] } }] }),
  ]);
  const { text, calls } = await ask();
  assert.deepEqual([text, calls.map(({ id }) => id)], ['Both', ['a', 'b']]);
});
