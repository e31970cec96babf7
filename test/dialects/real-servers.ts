// `npm run test:servers`. It is apart from `npm test` because it needs a running Ollama or llama-server.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { nodeFetch } from '../../src/node.ts';
import { proxyFor, replayed, tool, user, visitorOf } from '../proxy/support/harness.ts';

const { OLLAMA_URL, OLLAMA_MODEL: model = 'any', LLAMA_SERVER_URL } = process.env;
const PAGE = 'http://localhost:3000';
const OUTPUT_TOKENS = 60;

const through = (url, provider) => (t) =>
  proxyFor(
    t,
    { url },
    { provider, model, apiKey: undefined, fetch: nodeFetch, limits: { outputTokens: OUTPUT_TOKENS } },
  );
const ROUTES = [
  ['Ollama through the proxy', OLLAMA_URL, through(OLLAMA_URL, 'ollama')],
  ['Ollama with no proxy', OLLAMA_URL, () => visitorOf(OLLAMA_URL, PAGE)],
  ['llama-server through the proxy', LLAMA_SERVER_URL, through(LLAMA_SERVER_URL, 'compatible')],
  ['llama-server with no proxy', LLAMA_SERVER_URL, () => visitorOf(LLAMA_SERVER_URL, PAGE)],
];

const properties = { 'user[email]': { type: 'string', pattern: '@' }, note: true, friend: { $ref: '#' } };
const tools = [tool('subscribe', { type: 'object', properties, required: ['user[email]'] })];
const settings = { model, max_tokens: OUTPUT_TOKENS, temperature: 0 };

for (const [name, url, connect] of ROUTES) {
  describe(name, { skip: !url && 'its address is not set' }, () => {
    test("takes an awkward schema, and gives a call in the site's own names", async (t) => {
      const { ask } = await connect(t);
      // With examples to copy, even the smallest model makes the call.
      const examples = ['a', 'b', 'c'].flatMap((id) => [
        user('Subscribe ana@example.com'),
        ...replayed({ calls: [{ id, name: 'subscribe', arguments: '{"user[email]":"ana@example.com"}' }] }),
        { role: 'assistant', content: 'Done.' },
      ]);
      const { calls } = await ask({ ...settings, tools, messages: [...examples, examples[0]] });
      assert.deepEqual(JSON.parse(calls[0].arguments), { 'user[email]': 'ana@example.com' });
    });

    test('goes on with a thread that holds a file it cannot read', async (t) => {
      const { ask } = await connect(t);
      const file = { type: 'file', file: { filename: 'a.txt', file_data: 'data:text/plain;base64,SGk=' } };
      const { text, reasoning } = await ask({ ...settings, messages: [user([file, { type: 'text', text: 'Hi' }])] });
      assert.ok(text || reasoning);
    });

    test('refuses a thread that does not fit its context', async (t) => {
      const { ask } = await connect(t);
      const messages = [user('tea cup '.repeat(10_000)), { role: 'assistant', content: 'Yes?' }, user('Well?')];
      await assert.rejects(ask({ ...settings, messages }), { code: 'context_overflow' });
    });
  });
}
