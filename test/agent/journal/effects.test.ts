import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { scriptedModel } from '../../../src/testing.ts';
import { createDevice, mortalStore } from '../device.ts';
import { approval, calls, callViews, checkPairing, deferred, never, openTab, setUp, tool, until } from '../harness.ts';

const otherBranchCalls = (agent) => agent.view.items.flatMap((item) => item.otherBranchCalls ?? []);
const lastText = (model) => JSON.stringify(model.requests.at(-1).messages);

describe('a write on a branch that was left', () => {
  it('is known to the visitor and the model, asks before it runs again, and can still be undone', async () => {
    const undone = [];
    const buy = tool('buy', { undo: (args) => void undone.push(args) });
    const [mugs, tea] = [
      ['buy', { mugs: 2 }],
      ['buy', { tea: 1 }],
    ];
    const { agent, model } = setUp([calls(mugs), 'Bought.', calls(mugs), calls(tea), 'Fine.', 'Yes.'], {
      tools: [buy],
    });
    await agent.send('Two mugz');
    const run = agent.edit(0, 'Two mugs');
    for (const answer of ['deny', 'approve']) {
      const { id, approval: question } = await approval(agent);
      assert.deepEqual([question.reason, question.canRemember], ['repeat', false]);
      await agent[answer](id);
    }
    await run;
    assert.match(lastText(model), /buy \{\\"mugs\\":2\}: done, and still in effect/);
    assert.equal(await agent.undo(otherBranchCalls(agent)[0].id), true);
    await agent.send('Gone?');
    assert.match(lastText(model), /undone by the visitor/);
    assert.deepEqual([buy.runs, undone], [[{ mugs: 2 }, { tea: 1 }], [{ mugs: 2 }]]);
  });

  it('does not ask once it has been undone, or if it failed', async () => {
    const buy = tool('buy', { undo() {}, execute: ({ fails }) => assert.ok(!fails) });
    const { agent } = setUp([calls('buy', ['buy', { fails: true }]), 'Bought.', calls('buy'), 'Bought.'], {
      tools: [buy],
    });
    await agent.send('Buy');
    await agent.undo(callViews(agent)[0].id);
    assert.equal((await agent.edit(0, 'Buy!')).status, 'done');
    assert.equal(buy.runs.length, 3);
  });

  it('still asks after a reload, many messages later', async () => {
    const [device, buy] = [createDevice(), tool('buy')];
    const first = openTab(device.openStore(), {
      model: scriptedModel([calls('buy'), ...Array(52).fill('Yes.')]),
      tools: [buy],
    });
    await first.send('Buy');
    await first.edit(0, 'Hello');
    for (let count = 0; count < 50; count++) await first.send('Well?');
    first.close();
    const next = openTab(device.openStore(), { model: scriptedModel([calls('buy')]), tools: [buy] });
    void next.send('Buy');
    assert.equal((await approval(next)).approval.reason, 'repeat');
  });
});

it('a write that is stopped midway is uncertain, as after a reload', async () => {
  const started = deferred();
  const { agent } = setUp([calls('buy', 'buy')], {
    tools: [tool('buy', { execute: () => (started.resolve(), never) })],
  });
  void agent.send('Buy');
  await started.promise;
  await agent.stop();
  assert.deepEqual(
    callViews(agent).map(({ error, uncertain }) => [error.code, uncertain]),
    [
      ['outcome_unknown', true],
      ['stopped', undefined],
    ],
  );
});

it('no write or undo runs twice and every card is true, whatever the visitor does in two tabs', async () => {
  const verbs = ['send', 'edit', 'regenerate', 'switch', 'undo', 'undo', 'stop', 'reload', 'approve', 'deny'];
  const step = fc.record({ verb: fc.constantFrom(...verbs), tab: fc.nat(1), pick: fc.nat(9), ticks: fc.nat(6) });
  const totals = { repeats: 0, undos: 0, uncertain: 0 };
  const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 24 }), (steps) => play(steps, totals));
  await fc.assert(property, { seed: 20270104, numRuns: 150 });
  for (const [name, count] of Object.entries(totals)) assert.ok(count > 10, `too few ${name} came up: ${count}`);
});

