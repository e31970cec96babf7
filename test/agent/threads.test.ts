import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { approval, calls, deferred, never, setUp, tool, until } from './harness.ts';

const texts = (agent) => agent.view.items.map(({ text, status }) => text ?? status);

describe('threads', () => {
  it('are titled by their first message, and can be renamed and deleted', async () => {
    const { agent } = setUp(['a', 'b']);
    const { threads } = agent;
    await agent.send('  Where is\nmy order? ');
    const [{ id, title }] = await threads.list();
    await threads.create();
    await threads.rename(id, 'Order');
    await threads.open(id);
    await agent.send('more');
    assert.deepEqual([title, (await threads.list()).map((thread) => thread.title)], ['Where is my order?', ['Order']]);
    await threads.delete(id);
    assert.deepEqual([await threads.list(), agent.view.items], [[], []]);
    await assert.rejects(threads.open(id), /no thread/);
  });

  it('never mix when switched in mid-stream', async () => {
    const hold = deferred();
    const { agent, model } = setUp([{ text: 'first reply', hold: hold.promise }, 'second reply']);
    const run = agent.send('first');
    const { threadId } = await until(agent, (view) => view.items[1] && view);
    await agent.threads.create();
    await agent.send('second');
    hold.resolve();
    assert.equal((await run).text, 'first reply');
    assert.deepEqual([texts(agent), model.requests[1].messages.length], [['second', 'second reply'], 2]);
    await agent.threads.open(threadId);
    assert.deepEqual(texts(agent), ['first', 'first reply']);
  });

  it('stay deleted when their run was under way', async () => {
    const { agent } = setUp([{ text: 'x', hold: never }]);
    const run = agent.send('go');
    await until(agent, ({ items }) => items[1]);
    await agent.threads.clear();
    assert.deepEqual([(await run).status, await agent.threads.list()], ['stopped', []]);
  });

  it('load only their end, and earlier pages on request', async () => {
    const { agent } = setUp([]);
    const messages = Array.from({ length: 200 }, (_, i) => ({ role: i % 2 ? 'assistant' : 'user', content: `m${i}` }));
    await agent.threads.open((await agent.threads.import([{ title: 'Long', messages }]))[0]);
    assert.ok(agent.view.items.length < 40);
    const last = agent.view.items.at(-1);
    while (agent.view.hasEarlier) await agent.loadEarlier();
    assert.deepEqual(
      texts(agent),
      messages.map(({ content }) => content),
    );
    assert.equal(agent.view.items.at(-1), last);
  });
});

describe('signing out', () => {
  it('leaves nothing behind of a message that was on its way, or waiting its turn', async () => {
    const { agent, model } = setUp([{ text: 'x', hold: never }]);
    const runs = [agent.send('first'), agent.send('second', { toolChoice: 'none' })];
    await agent.signOut();
    assert.deepEqual(
      (await Promise.all(runs)).map(({ status }) => status),
      ['stopped', 'stopped'],
    );
    assert.deepEqual([await agent.threads.list(), model.requests.length], [[], 0]);
  });
});

describe('changing options', () => {
  it('keeps a history that is in memory', async () => {
    const { agent } = setUp(['a']);
    await agent.send('hello');
    agent.configure({ history: 'memory', retentionDays: 30, user: '' });
    assert.deepEqual(texts(agent), ['hello', 'a']);
  });
});

describe('changing user', () => {
  it("lets no event carry the last user's text", async () => {
    const { agent } = setUp([{ text: 'private', hold: never }], { user: 'a' });
    void agent.send('go');
    await until(agent, ({ items }) => items[1]);
    agent.configure({ user: 'b' });
    assert.equal((await new Promise((resolve) => agent.on('run-end', resolve))).detail.text, '');
  });

  it('stops the run, and shows nothing of the last user, even through a kept reference', async () => {
    const { agent } = setUp([calls('pay')], { user: 'a', tools: [tool('pay')], ask: 'pay' });
    const { list } = agent.threads;
    const run = agent.send('private');
    await approval(agent);
    agent.configure({ user: 'b' });
    assert.deepEqual([agent.view.items, await list(), (await run).status], [[], [], 'stopped']);
  });
});

describe('branches', () => {
  it('ask before repeating a write that the abandoned branch may have made', async () => {
    const pay = tool('pay', { timeoutMs: 1, execute: () => never });
    const { agent } = setUp([calls('pay'), 'unsure', 'skipped', calls('pay')], { tools: [pay] });
    await agent.send('pay');
    await agent.regenerate(agent.view.items[1].entryId);
    void agent.regenerate(agent.view.items[1].entryId);
    assert.deepEqual([(await approval(agent)).approval.reason, pay.runs.length], ['outcome_unknown', 1]);
  });

  it('keep both sides of an edit, and switch without executing anything', async () => {
    const add = tool('add');
    const { agent, model } = setUp([calls('add'), 'added', 'fine', 'nothing'], { tools: [add] });
    await agent.send('add');
    await agent.send('thanks');
    await agent.edit(agent.view.items[0].entryId, 'do not add');
    assert.deepEqual([texts(agent), model.requests[3].messages.length], [['do not add', 'nothing'], 2]);
    const { ids, index } = agent.view.items[0].branches;
    await agent.switchBranch(ids[0]);
    assert.deepEqual([index, texts(agent)], [1, ['add', '', 'added', 'thanks', 'fine']]);
    assert.equal(add.runs.length, 1);
    model.verify();
  });

  it('regenerate a reply from the results that it had, as one set of alternatives', async () => {
    const add = tool('add');
    const { agent } = setUp([calls('add'), 'one', 'two', 'three'], { tools: [add] });
    await agent.send('add');
    for (let i = 0; i < 2; i++) await agent.regenerate(agent.view.items.at(-1).entryId);
    const { text, branches } = agent.view.items.at(-1);
    assert.deepEqual([text, branches.index, branches.ids.length, add.runs.length], ['three', 2, 3, 1]);
    await agent.switchBranch(branches.ids[1]);
    assert.deepEqual(texts(agent), ['add', '', 'two']);
  });
});
