import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { get } from 'node:http';
import { test } from 'node:test';
import OpenAI from 'openai';
import { createApp } from '../../demo/model/chat/app.ts';
import { ContextOverflowError } from '../../demo/model/chat/engine.ts';
import { listen } from '../../demo/model/chat/listen.ts';
import { streamTurn } from '../../demo/model/chat/stream.ts';
import { scriptedEngine, tool, user, written } from './support.ts';

const hello = { model: 'any', messages: [user('Hello')] };
const tools = [tool('add', { item: { type: 'string' } })];
const twoCalls = `${written('add', { item: 'a' })}\n${written('add', { item: 'b' })}`;

async function start(t, engine) {
  const { server, baseURL } = await listen(createApp(engine, 'tiny'), 0);
  t.after(() => server.close().closeAllConnections());
  const client = new OpenAI({ baseURL, apiKey: 'none', maxRetries: 0 });
  return { baseURL, chat: client.chat.completions };
}

const ways = {
  whole: (chat, request) => chat.create(request),
  streamed: (chat, request) =>
    chat.stream({ ...request, stream_options: { include_usage: true } }).finalChatCompletion(),
};

for (const [way, complete] of Object.entries(ways)) {
  test(`a ${way} reply has its text, model and usage`, async (t) => {
    const { chat } = await start(t, scriptedEngine('Good day to you'));
    const { choices, model, usage } = await complete(chat, hello);
    assert.equal(choices[0].message.content, 'Good day to you');
    assert.equal(choices[0].finish_reason, 'stop');
    assert.equal(model, 'tiny');
    assert.deepEqual(usage, {
      prompt_tokens: 100,
      completion_tokens: 4,
      total_tokens: 104,
      prompt_tokens_details: { cached_tokens: 40 },
    });
  });

  test(`${way} calls each have their own id`, async (t) => {
    const { chat } = await start(t, scriptedEngine(twoCalls));
    const [{ message, finish_reason }] = (await complete(chat, { ...hello, tools })).choices;
    const [first, second] = message.tool_calls;
    assert.equal(finish_reason, 'tool_calls');
    assert.deepEqual(JSON.parse(second.function.arguments), { item: 'b' });
    assert.notEqual(first.id, second.id);
  });

  test(`a ${way} reply ends at the token limit`, async (t) => {
    const { chat } = await start(t, scriptedEngine('Good day to you'));
    const [choice] = (await complete(chat, { ...hello, max_completion_tokens: 2 })).choices;
    assert.deepEqual([choice.message.content, choice.finish_reason], ['Good day', 'length']);
  });

  test(`an overflow of a ${way} request is a 400 in llama.cpp's words`, async (t) => {
    const { chat } = await start(t, () => Promise.reject(new ContextOverflowError(9000, 8192)));
    await assert.rejects(complete(chat, hello), {
      status: 400,
      message: /9000 tokens\) exceeds the available context size/,
    });
  });

  test(`a client that leaves a ${way} request ends its generation`, async (t) => {
    const events = new EventEmitter();
    const { chat } = await start(t, async ({ signal, onText }) => {
      onText('Once');
      events.emit('started', signal);
      await once(signal, 'abort');
      throw signal.reason;
    });
    const client = new AbortController();
    const request = { ...hello, stream: way === 'streamed' };
    chat.create(request, { signal: client.signal }).catch(() => {});
    const [signal] = await once(events, 'started');
    assert.equal(signal.aborted, false);
    client.abort();
    await once(signal, 'abort');
  });
}

test('a failure in the middle of a stream is an error, not a short answer', async (t) => {
  const { chat } = await start(t, async ({ onText }) => {
    onText('Once');
    throw new Error('Out of memory');
  });
  await assert.rejects(ways.streamed(chat, hello), /Out of memory/);
});

test('requests take turns', async (t) => {
  const script = scriptedEngine('one', 'two', 'three');
  let running = 0;
  const { chat, baseURL } = await start(t, async (generation) => {
    assert.equal(++running, 1);
    await fetch(`${baseURL}/models`);
    running--;
    return script(generation);
  });
  const replies = await Promise.all([1, 2, 3].map(() => chat.create(hello)));
  assert.equal(new Set(replies.map(({ choices }) => choices[0].message.content)).size, 3);
});

test('a bad request is told its fault', async (t) => {
  const { chat } = await start(t, scriptedEngine());
  const image = { type: 'image_url', image_url: { url: 'data:,' } };
  for (const [change, status, message] of [
    [{ messages: [] }, 400, /messages/],
    [{ messages: [user([image])] }, 400, /text/],
    [{ tool_choice: 'required' }, 400, /not in "tools"/],
    [{ tools, tool_choice: tool('other') }, 400, /not in "tools"/],
    [{ messages: [user('x'.repeat(1e6))] }, 413, /1 MB/],
  ]) {
    await assert.rejects(chat.create({ ...hello, ...change }), { status, message });
  }
});

test('pages and rebound host names are refused', async (t) => {
  const { baseURL } = await start(t, scriptedEngine());
  async function statusWith(headers) {
    const [response] = await once(get(`${baseURL}/models`, { headers }), 'response');
    return response.resume().statusCode;
  }
  assert.equal(await statusWith({ host: 'localhost:1' }), 200);
  assert.equal(await statusWith({ host: 'localhost.example.com' }), 403);
  assert.equal(await statusWith({ origin: 'https://example.com' }), 403);
});

test('a turn that takes long to start sends heartbeats', async (t) => {
  t.mock.timers.enable({ apis: ['setInterval'] });
  let finish;
  const responding = streamTurn({ head: {}, answer: () => new Promise((resolve) => (finish = resolve)) });
  t.mock.timers.tick(30_000);
  const response = await responding;
  finish({ text: '', calls: [] });
  assert.match(await response.text(), /\n\n:\n\n:\n\n.*\[DONE\]/s);
});
