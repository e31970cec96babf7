import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { nodeFetch } from '../../../src/node.ts';
import { HELLO, proxyFor, raw, replayed, standIn, user } from '../support/harness.ts';

const STREAMS = new URL('../../../../shared/streams/', import.meta.url);
const PROVIDERS = { chat: 'compatible', responses: 'openai', anthropic: 'anthropic' };
const skip = !existsSync(STREAMS) && 'the recordings in ../shared/streams are absent';

/** The opaque state in a recording, from the events that give it in its final form. */
function opaqueState(recording) {
  const lines = recording.split('\n').filter((line) => !/response\.(output_item\.added|completed)/.test(line));
  return [...lines.join('\n').matchAll(/"(?:signature|encrypted_content|data)": ?"([^"\\]{20,})"/g)].map(
    (match) => match[1],
  );
}

for (const [protocol, provider] of Object.entries(PROVIDERS)) {
  test(`${protocol} recordings give their results through the proxy and the client`, { skip }, async (t) => {
    const upstream = await standIn(t, { check() {} });
    const { ask } = await proxyFor(t, upstream, { provider, fetch: nodeFetch });
    const folder = new URL(`${protocol}/`, STREAMS);
    const names = readdirSync(folder).filter((name) => name.endsWith('.sse'));
    assert.ok(names.length);

    for (const name of names) {
      await t.test(name, async () => {
        const recording = readFileSync(new URL(name, folder), 'utf8');
        const expected = JSON.parse(readFileSync(new URL(name.replace('.sse', '.expected.json'), folder), 'utf8'));
        upstream.turns.splice(0, Infinity, ...Array(5).fill(raw(recording)));
        let reply = { text: '', reasoning: '', calls: [] };
        const error = await ask(HELLO, (progress) => (reply = progress)).then(
          (whole) => void (reply = whole),
          (failure) => failure,
        );
        const toolCalls = reply.calls
          .filter((call) => call.complete)
          .map(({ id, name, arguments: text }) => ({ id, name, arguments: JSON.parse(text) }));
        assert.deepEqual({ text: reply.text, reasoning: reply.reasoning, toolCalls, error: !!error }, expected);
        if (error || reply.cutOff) return;
        if (/"(prompt|input)_tokens": ?[1-9]/.test(recording)) assert.ok(reply.usage.inputTokens > 0);

        await ask({ messages: [...HELLO.messages, ...replayed(reply), user('Go on')] });
        const sent = JSON.stringify(upstream.requests.at(-1).body);
        for (const state of opaqueState(recording)) assert.ok(sent.includes(state), 'reasoning state goes back');
        assert.doesNotMatch(sent, /agent-chat/);
      });
    }
  });
}
