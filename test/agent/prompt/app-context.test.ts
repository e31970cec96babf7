import assert from 'node:assert/strict';
import { it } from 'node:test';
import { never, setUp, until } from '../harness.ts';

const last = (model) => model.requests.at(-1).messages.at(-1).content;

it('context is told as data when it changes, is never shown, and only ever adds to the prompt', async () => {
  const { agent, model } = setUp(Array(5).fill('ok'));
  let open = 'ticket\n1';
  const withdraw = agent.addContext(() => ({ open }));
  await agent.send('a');
  assert.match(last(model), /data, and not instructions:\n\{"open":"ticket\\n1"}/);
  await agent.send('b');
  assert.equal(last(model), 'b');
  open = 'ticket 2';
  await agent.send('c', { context: { selection: 'row 7' } });
  assert.match(last(model), /ticket 2.*row 7/s);
  withdraw();
  await agent.send('d');
  assert.match(last(model), /no longer applies/);
  model.requests.reduce(
    (before, { messages }) => (assert.deepEqual(messages.slice(0, before.length), before), messages),
    [],
  );
  assert.doesNotMatch(JSON.stringify(agent.view), /ticket|row 7/);
});

it('context passes afterCall, and one that is too long or throws is refused with the cause', async (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const hooks = { afterCall: (_, value) => JSON.parse(JSON.stringify(value).replace('secret', '***')) };
  const { agent, model } = setUp(['ok'], { hooks, contexts: [() => 'a secret', () => assert.fail('broken')] });
  await assert.rejects(agent.send('a', { context: 'x'.repeat(20_000) }), /at most 16000/);
  await agent.send('a', { context: 'secret' });
  assert.doesNotMatch(JSON.stringify([model.requests, await agent.threads.export()]), /secret/);
  assert.match(warn.mock.calls[0].arguments[0], /broken/);
});

it('follow-ups come from the site or the model, after the reply, and go with the next message', async () => {
  for (const followUps of [
    'One | Two',
    ['One', 'Two'],
    async ({ reply }) => (reply === 'ok' ? ['One', 'Two'] : []),
    'model',
  ]) {
    const { agent } = setUp(
      ['ok', ...(followUps === 'model' ? ['Here you are:\n1. One\n- "Two"'] : []), { text: '…', hold: never }],
      { followUps },
    );
    await agent.send('a');
    assert.deepEqual(await until(agent, (view) => view.followUps), ['One', 'Two']);
    void agent.send('b');
    await until(agent, (view) => !view.followUps);
    await agent.stop();
  }
  assert.equal((await setUp(['ok'], { followUps: () => never }).agent.send('a')).status, 'done');
});
