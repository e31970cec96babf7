import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { ModelError } from '../../../src/agent/model.ts';
import { scriptedModel } from '../../../src/testing.ts';
import { approval, calls, callViews, checkPairing, codes, deferred, never, openTab, tool, until } from '../harness.ts';
import { createDevice, mortalStore } from '../device.ts';

/** Plays `turns` by how far the conversation has got, so that a request sent again gets the same turn. */
function modelOf(turns, faults = []) {
  return {
    respond(request, options) {
      checkPairing(request);
      if (faults.shift()) throw new ModelError('network', 'The connection dropped.');
      const turn = turns[request.messages.filter(({ role }) => role === 'assistant').length] ?? 'done';
      return scriptedModel([turn]).respond(request, options);
    },
  };
}

/** Runs a script to its end across tabs that die as `deaths` say, with a visitor who answers every approval. */
async function survive(turns, deaths, { faults, stopAfter = Infinity, denies = [], follower = false } = {}) {
  const device = createDevice();
  const model = modelOf(turns, faults);
  const writes = [];
  const open = (store) => {
    const write = (_, { callId }) => (store.dead ? never : (writes.push(callId), `write ${writes.length}`));
    const tools = [
      tool('read', { readOnly: true }),
      tool('write', { execute: write }),
      tool('pay', { execute: write }),
    ];
    const agent = openTab(store, { model, tools, allow: 'read write', ask: 'pay' });
    const answered = new Set();
    agent.subscribe(() => {
      for (const { id, status } of callViews(agent)) {
        if (status !== 'approval' || answered.size === answered.add(id).size) continue;
        void (denies.shift() ? agent.deny(id) : agent.approve(id));
      }
    });
    agent.on('tool-call', () => stopAfter-- === 0 && queueMicrotask(() => void agent.stop()));
    return agent;
  };

  let died = 0;
  for (const [count, moment] of [...deaths, [Infinity]]) {
    const store = mortalStore(device, count, moment);
    const agent = open(store);
    const finish = async () => {
      await until(agent, ({ status }) => status !== 'loading');
      if (!agent.view.items.length) void agent.send('go');
      if (follower) open(device.openStore());
      for (;;) {
        await until(agent, ({ status, items }) => status === 'idle' && items.length);
        if (agent.view.items.at(-1).status !== 'error') return true;
        assert.equal(agent.view.items.at(-1).error.code, 'network');
        await agent.resume();
      }
    };
    if (await Promise.race([store.death, finish()])) break;
    died++;
  }

  const [thread] = await device.records.threads();
  const entries = await device.records.entries(thread.id, 0, thread.size);
  const made = entries.flatMap((entry) => entry.calls ?? []);
  const about = (type, id) => entries.filter((entry) => entry.type === type && entry.callId === id);
  assert.equal(new Set(writes).size, writes.length, 'a write ran twice');
  for (const { id, name } of made) {
    assert.equal(about('result', id).length, 1, 'a call lacks its one result');
    const ran = writes.includes(id);
    const { error } = about('result', id)[0];
    if (ran)
      assert.ok([undefined, 'outcome_unknown', 'stopped'].includes(error), `a write that ran was reported as ${error}`);
    if (name !== 'read' && !error) assert.ok(ran, 'a write that never ran was reported as done');
    if (name === 'pay' && ran) assert.ok(about('decision', id).at(-1).approved, 'a payment ran unapproved');
  }
  assert.equal(entries.at(-1).type, 'stop');
  return { died, entries, made };
}

