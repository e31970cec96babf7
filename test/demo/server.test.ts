import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createBackend } from '../../demo/server/backend.ts';
import { scriptedModel } from '../../src/testing.ts';
import { listen } from '../support/server.ts';

describe('the backend', () => {
  const info = async (backend) => (await backend.fetch(new Request('http://localhost/api/model'))).json();
  const ask = (backend, origin = 'http://localhost:5173') =>
    backend.fetch(
      new Request('http://localhost/api/agent/chat/completions', {
        method: 'POST',
        headers: { origin, 'content-type': 'application/json' },
        body: JSON.stringify({ stream: true, messages: [{ role: 'user', content: 'Hi' }] }),
      }),
    );
  const unused = () => assert.fail('The small model was started.');

  async function upstream(t) {
    const model = scriptedModel(['Hello']);
    const server = await listen(model.fetch);
    t.after(server.close);
    return { baseURL: `${server.origin}/v1`, model: 'scripted', requests: model.requests };
  }

  function slowStart() {
    const start = {};
    const launch = ({ onStatus }) =>
      new Promise((resolve, reject) => Object.assign(start, { onStatus, resolve, reject }));
    return Object.assign(start, { backend: createBackend({ env: {}, launch }) });
  }

  test('uses a configured provider', async (t) => {
    const { baseURL } = await upstream(t);
    const backend = createBackend({ env: { AGENT_CHAT_BASE_URL: baseURL, AGENT_CHAT_MODEL: 'mine' }, launch: unused });
    assert.deepEqual(await info(backend), { state: 'ready', local: false, text: 'mine' });
    assert.match(await (await ask(backend)).text(), /Hello/);
  });

  test('says what a half-configured provider lacks, and does not fall back', async () => {
    for (const env of [{ AGENT_CHAT_API_KEY: 'k' }, { AGENT_CHAT_PROVIDER: 'compatible' }]) {
      const { state, text } = await createBackend({ env, launch: unused }).settled;
      assert.equal(state, 'failed');
      assert.match(text, /AGENT_CHAT_MODEL/);
    }
  });

  test('reports progress, and holds a message until the model is ready', async (t) => {
    const { backend, onStatus, resolve } = slowStart();
    onStatus({ state: 'downloading', message: 'Downloading', done: 1e9, total: 4e9 });
    assert.equal((await info(backend)).progress, 0.25);
    const response = await ask(backend);
    const { baseURL, model } = await upstream(t);
    resolve({ baseURL, model });
    assert.match(await response.text(), /^: waiting.*Hello.*\[DONE\]/s);
  });

  test('holds a waiting message to the origin check', async (t) => {
    const { backend, resolve } = slowStart();
    const response = await ask(backend, 'https://other.test');
    const { baseURL, model, requests } = await upstream(t);
    resolve({ baseURL, model });
    assert.match(await response.text(), /"forbidden"/);
    assert.equal(requests.length, 0);
  });

  test('tells waiting and later messages why the model failed, and what else to use', async () => {
    const { backend, reject } = slowStart();
    const waiting = await ask(backend);
    reject(new Error('The disk is full.'));
    assert.match(await waiting.text(), /data: .*The disk is full.*Ollama/);
    assert.match(await (await ask(backend)).text(), /The disk is full.*Ollama/);
  });
});
