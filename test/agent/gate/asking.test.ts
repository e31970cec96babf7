import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as z from 'zod';
import { scriptedModel } from '../../../src/testing.ts';
import { createDevice } from '../device.ts';
import { approval, calls, callViews, codes, openTab, results, setUp, until } from '../harness.ts';

const question = (agent) => until(agent, () => callViews(agent).find(({ status }) => status === 'question'));
const pick = {
  name: 'pick',
  description: 'Asks for a size.',
  inputSchema: z.object({}),
  answerSchema: z.object({ size: z.int().refine((size) => size % 2 === 0, 'must be even') }),
  toModel: ({ size }) => `Size ${size}`,
};

describe('a tool with answerSchema', () => {
  it('takes its result from the visitor once that is valid, and is not answered by an approval', async () => {
    const { agent, model } = setUp([calls('pick'), 'ok'], { tools: [pick], allow: '', ask: 'pick' });
    const run = agent.send('go');
    await agent.approve((await approval(agent)).id);
    const { id } = await question(agent);
    await agent.approve(id);
    await assert.rejects(agent.answer(id, { size: 3 }), /size: must be even/);
    await agent.answer(id, { size: 4 });
    await run;
    assert.deepEqual([results(model), callViews(agent)[0].data], [['Size 4'], { size: 4 }]);
  });

  it('can be skipped, or answered by writing a message', async () => {
    const { agent, model } = setUp([calls('pick'), 'ok', calls('pick'), 'ok'], { tools: [pick] });
    const run = agent.send('go');
    await agent.answer((await question(agent)).id, undefined);
    await run;
    void agent.send('again');
    await question(agent);
    await agent.send('the big one');
    assert.deepEqual(
      [codes(model), model.requests.at(-1).messages.at(-1).content],
      [['declined', 'declined'], 'the big one'],
    );
  });

  it('is answered after a reload on a route that lacks the tool, by the schema that was stored', async (t) => {
    const device = createDevice();
    const first = openTab(device.openStore(), { model: scriptedModel([calls('pick')]), tools: [pick] });
    void first.send('go');
    await question(first);
    first.close();
    const model = scriptedModel(['ok']);
    const agent = openTab(device.openStore(), { model });
    t.after(agent.close);
    const { id } = await question(agent);
    await assert.rejects(agent.answer(id, { size: 'big' }), /size/);
    await agent.answer(id, { size: 4 });
    await until(agent, ({ status }) => status === 'idle');
    assert.deepEqual(results(model), ['{"size":4}']);
  });
});

describe('ask_user', () => {
  const ask = (args, options) => setUp([calls(['ask_user', args]), 'ok'], { allow: 'user.ask', ...options });

  it('takes only one of its options, or a whole form', async () => {
    const fields = [
      { name: 'day', type: 'date' },
      { name: 'note', required: false },
    ];
    for (const [args, wrong, right] of [
      [{ question: 'Pay by card or invoice?', options: ['Card', 'Invoice'] }, 'Cash', 'Card'],
      [{ question: 'When?', fields }, { day: 'soon' }, { day: '2031-04-09' }],
    ]) {
      const { agent } = ask(args);
      const run = agent.send('go');
      const { id, summary } = await question(agent);
      await assert.rejects(agent.answer(id, wrong));
      await agent.answer(id, right);
      await run;
      assert.deepEqual([summary, callViews(agent)[0].data], [args.question, right]);
    }
  });

  it('keeps a card number from the model, however it was asked for', async () => {
    const { agent, model } = ask({ question: 'What is on the front of your Visa?' });
    const run = agent.send('go');
    await agent.answer((await question(agent)).id, 'It is 4111 1111 1111 1111');
    await run;
    assert.deepEqual(results(model), ['It is (hidden)']);
  });

  it('refuses to collect a password or a card, and needs its capability', async () => {
    for (const [args, options] of [
      [{ question: 'What is your password?' }],
      [{ question: 'Podaj hasło' }],
      [{ question: '비밀번호를 입력해 주세요' }],
      [{ question: 'Your details', fields: [{ name: 'a', label: 'Card number' }] }],
      [{ question: 'Your details', fields: [{ name: 'cvc', type: 'number' }] }],
      [{ question: 'Which?' }, { allow: 'page.*' }],
    ]) {
      const { agent, model } = ask(args, options);
      await agent.send('go');
      assert.deepEqual(codes(model), ['forbidden']);
    }
  });
});
