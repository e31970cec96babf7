import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createProxy, optionsFromEnv } from '../../../src/proxy.ts';
import { bindsThinking } from '../../../src/proxy/settings/providers.ts';
import { proxyFor, standIn } from '../support/harness.ts';

test('bad options are refused at the start, by name', () => {
  const good = { provider: 'compatible', model: 'm', baseURL: 'http://127.0.0.1:1' };
  for (const [change, message] of [
    [{ provider: 'nobody' }, /"openai"[^]*at provider/],
    [{ model: undefined }, /at model/],
    [{ baseURL: undefined }, /needs a baseURL/],
    [{ baseURL: 'localhost:11434' }, /http:\/\//],
    [{ provider: 'anthropic', baseURL: undefined }, /ANTHROPIC_API_KEY/],
    [{ limits: { tokensPerDay: 0 } }, /limits\.tokensPerDay/],
    [{ limit: {} }, /"limit"/],
    [{ origins: ['*'] }, /not a host/],
    [{ policy: { localhost: { a: 'yes' } } }, /"allow", "ask" or "deny"/],
  ]) {
    assert.throws(() => createProxy({ ...good, ...change }), message);
  }
});

test('the environment is read as people type it', () => {
  const read = (env) => JSON.parse(JSON.stringify(optionsFromEnv({ OPENAI_API_KEY: 'o', ...env }) ?? null));
  const named = { AGENT_CHAT_MODEL: 'm ' };
  assert.equal(read({ AGENT_CHAT_MODEL: '' }), null);
  assert.deepEqual(read(named), { provider: 'openai', model: 'm', apiKey: 'o' });
  assert.deepEqual(
    read({ ...named, AGENT_CHAT_PROVIDER: ' Groq\r', GROQ_API_KEY: 'g\n', AGENT_CHAT_ORIGINS: 'a.test, b.test' }),
    {
      provider: 'groq',
      model: 'm',
      apiKey: 'g',
      origins: ['a.test', 'b.test'],
    },
  );
  assert.throws(() => read({ ...named, GROQ_API_KEY: 'g' }), /AGENT_CHAT_PROVIDER/);
  assert.throws(() => read({ AGENT_CHAT_PROVIDER: 'openai' }), /at model/);
});

test("one provider's key is never sent to another server", async (t) => {
  const upstream = await standIn(t);
  const env = { OPENAI_API_KEY: 'private', OPENAI_ORG_ID: 'private' };
  Object.assign(process.env, env);
  t.after(() => Object.keys(env).forEach((name) => delete process.env[name]));
  const options = optionsFromEnv({
    ...env,
    AGENT_CHAT_MODEL: 'm',
    AGENT_CHAT_BASE_URL: `${upstream.url}/v1/chat/completions/`,
  });
  await (await proxyFor(t, upstream, { ...options, origins: ['shop.example.com'] })).ask();
  const [{ path, headers }] = upstream.requests;
  assert.deepEqual([path, headers.authorization], ['/v1/chat/completions', undefined]);
  assert.doesNotMatch(JSON.stringify(headers), /private/);
});

test('Claude models that bind their thinking are known by version', () => {
  const binding = ['claude-haiku-5-5', 'claude-fable-5-1', 'anthropic/claude-opus-5.6', 'claude-sonnet-6'];
  const others = ['claude-opus-5', 'claude-fable-5', 'claude-opus-5-20260801', 'claude-haiku-4-5-20251001', 'gpt-6'];
  assert.deepEqual([...binding, ...others].filter(bindsThinking), binding);
});
