import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ToolError } from '../../../src/agent.ts';
import { approval, calls, codes, results, setUp, tool } from '../harness.ts';

const strict = { inputSchema: { type: 'object', required: ['item'] } };
const fails = { execute: () => Promise.reject(new Error('Sold out.')) };
const AS_TEXT = '{"name": "add", "arguments": {"item": "tea"}}';

describe('advice on a call written as text', () => {
  it('is given once, and the call never runs', async () => {
    const add = tool('add');
    const { agent, model } = setUp([AS_TEXT, AS_TEXT], { tools: [add] });
    assert.equal((await agent.send('Tea')).status, 'done');
    assert.match(model.requests[1].messages.at(-1).content, /as text, so it did not run/);
    assert.deepEqual([model.requests.length, add.runs], [2, []]);
  });

  it('is not given for code that names no tool', async () => {
    const { agent, model } = setUp(['Use `sum(1, 2)` or {"name": "sum"}.'], { tools: [tool('add')] });
    assert.deepEqual([(await agent.send('How?')).status, model.requests.length], ['done', 1]);
  });

  it('is not given after a refusal', async () => {
    const { agent, model } = setUp([calls('add'), AS_TEXT], {
      tools: [tool('add')],
      hooks: { beforeCall: () => false },
    });
    assert.deepEqual([(await agent.send('Tea')).status, model.requests.length], ['done', 2]);
  });
});

describe('a reminder of the request', () => {
  const reminded = async (fields) => {
    const { agent, model } = setUp([calls('open'), 'ok'], { tools: [tool('open', fields)] });
    await agent.send('Archive it');
    return results(model)[0].includes('Archive it');
  };

  it('follows a result that leads on, and that tool’s errors', async () => {
    assert.equal(await reminded({ leadsOn: (result) => result === 'open ok' }), true);
    assert.equal(await reminded({ leadsOn: () => false, ...fails }), true);
  });

  it('follows no other result, and no refusal', async () => {
    assert.equal(await reminded({}), false);
    assert.equal(await reminded({ leadsOn: () => false }), false);
    assert.equal(
      await reminded({ leadsOn: () => true, execute: () => Promise.reject(new ToolError('forbidden', 'No.')) }),
      false,
    );
  });

  it('does not let a model repeat itself for longer', async () => {
    const open = tool('open', { leadsOn: () => true });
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