const tick = () => new Promise(setImmediate);

/** The model buys what each message names. The visitor names each thing in one message only, and in its edits. */
async function play(steps, totals) {
  const device = createDevice();
  const bought = new Map();
  const undone = new Set();
  const approved = new Set();
  const faults = [];
  const model = {
    respond(request, options) {
      checkPairing(request);
      const { role, content } = request.messages.at(-1);
      const item = role === 'user' && /item (\d+)$/.exec(content)?.[1];
      return scriptedModel([item ? calls(['buy', { item }]) : 'Done.']).respond(request, options);
    },
  };
  function open() {
    const store = mortalStore(device, Infinity);
    const buy = tool('buy', {
      async execute({ item }, { callId }) {
        if (store.dead) return never;
        const stands = [...bought].some(([id, other]) => other === item && !undone.has(id));
        if (bought.has(callId) || (stands && !approved.has(callId)))
          faults.push(`item ${item} was bought again unasked`);
        totals.repeats += stands;
        bought.set(callId, item);
        await tick().then(tick);
        return callId;
      },
      async undo(_, { callId }) {
        if (store.dead) return never;
        if (undone.has(callId)) faults.push('an undo ran twice');
        undone.add(callId);
        await tick();
      },
    });
    return { store, agent: openTab(store, { model, tools: [buy] }) };
  }
  const cardsOf = (agent) => [...callViews(agent), ...otherBranchCalls(agent)];

  const tabs = [open()];
  await tabs[0].agent.send('item 0');
  tabs.push(open());
  for (const [index, { verb, tab, pick, ticks }] of steps.entries()) {
    const { agent, store } = tabs[tab];
    const any = (list, act) => list.length && act(list[pick % list.length]);
    const items = (type) => agent.view.items.filter((item) => item.type === type && item.entryId !== undefined);
    const waiting = callViews(agent).filter(({ status }) => status === 'approval');
    const acts = {
      send: () => agent.send(`item ${index + 1}`),
      edit: () => any(items('user'), ({ entryId, text }) => agent.edit(entryId, `Please, ${text}`)),
      regenerate: () => any(items('turn'), ({ entryId }) => agent.regenerate(entryId)),
      switch: () =>
        any(
          agent.view.items.flatMap(({ branches }) => branches?.ids ?? []),
          agent.switchBranch,
        ),
      undo: () => any(cardsOf(agent), ({ id }) => agent.undo(id)),
      stop: () => agent.stop(),
      reload: () => (store.kill(), (tabs[tab] = open())),
      approve: () => any(waiting, ({ id }) => (approved.add(id), agent.approve(id))),
      deny: () => any(waiting, ({ id }) => agent.deny(id)),
    };
    // A tab may act on a branch that the other has just left.
    Promise.resolve(acts[verb]()).catch((error) => error instanceof RangeError || faults.push(error.stack));
    for (let count = 0; count < ticks * ticks; count++) await tick();
  }
  for (const { store } of tabs) store.kill();

  const { agent } = open();
  await until(agent, ({ status }) => status !== 'loading');
  await agent.stop();
  const [{ forks }] = await device.records.threads();
  for (const branch of [undefined, ...forks.flat()]) {
    if (branch !== undefined) await agent.switchBranch(branch);
    while (agent.view.hasEarlier) await agent.loadEarlier();
    const cards = new Map(cardsOf(agent).map((card) => [card.id, card]));
    for (const id of bought.keys())
      assert.ok(cards.get(id)?.status === 'done' || cards.get(id)?.uncertain, 'a purchase has no true card');
    for (const { id, status, undo, uncertain } of cards.values()) {
      totals.uncertain += !!uncertain;
      if (status === 'done') assert.ok(bought.has(id), 'a card claims a purchase');
      if (undo && undo.state !== 'started')
        assert.equal(undo.state === 'done', undone.has(id), 'a card is wrong about its undo');
    }
  }
  totals.undos += undone.size;
  assert.deepEqual(faults, []);
}
