import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ModelError } from '../../src/agent/model.ts';
import { scriptedModel } from '../../src/testing.ts';
import { createDevice } from './device.ts';
import { approval, calls, never, openTab, setUp, tool, until } from './harness.ts';

const outline = (agent) => agent.view.items.map(({ type, text }) => text ?? type);

describe('a conversation', () => {
  it('refuses a mistaken edit, regeneration or switch without stopping the run', async () => {
    const { agent } = setUp([{ text: 'Well', hold: never }]);
    void agent.send('go');
    await until(agent, ({ items }) => items[1]);
    for (const act of [agent.edit(999, 'x'), agent.edit(0, ' '), agent.regenerate(0), agent.switchBranch(0)])
      await assert.rejects(act);
    assert.equal(agent.view.status, 'running');
    await agent.stop();
  });

  it('keeps a partial reply in front of the message that was queued behind it', async () => {
    const { agent } = setUp([{ text: 'Well', hold: never }]);
    const run = agent.send('go');
    await until(agent, ({ items }) => items[1]?.text === 'Well');
    void agent.send('and');
    await until(agent, ({ queue }) => queue.length);
    await agent.stop();
    assert.deepEqual([outline(agent), (await run).text], [['go', 'Well', 'and', 'stop'], 'Well']);
  });

  it('drops the error of a failed regeneration once it is retried', async () => {
    const { agent } = setUp(['one', { error: { code: 'unavailable' } }, 'two']);
    await agent.send('go');
    await agent.regenerate(1);
    await agent.resume();
    assert.deepEqual([outline(agent), agent.view.items[1].branches.ids.length], [['go', 'two'], 2]);
  });

  it('says when to try again', async () => {
    const respond = () =>
      Promise.reject(Object.assign(new ModelError('rate_limited', 'Wait.'), { retryAfterMs: 3_600_000 }));
    const { error } = await setUp([], { model: { respond } }).agent.send('go');
    assert.equal(Math.round((error.retryAt - Date.now()) / 60_000), 60);
  });

  it('keeps the tools that were added when others are configured', async () => {
    const { agent } = setUp([]);
    const remove = agent.addTool(tool('added'));
    agent.configure({ tools: [tool('given')] });
    assert.throws(() => agent.configure({ tools: [tool('added')] }), /same name/);
    assert.deepEqual((await agent.permissions()).map(({ name }) => name).slice(0, 2), ['given', 'added']);
    remove();
    assert.ok(!(await agent.permissions()).some(({ name }) => name === 'added'));
  });

  it('is never dated earlier by a slow clock', async (t) => {
    const { agent } = setUp(['one', 'two']);
    await agent.send('go');
    const before = await agent.threads.list();
    t.mock.timers.enable({ apis: ['Date'], now: Date.now() - 400 * 86_400_000 });
    await agent.send('again');
    assert.deepEqual(await agent.threads.list(), before);
  });

  it('opens at a search hit that is far back, on another branch', async () => {
    const device = createDevice();
    const first = openTab(device.openStore(), { model: scriptedModel(Array(60).fill('ok')) });
    await first.send('quince');
    for (let count = 0; count < 40; count++) await first.send('more');
    await first.edit(0, 'medlar');
    const agent = openTab(device.openStore(), {});
    const [{ threadId, entryId }] = await agent.threads.search('quince');
    await agent.threads.open(threadId, entryId);
    assert.equal(agent.view.items.find((item) => item.entryId === entryId).text, 'quince');
  });
});

describe('after a reload', () => {
  it('a rating is still there', async () => {
    const device = createDevice();
    const first = openTab(device.openStore(), { model: scriptedModel(['ok']) });
    await first.send('go');
    await first.rate(1, 'up');
    assert.equal((await until(openTab(device.openStore(), {}), ({ items }) => items[1])).rating, 'up');
  });

  it('the runs of threads that are not showing are marked or finished', async () => {
    const [device, tools] = [createDevice(), [tool('pay', { destructive: true })]];
    const first = openTab(device.openStore(), {
      model: scriptedModel([calls('pay'), { text: 'Well', hold: never }]),
      tools,
    });
    void first.send('pay');
    await approval(first);
    const waiting = first.view.threadId;
    const streaming = await first.threads.create();
    void first.send('talk');
    await until(first, ({ items }) => items[1]);
    await first.threads.create();
    first.close();
    const agent = openTab(device.openStore(), { model: scriptedModel(['Finished.']), tools });
    const { detail } = await new Promise((resolve) => agent.on('run-end', resolve));
    assert.deepEqual(
      [detail.threadId, detail.text, agent.view.waitingThreads, agent.view.hasOpenRun],
      [streaming, 'Finished.', [waiting], true],
    );
  });
});
