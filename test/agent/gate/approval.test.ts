import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as z from 'zod';
import { approval, calls, codes, never, results, setUp, tool, until } from '../harness.ts';

function asking(turns, fields = {}, options = {}) {
  const add = tool('add', { inputSchema: z.object({ n: z.number().max(5) }), ...fields });
  const { agent, model } = setUp([...turns, 'done'], { tools: [add], allow: '', ask: 'add', ...options });
  let asked = 0;
  agent.on('approval', () => asked++);
  return { add, agent, model, asked: () => asked, run: agent.send('go') };
}
const addOf = (n) => calls(['add', { n }]);

describe('approval', () => {
  it('holds the call until the visitor approves, and covers that call alone', async () => {
    const { add, agent, run, asked } = asking([calls(['add', { n: 1 }], ['add', { n: 2 }])]);
    const { id } = await approval(agent);
    assert.deepEqual([add.runs, agent.view.status], [[], 'approval']);
    await Promise.all([agent.approve(id), agent.approve(id)]);
    await agent.deny((await approval(agent)).id);
    await run;
    assert.deepEqual([add.runs, asked()], [[{ n: 1 }], 2]);
  });

  it('passes on the reason for a denial, and does not ask about the same call again', async () => {
    const { add, agent, model, run, asked } = asking([addOf(1), addOf(1)]);
    await agent.deny((await approval(agent)).id, 'Too dear');
    await run;
    assert.deepEqual([add.runs, codes(model), asked()], [[], ['declined', 'repeated'], 1]);
    assert.match(results(model)[0], /Too dear/);
  });

  it('validates edited arguments, runs them, and tells the model', async () => {
    const { add, agent, model, run } = asking([addOf(1)], { intent: ({ n }) => ({ summary: `Add ${n}` }) });
    const { id, summary } = await approval(agent);
    await assert.rejects(agent.approve(id, { args: { n: 9 } }), /n: Too big/);
    await agent.approve(id, { args: { n: 3 } });
    await run;
    assert.deepEqual([summary, add.runs], ['Add 1', [{ n: 3 }]]);
    assert.match(results(model)[0], /changed their request to {"n":3}/);
  });

  it('remembers "always allow" until it is revoked, and never over a deny', async (t) => {
    t.mock.method(console, 'warn', () => {});
    const { add, agent, model, run, asked } = asking([addOf(1), addOf(2)]);
    await agent.approve((await approval(agent)).id, { always: true });
    await run;
    assert.deepEqual([add.runs.length, asked(), (await agent.permissions())[0].granted], [2, 1, true]);

    model.turns.push(addOf(3), 'done', addOf(4));
    agent.configure({ ask: '' });
    await agent.send('denied');
    agent.configure({ ask: 'add' });
    await agent.revoke('add');
    void agent.send('asked');
    await approval(agent);
    assert.equal(add.runs.length, 2);
  });

  it('always asks for a destructive tool, and cannot remember the answer', async () => {
    const { agent, run, asked } = asking([addOf(1), addOf(2)], { destructive: true }, { allow: 'add', ask: '' });
    for (let i = 0; i < 2; i++) {
      const view = await approval(agent);
      assert.equal(view.approval.canRemember, false);
      await agent.approve(view.id, { always: true });
    }
    await run;
    assert.deepEqual([asked(), (await agent.permissions())[0].granted], [2, false]);
  });

  it('checks the allowlist again after the approval', async (t) => {
    t.mock.method(console, 'warn', () => {});
    const { add, agent, model, run } = asking([addOf(1)]);
    const { id } = await approval(agent);
    agent.configure({ ask: '' });
    await agent.approve(id);
    await run;
    assert.deepEqual([add.runs, codes(model)], [[], ['forbidden']]);
  });

  it('asks again if the tool or its target changed while the question was showing', async () => {
    let label = 'Save';
    const { add, agent, run, asked } = asking([addOf(1)], { intent: () => ({ summary: `Click ${label}` }) });
    const { id } = await approval(agent);
    label = 'Delete';
    await agent.approve(id);
    assert.equal((await approval(agent)).summary, 'Click Delete');
    agent.configure({ tools: [{ ...add, description: 'Something else.' }] });
    await agent.approve(id);
    await approval(agent);
    assert.deepEqual([add.runs, asked()], [[], 3]);
    await agent.approve(id);
    await run;
    assert.equal(add.runs.length, 1);
  });

  it('judges the further capabilities that a call needs', async () => {
    const intent = ({ n }) => ({ capabilities: [['go.allowed', 'go.asked', 'go.denied'][n]] });
    const execute = (_, { allows }) => allows('go.asked');
    const { agent, model, run } = asking(
      [0, 1, 2].map(addOf),
      { intent, execute },
      { allow: 'add go.allowed', ask: 'go.asked' },
    );
    await agent.approve((await approval(agent)).id);
    await run;
    assert.deepEqual([results(model).slice(0, 2), codes(model)[2]], [['false', 'true'], 'forbidden']);
  });

  it('is needed to retry a write that timed out, however it is worded', async () => {
    const { agent, add } = asking(
      [addOf(1), addOf(2)],
      { timeoutMs: 1, execute: () => never },
      { allow: 'add', ask: '' },
    );
    assert.equal((await approval(agent)).approval.reason, 'outcome_unknown');
    assert.equal(add.runs.length, 1);
  });

  it('is void once the run is stopped', async () => {
    const { add, agent, run } = asking([addOf(1)]);
    const { id } = await approval(agent);
    await agent.stop();
    await agent.approve(id);
    await until(agent, ({ status }) => status === 'idle');
    assert.deepEqual([(await run).status, add.runs], ['stopped', []]);
  });
});
