import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chat } from '../proxy/support/chat.ts';
import { HELLO, raw, standIn, tool, user, visitorOf } from '../proxy/support/harness.ts';

async function direct(t, dialect, turns) {
  const upstream = await standIn(t, chat(dialect), turns);
  return { ...upstream, ...visitorOf(upstream.url) };
}

test('a server that refuses a schema gets a plainer one, from then on', async (t) => {
  const { ask, refusals } = await direct(t, 'llama.cpp');
  const tools = [
    tool('find', { type: 'object', properties: { code: { type: 'string', pattern: '\\d+' }, any: true } }),
  ];
  for (const _ of [1, 2]) assert.equal((await ask({ ...HELLO, tools })).text, 'Hi there');
  assert.equal(refusals.length, 1);
});

test('a name that a gateway refuses is changed on the way out, and back', async (t) => {
  const server = await direct(t, 'openrouter', [
    (response) => {
      const { body } = server.requests.at(-1);
      const [alias] = Object.keys(body.tools[0].function.parameters.properties);
      response.end(chat().render([{ call: 'find', args: { [alias]: 'a' } }], body));
    },
  ]);
  const tools = [tool('find', { type: 'object', properties: { 'user[email]': { type: 'string' } } })];
  assert.equal((await server.ask({ ...HELLO, tools })).calls[0].arguments, '{"user[email]":"a"}');
});

test('attachments that a server refuses become notes, so that the thread can go on', async (t) => {
  const { ask, requests } = await direct(t, 'llama.cpp');
  const image = { type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } };
  const pdf = { type: 'file', file: { filename: 'a.pdf', file_data: 'data:application/pdf;base64,BBBB' } };
  await ask({ messages: [user([image, pdf])] });
  assert.match(requests.at(-1).body.messages[0].content, /an image.*cannot read[^]*a\.pdf/);
});

test('an unknown ending is a failure, and an unknown event is not', async (t) => {
  const { ask } = await direct(t, '', [
    [{ text: 'Half', stop: 'insufficient_system_resource' }],
    [{ text: 'Half', stop: 'content_filter: RECITATION' }],
    raw(`event: notice\ndata: hello\n\n${chat().render([{ text: 'Whole', stop: 'eos' }], HELLO)}`),
  ]);
  await assert.rejects(ask(), { code: 'incomplete', message: /insufficient_system_resource/ });
  assert.equal((await ask()).cutOff, 'content_filter');
  assert.equal((await ask()).text, 'Whole');
});
