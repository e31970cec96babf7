import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createAgent } from '../../../src/agent.ts';
import { scriptedModel } from '../../../src/testing.ts';
import { calls, checkPairing, setUp, tool } from '../harness.ts';

const isSummary = ({ messages }) => messages.length === 1;
const tokens = ({ messages }) => JSON.stringify(messages.slice(1).map(({ content }) => content)).length / 4;

/** A model that reads `steps` times and then answers. */
function longRun(steps, resultLength, { summary = 'SUMMARY', refuseOver = Infinity, ...options }) {
  let step = 0;
  const turn = (request) => {
    if (tokens(request) > refuseOver) return { error: { code: 'context_overflow' } };
    if (isSummary(request)) return summary;
    checkPairing(request);
    return step < steps ? calls(['read', { step: step++ }]) : 'done';
  };
  const model = scriptedModel(Array(steps * 2 + 30).fill(turn));
  const read = tool('read', { readOnly: true, execute: (args) => `${args.step} `.padEnd(resultLength, 'x') });
  return { model, agent: createAgent({ model, tools: [read], allow: 'read', maxSteps: 500, ...options }) };
}

describe('a long thread', () => {
  it('leaves out stale bulky results first, and stores them whole', async () => {
    const { agent, model } = longRun(20, 4000, { contextTokens: 6000 });
    assert.equal((await agent.send('read all')).status, 'done');
    assert.ok(model.requests.every((request) => tokens(request) <= 6000 && !isSummary(request)));
    assert.equal(model.requests.at(-1).messages.at(-1).content.length, 4000);
    assert.equal(JSON.stringify(await agent.threads.export()).match(/x{3990}/g).length, 20);
  });

  it('is summarised in rare, large steps that keep the task and never split a call from its result', async () => {
    const { agent, model } = longRun(100, 400, { contextTokens: 4000 });
    assert.equal((await agent.send('THE TASK')).status, 'done');
    const summaries = model.requests.filter(isSummary).length;
    assert.ok(summaries >= 2 && summaries <= 4, `${summaries} summaries`);
    assert.ok(model.requests.every((request) => tokens(request) <= 4000));
    assert.match(model.requests.at(-1).messages[1].content, /SUMMARY.*THE TASK/s);
  });

  it('goes on with an excerpt when the summary is too much to ask for', async () => {
    const { agent, model } = longRun(50, 400, {
      contextTokens: 4000,
      summary: { error: { code: 'context_overflow' } },
    });
    assert.equal((await agent.send('THE TASK')).status, 'done');
    assert.match(model.requests.at(-1).messages[1].content, /left out.*THE TASK/s);
  });

  it("recovers when the provider's context is smaller than the budget", async () => {
    const { agent } = longRun(60, 400, { refuseOver: 2000 });
    assert.equal((await agent.send('go')).status, 'done');
  });

  it('cuts the results of a single step that is too long', async () => {
    const { agent, model } = longRun(2, 31_000, { refuseOver: 2000 });
    assert.equal((await agent.send('go')).status, 'done');
    assert.match(model.requests.at(-1).messages.at(-1).content, /^1 x+\[Left out/);
  });

  it('reports an overflow that nothing can cure, and takes the next message', async () => {
    const refusing = (request) => (tokens(request) > 800 ? { error: { code: 'context_overflow' } } : 'ok');
    const { agent } = setUp(Array(19).fill(refusing));
    assert.equal((await agent.send('x'.repeat(40_000))).error.code, 'context_overflow');
    assert.equal((await agent.send('hello')).text, 'ok');
  });

  it('answers at once, within budget, on top of a huge import', async () => {
    const { agent, model } = setUp(['ok']);
    const messages = Array.from({ length: 4000 }, (_, i) => ({
      role: i % 2 ? 'assistant' : 'user',
      content: `${i} `.repeat(60),
    }));
    await agent.threads.open((await agent.threads.import([{ title: 'Huge', messages }]))[0]);
    assert.equal((await agent.send('hello')).text, 'ok');
    assert.ok(tokens(model.requests[0]) < 24_000 && agent.view.items.length < 40);
  });
});
