import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { scriptedModel } from '../../../src/testing.ts';
import { createDevice } from '../device.ts';
import { approval, calls, callViews, codes, openTab, tool, until } from '../harness.ts';

describe('a secret in the arguments of a call', () => {
  const ARGS = { user: 'ann', password: 'hunter"2', pin: 4711 };

  function start(args = ARGS, message = 'Log in with hunter"2 and 4711') {
    const device = createDevice();
    const logIn = tool('log_in', { destructive: true, secrets: ({ password, pin }) => [password, pin] });
    const open = (turns) => {
      const model = scriptedModel(turns);
      return { model, agent: openTab(device.openStore(), { model, tools: [logIn] }) };
    };
    const { agent, model } = open([calls(['log_in', args]), 'done']);
    const seen = [];
    agent.subscribe(() => seen.push(callViews(agent)));
    for (const name of ['approval', 'tool-call', 'tool-result']) agent.on(name, ({ detail }) => seen.push(detail));
    const stored = async () =>
      (await device.records.entries(agent.view.threadId, 1, 99)).filter(({ type }) => type !== 'user');
    return { agent, model, logIn, open, seen, stored, run: agent.send(message) };
  }

  async function reloadAndApprove({ agent, open }) {
    await approval(agent);
    agent.close();
    const next = open(['done']);
    await next.agent.approve((await approval(next.agent)).id);
    await until(next.agent, ({ status }) => status === 'idle');
    return next.model;
  }

  it('reaches the tool, and no card, event or stored call', async () => {
    const { agent, logIn, seen, stored, run } = start();
    const { id, arguments: shown } = await approval(agent);
    assert.deepEqual(JSON.parse(shown), { user: 'ann', password: '(hidden)', pin: '(hidden 2)' });
    await agent.approve(id, { args: { ...JSON.parse(shown), user: 'bo', pin: 'swordfish' } });
    await run;
    assert.deepEqual(logIn.runs, [{ ...ARGS, user: 'bo', pin: 'swordfish' }]);
    assert.doesNotMatch(JSON.stringify([seen, await stored()]), /hunter|\b4711\b|swordfish/);
  });

  it("is found again in the visitor's message after a reload", async () => {
    const scene = start();
    await reloadAndApprove(scene);
    assert.deepEqual(scene.logIn.runs, [ARGS]);
  });

  it('is asked for again if it was in no message, and a placeholder is never taken for it', async () => {
    const scene = start(ARGS, 'Log in');
    assert.deepEqual([codes(await reloadAndApprove(scene)), scene.logIn.runs], [['invalid_arguments'], []]);
    const { model, logIn, run } = start({ password: '(hidden)' });
    await run;
    assert.deepEqual([codes(model), logIn.runs], [['invalid_arguments'], []]);
  });

  it('is not stored from malformed arguments', async () => {
    const { stored, run } = start('{"password": hunter2}');
    await run;
    assert.doesNotMatch(JSON.stringify(await stored()), /hunter/);
  });
});
