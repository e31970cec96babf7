import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { HistoryError } from '../../../src/history.ts';
import { until } from '../support.ts';
import { openAccount } from './devices.ts';

const call = (...names) => ({ calls: names.map((name) => ({ name })) });
const unfinished = (text) => ({ text, hold: new Promise(() => {}) });
const types = (entries) => entries.map(({ type }) => type).join(' ');

/** A laptop whose run waits for an approval, and a phone that has opened its thread. */
async function atApproval(t, calls, laptopTurns, phoneTurns) {
  const account = openAccount(t);
  const laptop = account.device('laptop', [calls, ...laptopTurns]);
  const phone = account.device('phone', phoneTurns);
  const result = laptop.agent.send('Go');
  await until(async () => types(await account.stored()).endsWith('approval'));
  await phone.openLatest();
  return { account, laptop, phone, result };
}

/** Two devices that show the same finished exchange. */
async function inStep(t, laptopTurns, phoneTurns) {
  const account = openAccount(t);
  const laptop = account.device('laptop', ['Hello', ...laptopTurns]);
  const phone = account.device('phone', phoneTurns);
  await laptop.agent.send('Hi');
  await until(async () => (await account.stored()).length === 3);
  await phone.openLatest();
  return { account, laptop, phone };
}

// Most of the time goes in waiting for a device's next look at the server.
describe('one account on two devices', { concurrency: true }, () => {
  it('goes on with a thread on the other device, and each sees what the other wrote', async (t) => {
    const { account, laptop, phone } = await inStep(t, ['Third'], ['Second']);
    await phone.agent.send('Two');
    await until(async () => (await account.stored()).length === 6);
    // The laptop has not looked since, so its message meets the phone's only at the server.
    await laptop.agent.send('Three');
    await until(async () => (await account.stored()).length === 9);
    await until(() => laptop.texts().length === 6);
    assert.deepEqual(laptop.texts(), ['Hi', 'Hello', 'Two', 'Second', 'Three', 'Third']);
    assert.deepEqual(
      (await laptop.agent.threads.search('second')).map(({ entryId }) => entryId),
      [4],
    );
  });

  it('asks again, with the whole thread, when it learns in mid-reply of what the other wrote', async (t) => {
    const { account, laptop, phone } = await inStep(t, [unfinished('Stale'), 'Third'], ['Second']);
    await phone.agent.send('Two');
    await until(async () => (await account.stored()).length === 6);
    assert.deepEqual(await laptop.agent.send('Three'), { status: 'done', text: 'Third' });
    assert.match(JSON.stringify(laptop.model.requests.at(-1)), /Two.*Second.*Three/);
  });

  it('never waits for the server in a read-only step, and makes one request before a write', async (t) => {
    const { account, laptop } = await inStep(t, [call('look_up'), call('look_up'), 'Found', call('ship'), 'Shipped']);
    let release;
    laptop.wire.held = new Promise((resolve) => (release = resolve));
    assert.equal((await laptop.agent.send('Look')).text, 'Found');
    release();
    await until(async () => (await account.stored()).at(-1).id > 8 && types(await account.stored()).endsWith('stop'));

    laptop.wire.held = new Promise((resolve) => (release = resolve));
    laptop.wire.calls.length = 0;
    const shipped = laptop.agent.send('Ship');
    await until(() => laptop.wire.calls.includes('write'));
    assert.equal(account.executed.length, 2);
    laptop.agent.configure({ hooks: { afterCall: () => void (laptop.before = [...laptop.wire.calls]) } });
    release();
    await shipped;
    assert.deepEqual(
      laptop.before.filter((name) => name === 'write'),
      ['write'],
    );
  });

  it('runs a call on its own device when the other approves it', async (t) => {
    const { account, phone, result } = await atApproval(t, call('pay'), ['Paid'], []);
    await phone.agent.approve(phone.question().id);
    assert.equal((await result).text, 'Paid');
    await until(() => phone.texts().includes('Paid'));
    assert.deepEqual([account.executed, phone.model.requests], [['pay on laptop'], []]);
  });

  it('shows the end of a run that something else on the device has read first', async (t) => {
    const { account, laptop, phone } = await atApproval(t, call('pay'), ['Paid'], []);
    await laptop.agent.approve(laptop.question().id);
    await until(async () => types(await account.stored()).endsWith('stop'));
    await phone.agent.threads.list();
    await phone.agent.threads.export(phone.agent.view.threadId);
    await until(() => phone.texts().includes('Paid'));
  });

  it('runs it once when both approve it', async (t) => {
    const { account, laptop, phone, result } = await atApproval(t, call('pay'), ['Paid'], []);
    await Promise.all([laptop, phone].map(({ agent, question }) => agent.approve(question().id)));
    await result;
    await until(() => phone.texts().includes('Paid'));
    assert.deepEqual(account.executed, ['pay on laptop']);
    assert.equal(types(await account.stored()), 'user turn approval decision start result turn stop');
  });

  it('takes over the approved call, and no other, from a device that is gone', async (t) => {
    const { account, laptop, phone } = await atApproval(t, call('pay', 'ship'), [], ['Paid']);
    laptop.agent.close();
    await phone.agent.approve(phone.question().id);
    await until(() => phone.texts().includes('Paid'));
    assert.deepEqual(account.executed, ['pay on phone']);
    assert.match(phone.model.requests[0].messages.at(-1).content, /another device, so this call did not run/);
  });

  it('never runs an action that was planned on another page, even when it is approved and continued here', async (t) => {
    const { account, laptop, phone } = await atApproval(t, call('press'), [], ['Not pressed']);
    laptop.agent.close();
    await phone.agent.approve(phone.question().id);
    // Three looks at the server take longer than the wait before a takeover.
    phone.wire.calls.length = 0;
    await until(() => phone.wire.calls.filter((name) => name === 'thread').length > 3);
    assert.deepEqual([phone.agent.view.status, phone.agent.view.elsewhere], ['interrupted', true]);
    assert.equal((await phone.agent.resume()).text, 'Not pressed');
    assert.deepEqual(account.executed, []);
  });

  it('never tells the model that a call did not run, when the other device has run it unseen', async (t) => {
    const { account, laptop, phone } = await atApproval(t, call('pay'), [unfinished('Paid')], ['Already paid']);
    await laptop.agent.approve(laptop.question().id);
    await until(() => account.executed.length);
    await phone.agent.send('Well?');
    const told = phone.model.requests.map(({ messages }) => messages.find(({ role }) => role === 'tool').content);
    assert.deepEqual(
      told.filter((result) => !/^ok$|outcome_unknown/.test(result)),
      [],
    );
  });

  it('only shows a run that is going on elsewhere, until the visitor writes here', async (t) => {
    const account = openAccount(t);
    const laptop = account.device('laptop', [unfinished('Thinking')]);
    const phone = account.device('phone', ['Here']);
    const result = laptop.agent.send('Go');
    await until(async () => (await account.stored()).length);
    await phone.openLatest();
    await until(() => phone.wire.calls.filter((name) => name === 'thread').length > 3);
    assert.deepEqual([phone.agent.view.status, phone.model.requests], ['interrupted', []]);
    assert.equal((await phone.agent.send('Instead')).text, 'Here');
    assert.equal((await result).status, 'stopped');
  });

  it('keeps what is written while the server is away, runs no write, and sends it all afterwards', async (t) => {
    const { account, laptop } = await inStep(t, [{ text: 'Shipping', ...call('ship') }, call('ship'), 'Shipped']);
    laptop.wire.isCut = true;
    const { status, error } = await laptop.agent.send('Ship');
    assert.deepEqual([status, account.executed, laptop.agent.view.account.problem], ['error', [], 'unreachable']);
    assert.match(error.message, /not run, since it could not be saved first/);
    laptop.wire.isCut = false;
    await until(async () => types(await account.stored()) === 'user turn stop user turn result stop');
    assert.equal(laptop.agent.view.account.problem, undefined);
    assert.equal((await laptop.agent.resume()).text, 'Shipped');
    assert.deepEqual(account.executed, ['ship on laptop']);
  });

  it('stores and runs nothing twice when answers are lost', async (t) => {
    const { account, laptop } = await inStep(t, [call('ship'), 'Shipped']);
    laptop.wire.losesAnswers = true;
    assert.equal((await laptop.agent.send('Ship')).text, 'Shipped');
    await until(async () => types(await account.stored()).endsWith('turn stop') && (await account.stored()).length > 3);
    assert.equal(types(await account.stored()), 'user turn stop user turn start result turn stop');
    assert.deepEqual(account.executed, ['ship on laptop']);
  });

  it('stores nothing twice when the server goes away just after it has taken a claim', async (t) => {
    const { account, laptop } = await inStep(t, [call('ship')]);
    const { write } = account.server;
    account.server.write = async (thread, entries) => {
      const isStored = await write(thread, entries);
      if (entries.at(-1)?.type !== 'start') return isStored;
      laptop.wire.isCut = true;
      throw new Error('The answer was lost.');
    };
    assert.equal((await laptop.agent.send('Ship')).status, 'error');
    laptop.wire.isCut = false;
    await until(async () => (await account.stored()).length > 6);
    assert.equal(types(await account.stored()), 'user turn stop user turn start result stop');
    assert.deepEqual(account.executed, []);
  });

  it('does not let a denial that was never sent hide a payment', async (t) => {
    const { account, laptop, phone, result } = await atApproval(t, call('pay'), ['Not paid'], ['Paid']);
    laptop.wire.isCut = true;
    await laptop.agent.deny(laptop.question().id);
    await result;
    await phone.agent.approve(phone.question().id);
    await until(() => phone.texts().includes('Paid'));
    laptop.wire.isCut = false;
    await until(() => laptop.texts().includes('Paid'));
    const [, paying, paid] = laptop.agent.view.items;
    assert.deepEqual([paying.calls[0].status, account.executed], ['done', ['pay on phone']]);
    await laptop.agent.switchBranch(paid.branches.ids[1]);
    assert.deepEqual([laptop.texts(), laptop.agent.view.items[1].calls[0].status], [['Go', 'Not paid'], 'done']);
  });

  it('keeps Stop, though the other device approved first', async (t) => {
    const { account, laptop, phone } = await atApproval(t, call('pay'), [], []);
    laptop.wire.isCut = true;
    await laptop.agent.stop();
    await phone.agent.approve(phone.question().id);
    await until(async () => types(await account.stored()).endsWith('decision'));
    phone.agent.close();
    laptop.wire.isCut = false;
    await until(async () => types(await account.stored()).endsWith('decision result stop'));
    assert.deepEqual([account.executed, laptop.agent.view.status], [[], 'idle']);
  });

  it('keeps a message that was written to a deleted thread, and nothing of that thread', async (t) => {
    const { account, laptop, phone } = await inStep(t, ['Late reply'], []);
    laptop.wire.isCut = true;
    await laptop.agent.send('Late');
    await phone.agent.threads.clear();
    laptop.wire.isCut = false;
    await until(async () => (await account.stored()).length);
    await until(() => laptop.texts().length === 2);
    assert.deepEqual([laptop.texts(), (await account.server.threads())[0].title], [['Late', 'Late reply'], 'Late']);
  });

  it('says that the account is full, and sends what waits once there is room', async (t) => {
    const { account, laptop } = await inStep(t, ['Kept']);
    const [{ id: old }] = await laptop.agent.threads.list();
    const { write } = account.server;
    account.server.write = async (...args) =>
      (await account.server.thread(old)) ? Promise.reject(new HistoryError('full', 'No room.')) : write(...args);
    await laptop.agent.threads.create();
    await laptop.agent.send('New');
    await until(() => laptop.agent.view.account.problem === 'full');
    await laptop.agent.threads.delete(old);
    await until(() => !laptop.agent.view.account.problem);
    assert.equal((await account.stored())[1].text, 'Kept');
  });

  it('hands over what a sign-out could not send, in a form that can be imported', async (t) => {
    const { account, laptop, phone } = await inStep(t, [unfinished('Half')], []);
    laptop.wire.isCut = true;
    void laptop.agent.send('Late');
    await until(() => laptop.texts().includes('Half'));
    const unsent = await laptop.agent.signOut();
    const messages = [
      { role: 'user', content: 'Late' },
      { role: 'assistant', content: 'Half' },
    ];
    assert.deepEqual([unsent, laptop.texts(), (await account.stored()).length], [[{ title: 'Hi', messages }], [], 3]);
    assert.equal((await phone.agent.threads.import(unsent)).length, 1);
    assert.deepEqual(await phone.agent.signOut(), []);
  });

  it("keeps a run's id on another device, and on the page that carries it on", async (t) => {
    const { account, laptop, phone } = await atApproval(t, call('pay'), [], ['Paid']);
    const idsOn = ({ agent }) => [...new Set(agent.view.items.map(({ runId }) => runId))];
    const [runId] = idsOn(laptop);
    assert.match(runId, /^[\da-f]{32}$/);
    laptop.agent.close();
    const heard = [];
    for (const name of ['tool-result', 'run-end']) phone.agent.on(name, ({ detail }) => heard.push(detail.runId));
    await phone.agent.approve(phone.question().id);
    await until(async () => types(await account.stored()).endsWith('stop') && heard.length === 2);
    const later = account.device('later');
    await later.openLatest();
    assert.deepEqual([heard, idsOn(phone), idsOn(later)], [[runId, runId], [runId], [runId]]);
  });

  it("signs out of one device, leaving the account's threads and the other's run", async (t) => {
    const { account, laptop, phone, result } = await atApproval(t, call('pay'), ['Paid'], []);
    await phone.agent.signOut();
    assert.deepEqual([await phone.agent.threads.list(), phone.texts()], [[], []]);
    await laptop.agent.approve(laptop.question().id);
    assert.equal((await result).text, 'Paid');
    laptop.model.turns.push(unfinished('Half'));
    void laptop.agent.send('More');
    await until(() => laptop.texts().includes('Half'));
    await laptop.agent.signOut();
    assert.equal((await account.stored()).at(-1).partialText, 'Half');
  });
});
