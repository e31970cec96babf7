import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ToolError } from '../../../src/agent.ts';
import { approval, calls, codes, results, setUp, tool } from '../harness.ts';

const strict = { inputSchema: { type: 'object', required: ['item'] } };
const fails = { execute: () => Promise.reject(new Error('Sold out.')) };

describe('a reminder of the request', () => {
  const reminded = async (fields) => {
    const { agent, model } = setUp([calls('open'), 'ok'], { tools: [tool('open', fields)] });
    await agent.send('Archive it');
    return results(model)[0].includes('Archive it');
  };

  it('follows a result that its tool leads on from', async () => {
    assert.equal(await reminded({ leadOn: ({ text }) => text === 'open ok' && 'Go on.' }), true);
    assert.equal(await reminded({ leadOn: ({ failed }) => failed && 'Mend it.', ...fails }), true);
  });

  it('follows no other result, and no refusal', async () => {
    assert.equal(await reminded({}), false);
    assert.equal(await reminded({ leadOn() {} }), false);
    assert.equal(
      await reminded({ leadOn: () => 'Go on.', execute: () => Promise.reject(new ToolError('forbidden', 'No.')) }),
      false,
    );
  });

  it('follows one look-up, but not several at once', async () => {
    const find = tool('find', { readOnly: true, leadOn: () => 'Go on.' });
    const turns = [calls(['find', { n: 1 }]), calls(['find', { n: 2 }], ['find', { n: 3 }]), 'ok'];
    const { agent, model } = setUp(turns, { tools: [find] });
    await agent.send('Compare them');
    assert.deepEqual(
      results(model).map((text) => text.includes('Compare them')),
      [true, false, false],
    );
  });

  it('is not given once the visitor has edited a call', async () => {
    const open = tool('open', { destructive: true, leadOn: () => 'Go on.' });
    const { agent, model } = setUp([calls(['open', { n: 1 }]), 'ok'], { tools: [open] });
    const run = agent.send('Open the first');
    await agent.approve((await approval(agent)).id, { args: { n: 2 } });
    await run;
    assert.doesNotMatch(results(model)[0], /Open the first/);
  });

  it('does not let a model repeat itself for longer', async () => {
    const open = tool('open', { leadOn: () => 'Go on.' });
    const { agent } = setUp([calls('open'), calls('open'), calls('open'), 'ok'], { tools: [open] });
    await agent.send('Archive it');
    assert.equal(open.runs.length, 2);
  });
});

it('does not run a sequential call after a failure in its turn, and runs any other', async () => {
  const [submit, other] = [tool('submit', { sequential: true }), tool('other')];
  const { agent, model } = setUp([calls('fill', 'submit', 'other'), calls('submit'), 'ok'], {
    tools: [tool('fill', fails), submit, other],
  });
  await agent.send('Book it');
  assert.deepEqual([codes(model), submit.runs.length], [['failed', 'failed', 'ok', 'ok'], 1]);
});

describe('a reply’s failed calls', () => {
  const failedIn = (agent) => agent.view.items.at(-1).failedCalls?.map(({ name, error }) => `${name} ${error.code}`);

  it('are those that no later call made good, and only in their own run', async () => {
    const turns = [calls('add', 'pay'), calls(['add', { item: 'tea' }]), 'Paid!', 'Hello'];
    const { agent } = setUp(turns, { tools: [tool('add', strict), tool('pay', fails)] });
    await agent.send('Tea');
    assert.deepEqual(failedIn(agent), ['pay failed']);
    await agent.send('Hi');
    assert.equal(failedIn(agent), undefined);
  });

  it('keep a declined call, though its tool then did something else', async () => {
    const click = tool('click', { intent: ({ on }) => ({ confirm: on === 'Delete' }) });
    const { agent } = setUp([calls(['click', { on: 'Delete' }]), calls(['click', { on: 'Close' }]), 'Deleted!'], {
      tools: [click],
    });
    const run = agent.send('Delete it');
    await agent.deny((await approval(agent)).id);
    await run;
    assert.deepEqual(failedIn(agent), ['click declined']);
  });
});

it('tells an intent what is allowed without asking', async () => {
  let answers;
  const intent = (_, { allows }) => void (answers = ['open', 'asked', 'other'].map(allows));
  await setUp([calls('open'), 'ok'], { tools: [tool('open', { intent })], allow: 'open', ask: 'asked' }).agent.send(
    'Go',
  );
  assert.deepEqual(answers, [true, false, false]);
});
