import assert from 'node:assert/strict';
import { test } from 'node:test';
import { proxyFor, standIn, tool, user, visitorOf } from '../proxy/support/harness.ts';
import { ollama } from '../proxy/support/ollama.ts';

const SHORT = { model: 'small', messages: [user('Hello')] };
const thread = (words) => ({
  model: 'small',
  messages: [user('tea '.repeat(words)), { role: 'assistant', content: 'Yes?' }, user('Well?')],
});

const ROUTES = {
  'through the proxy': (t, { url }) => proxyFor(t, { url: `${url}/v1` }, { provider: 'ollama' }),
  'through the proxy, as an unnamed server': (t, { url }) => proxyFor(t, { url: `${url}/v1` }),
  'with no proxy': (t, { url }) => {
    t.mock.method(console, 'warn', () => {});
    return visitorOf(`${url}/v1`);
  },
};

for (const [route, connect] of Object.entries(ROUTES)) {
  test(`${route}: a request that Ollama would cut is refused, with the remedy`, async (t) => {
    const upstream = await standIn(t, ollama());
    const { ask } = await connect(t, upstream);
    const overflow = { code: 'context_overflow', message: /4096 tokens.*OLLAMA_CONTEXT_LENGTH/ };
    await assert.rejects(ask(thread(5000)), overflow);
    upstream.requests.length = 0;
    await assert.rejects(ask(thread(5000)), overflow);
    assert.equal(upstream.requests.length, 0, 'once it is known to be Ollama, the request is not even sent');

    assert.equal((await ask(thread(3000))).text, 'Hi there');
    assert.ok(upstream.requests[0].body.max_tokens <= 4096 - 3000, 'the reply cannot push the prompt out');
  });

  test(`${route}: a cut is noticed behind a gateway that hides Ollama's own API`, async (t) => {
    const { ask } = await connect(t, await standIn(t, ollama({ ownApi: false })));
    assert.equal((await ask(thread(3000))).text, 'Hi there');
    await assert.rejects(ask(thread(5000)), { code: 'context_overflow' });
  });

  test(`${route}: Ollama gets the choices that it would drop, and its reasoning is kept`, async (t) => {
    const upstream = await standIn(t, ollama(), [[{ text: 'Hi' }], [{ thought: 'Hm.' }, { text: 'So.' }]]);
    const { ask } = await connect(t, upstream);
    await ask(SHORT);
    const schema = {
      type: 'object',
      properties: { size: { $ref: '#/$defs/s' } },
      $defs: { s: { oneOf: [{ const: 'S' }] } },
    };
    const reply = await ask({ ...SHORT, tools: [tool('pick', schema)] });
    assert.deepEqual(upstream.requests[1].body.tools[0].function.parameters.properties, {
      size: { type: 'string', enum: ['S'] },
    });
    assert.deepEqual([reply.reasoning, reply.reasoningState.reasoning_content], ['Hm.', 'Hm.']);
  });
}
