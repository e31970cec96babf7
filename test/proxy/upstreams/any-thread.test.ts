import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import fc from 'fast-check';
import { createAgent } from '../../../src/agent.ts';
import { ModelError } from '../../../src/agent/model.ts';
import { checkAlternation } from '../support/chat.ts';
import { start, UPSTREAMS } from '../support/upstreams.ts';

const SEED = 18;
const THOUGHT = { thought: 'Hm.' };
const TURNS = {
  text: [THOUGHT, { text: 'Here is a reply. '.repeat(12) }],
  call: [THOUGHT, { call: 'find', args: { q: 'tea' } }],
  calls: [{ text: 'Both.' }, { call: 'find' }, { call: 'made.up' }],
  thought: [THOUGHT],
};

/** What comes of one request, and from which provider. */
const step = fc.record({
  provider: fc.constantFrom(...Object.keys(UPSTREAMS)),
  outcome: fc.constantFrom(...Object.keys(TURNS), 'call', 'error', 'stop', 'stopAfterText', 'interject'),
});
const action = fc.record({
  kind: fc.constantFrom('send', 'send', 'send', 'edit', 'regenerate'),
  steps: fc.array(step, { minLength: 1, maxLength: 3 }),
});

test('after errors, stops, edits, summaries and changes of provider, every provider takes the next request', async (t) => {
  const limits = { requestsPerMinute: 10_000, visitorTokensPerDay: 1e7 };
  const proxies = {};
  for (const name of Object.keys(UPSTREAMS)) proxies[name] = await start(t, name, [], { limits });
  const seen = new Set();

  async function playThread(actions) {
    const requests = [];
    const interjections = [];
    let steps = [];
    async function respond(request, { signal, onProgress }) {
      requests.push(request);
      if (!request.tools) seen.add('summary');
      const { provider, outcome } = (request.tools && steps.shift()) || { provider: 'groq', outcome: 'text' };
      seen.add(outcome);
      if (outcome === 'error') throw new ModelError('unavailable', 'Down.');
      if (outcome === 'stopAfterText') onProgress({ text: 'Half a', reasoning: '', calls: [] });
      if (outcome.startsWith('stop')) {
        void agent.stop();
        if (!signal.aborted) await once(signal, 'abort');
        throw signal.reason;
      }
      if (outcome === 'interject') interjections.push(agent.send('One more thing'));
      proxies[provider].upstream.turns.splice(0, Infinity, TURNS[outcome] ?? TURNS.call);
      return proxies[provider].ask(request);
    }
    const find = { name: 'find', description: 'Finds.', inputSchema: { type: 'object' }, execute: () => 'Found.' };
    const agent = createAgent({ model: { respond }, tools: [find], allow: '*', contextTokens: 250 });
    agent.on('approval', ({ detail }) => agent.approve(detail.callId));

    for (const action of [...actions, { kind: 'send', steps: [] }]) {
      steps = [...action.steps];
      const latest = (type) => agent.view.items.findLast((item) => item.type === type);
      if (action.kind === 'edit' && latest('user')) await agent.edit(latest('user').entryId, 'Or rather this');
      else if (action.kind === 'regenerate' && latest('turn')) await agent.regenerate(latest('turn').entryId);
      else await agent.send('Find me some tea, please. '.repeat(6));
      await Promise.all(interjections);
    }
    return requests;
  }

  const property = fc.asyncProperty(fc.array(action, { minLength: 2, maxLength: 5 }), async (actions) => {
    const requests = await playThread(actions);
    // With no proxy between, a request must suit the strictest chat template as it is.
    for (const { messages } of requests) checkAlternation(messages);
    for (const [name, { ask, upstream }] of Object.entries(proxies)) {
      upstream.turns.length = 0;
      await ask(requests.at(-1));
      assert.deepEqual(upstream.refusals.splice(0), [], name);
    }
  });
  await fc.assert(property, { seed: SEED, numRuns: 25, endOnFailure: true });
  assert.equal(seen.size, Object.keys(TURNS).length + 5, 'every outcome, and a summary, came up');
});