describe('a run that is interrupted', () => {
  const script = [
    calls('read', 'write', 'read'),
    calls('pay'),
    calls(['write', { n: 2 }], ['pay', { n: 2 }], ['read', { n: 2 }]),
  ];

  for (const moment of ['before', 'after']) {
    it(`just ${moment} any write to the journal finishes, with no write twice and one result for each call`, async () => {
      let unknown = 0;
      for (let count = 0; ; count++) {
        const { died, entries, made } = await survive(script, [[count, moment]]);
        assert.deepEqual([made.length, entries.at(-1).status], [7, 'done']);
        unknown += entries.filter(({ error }) => error === 'outcome_unknown').length;
        if (!died) break;
      }
      assert.equal(unknown, 4, 'each of the four writes has one moment at which its outcome is lost');
    });
  }

  it('keeps those promises under random scripts, deaths, stops, denials, faults and a second tab', async () => {
    const call = fc.tuple(fc.constantFrom('read', 'write', 'pay'), fc.constantFrom({}, { n: 1 }, { n: 2 }, '{"n":'));
    const property = fc.asyncProperty(
      fc.array(fc.array(call, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 4 }),
      fc.array(fc.tuple(fc.nat(8), fc.constantFrom('before', 'after')), { maxLength: 4 }),
      fc.record({
        faults: fc.array(fc.boolean()),
        denies: fc.array(fc.boolean()),
        stopAfter: fc.nat(12),
        follower: fc.boolean(),
      }),
      async (turns, deaths, events) =>
        void (await survive(
          turns.map((turn) => calls(...turn)),
          deaths,
          structuredClone(events),
        )),
    );
    await fc.assert(property, { seed: 20270102, numRuns: 150 });
  });

  /** Leaves a run open on a device, as a page that died at its nth write would. */
  async function abandon(device, count, turns, options) {
    const store = mortalStore(device, count, 'after');
    void openTab(store, { model: scriptedModel(turns), ...options }).send('go');
    await store.death;
  }

  it('needs approval to try again a write whose outcome is unknown', async () => {
    const [device, write] = [createDevice(), tool('write')];
    await abandon(device, 2, [calls('write')], { tools: [write] });
    const model = scriptedModel([calls(['write', { reworded: true }])]);
    const agent = openTab(device.openStore(), { model, tools: [write] });
    assert.equal((await approval(agent)).approval.reason, 'outcome_unknown');
    assert.deepEqual(
      [codes(model), callViews(agent)[0].error.code, write.runs],
      [['outcome_unknown'], 'outcome_unknown', []],
    );
  });

  it('takes the result from a tool that can recover it', async () => {
    const [device, tools] = [createDevice(), [tool('go', { recover: () => 'Arrived.' })]];
    await abandon(device, 2, [calls('go')], { tools });
    const agent = openTab(device.openStore(), { model: scriptedModel(['done']), tools });
    await until(agent, ({ status }) => status === 'idle');
    assert.equal(callViews(agent)[0].result, 'Arrived.');
  });

  it('waits for the new page to register its tools, and carries the step count over', async () => {
    const [device, write] = [createDevice(), tool('write')];
    await abandon(device, 1, [calls('write')], { tools: [write] });
    const agent = openTab(device.openStore(), { model: scriptedModel([calls('write')]), maxSteps: 2 });
    await until(agent, ({ status }) => status === 'running');
    await new Promise(setImmediate);
    agent.addTool(write);
    await until(agent, ({ items }) => items.at(-1).status === 'limit');
    assert.equal(write.runs.length, 2);
  });

  it('waits for hooks that the last page had, so that no result slips past them', async () => {
    const [device, tools] = [createDevice(), [tool('write')]];
    const hooks = { afterCall: () => 'redacted' };
    await abandon(device, 1, [calls('write')], { tools, hooks });
    const agent = openTab(device.openStore(), { model: scriptedModel(['done']), tools });
    await until(agent, ({ status }) => status === 'running');
    await new Promise(setImmediate);
    agent.configure({ hooks });
    await until(agent, ({ status }) => status === 'idle');
    assert.equal(callViews(agent)[0].result, 'redacted');
  });

  it('offers to continue, rather than act, once it is old', async (t) => {
    const [device, write] = [createDevice(), tool('write')];
    await abandon(device, 1, [calls('write')], { tools: [write] });
    t.mock.timers.enable({ apis: ['Date'], now: Date.now() + 3_600_000 });
    const agent = openTab(device.openStore(), { model: scriptedModel(['done']), tools: [write] });
    await until(agent, ({ status }) => status === 'interrupted');
    assert.equal(write.runs.length, 0);
    assert.deepEqual([(await agent.resume()).status, write.runs.length], ['done', 1]);
  });

  it('stays stopped even if the page died before the stop was stored', async () => {
    const device = createDevice();
    const store = mortalStore(device, 1, 'before');
    const first = openTab(store, { model: scriptedModel([{ text: 'Well', hold: never }]) });
    void first.send('go');
    await until(first, ({ items }) => items[1]);
    void first.stop();
    await store.death;
    const model = scriptedModel();
    await until(openTab(device.openStore(), { model }), ({ items }) => items.at(-1)?.status === 'stopped');
    assert.equal(model.requests.length, 0);
  });

  it('is handed over by close(), with a running write finished and recorded', async () => {
    const [device, started, done] = [createDevice(), deferred(), deferred()];
    const tools = [tool('write', { execute: () => (started.resolve(), done.promise) })];
    const model = scriptedModel([calls('write'), 'done']);
    const first = openTab(device.openStore(), { model, tools });
    void first.send('go');
    await started.promise;
    first.close();
    const second = openTab(device.openStore(), { model, tools });
    await until(second, ({ status }) => status === 'running');
    done.resolve('written');
    await until(second, ({ status }) => status === 'idle');
    assert.deepEqual([callViews(second)[0].result, tools[0].runs.length], ['written', 1]);
  });
});

describe('two tabs', () => {
  it('never both execute a write, even if both believe that they drive', async () => {
    const [device, write] = [createDevice(), tool('write')];
    const open = () => {
      const store = device.openStore();
      store.tabs.drive = (_, { signal }, work) => work(signal);
      return openTab(store, { model: modelOf([calls('write')]), tools: [write], ask: 'write' });
    };
    const first = open();
    const run = first.send('go');
    const { id } = await approval(first);
    const second = open();
    assert.equal((await new Promise((resolve) => second.on('approval', resolve))).detail.callId, id);
    await second.approve(id);
    assert.deepEqual([(await run).status, write.runs.length], ['done', 1]);
  });
});
