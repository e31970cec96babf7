import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as z from 'zod';
import { createAgent } from '../../src/agent.ts';
import { anthropic } from './support/anthropic.ts';
import { chat } from './support/chat.ts';
import { ORIGIN, proxyFor, standIn } from './support/harness.ts';
import { responses } from './support/responses.ts';

const UPSTREAMS = [
  [anthropic({ binding: true }), { provider: 'anthropic', model: 'claude-opus-5-5' }],
  [responses(), { provider: 'openai' }],
  [chat('deepseek'), { provider: 'deepseek' }],
];

for (const [provider, options] of UPSTREAMS) {
  test(`${options.provider}: the loop runs a tool under the proxy's policy, then gives structured output`, async (t) => {
    const upstream = await standIn(t, provider, [
      [{ thought: 'Look it up.' }, { call: 'price' }],
      [{ text: 'Four.' }],
      [{ thought: 'Answer.' }, { call: 'final_answer', args: { euros: 4 } }],
    ]);
    const { endpoint } = await proxyFor(t, upstream, { ...options, policy: { [ORIGIN]: { 'shop.read': 'allow' } } });
    const tool = (name, capability) => ({
      name,
      capability,
      description: name,
      inputSchema: z.object({}),
      execute: () => 4,
    });
    const tools = [tool('price', 'shop.read'), tool('refund', 'shop.write')];
    const agent = createAgent({ endpoint, origin: ORIGIN, headers: { origin: ORIGIN }, tools });

    assert.equal((await agent.send('What does tea cost?')).text, 'Four.');
    const sent = JSON.stringify(upstream.requests[1].body);
    assert.match(sent, /Look it up\./);
    assert.doesNotMatch(sent, /refund/);

    const { output } = await agent.send('As data.', { output: z.object({ euros: z.number() }) });
    assert.deepEqual([output, upstream.refusals], [{ euros: 4 }, []]);
  });
}
