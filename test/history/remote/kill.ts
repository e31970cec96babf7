// One run on two browsers and two server instances over one database, with one of the four killed at one entry.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { effectsOf } from '../../../src/agent/journal/effects.ts';
import { openCalls, readRun } from '../../../src/agent/journal/run.ts';
import { pathOf } from '../../../src/history/thread-data.ts';
import { until } from '../support.ts';
import { openShop } from './shop.ts';

/** The run when nothing is killed. The laptop starts it and the phone approves. */
export const ENTRIES = 'user turn result turn start result turn approval decision start result turn stop'.split(' ');
export const VICTIMS = ['laptop', 'phone', 'instance before it stores', 'instance after it stores'];

const PATIENCE_MS = 60_000;
const pathTo = (file) => fileURLToPath(new URL(file, import.meta.url));

/** A process of `agent-chat-proxy`. Its provider is never called. */
export async function startInstance(database) {
  const instance = {
    async start() {
      const provider = ['--provider', 'compatible', '--model', 'none', '--base-url', 'http://127.0.0.1:9'];
      const history = ['--history', database, '--authorize', pathTo('authorize.js'), '--port', '0'];
      const stdio = ['ignore', 'pipe', 'inherit'];
      instance.child = spawn(
        process.execPath,
        ['--import', 'tsx', pathTo('../../../src/cli.ts'), ...provider, ...history],
        { stdio },
      );
      let printed = '';
      instance.child.stdout.on('data', (text) => (printed += text));
      await until(() => (instance.url = /History is at (\S+)\n/.exec(printed)?.[1]), PATIENCE_MS);
      return instance;
    },
    async kill() {
      if (instance.child.kill('SIGKILL')) await once(instance.child, 'exit');
    },
  };
  return instance.start();
}

/** Does each step once. It asks again for one that did not run, and never for one that may have. */
function shopper({ messages }) {
  const names = new Map(
    messages.flatMap(({ tool_calls: calls = [] }) => calls.map((call) => [call.id, call.function.name])),
  );
  const results = messages.filter(({ role, content }) => role === 'tool' && !content.includes('"stopped"'));
  const name = ['look_up', 'ship', 'pay'].find(
    (step) => !results.some((result) => names.get(result.tool_call_id) === step),
  );
  return name ? { calls: [{ name }] } : 'All done.';
}

/** Runs in the page. Once the device has saved that entry, the page stands still until it is killed. */
function freezeAt(entryId) {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    if (this.name === 'copies' && (value.unsent.at(-1)?.thread ?? value.stored).size > entryId) {
      this.transaction.addEventListener('complete', () => {
        console.log('frozen');
        for (;;);
      });
    }
    return put.call(this, value, key);
  };
}

export async function survivesKill(t, { browsers, instances }, victim, entryId) {
  let killed = false;
  let requests = 0;
  const restarts = [];
  /** A load balancer with no health checks: the instances take turns, and a dead one's turn is a 502. */
  async function balance(request) {
    const instance = instances[requests++ % 2];
    const body = await request.text();
    const { method, args } = JSON.parse(body);
    const isFatal = !killed && victim.startsWith('instance') && method === 'write' && args[0].size > entryId;
    const headers = { 'content-type': 'application/json', cookie: request.headers.get('cookie') };
    const forward = () =>
      fetch(instance.url, { method: 'POST', headers, body }).then(
        async (answer) => new Response(await answer.text(), { status: answer.status }),
      );
    if (!isFatal) return forward().catch(() => new Response(null, { status: 502 }));
    killed = true;
    if (victim.includes('after')) await forward();
    await instance.kill();
    restarts.push(instance.start());
    return new Response(null, { status: 502 });
  }
  t.after(() => Promise.all(restarts));

  const shop = await openShop(t, balance, Array(40).fill(shopper));
  const devices = { laptop: await shop.device(browsers[0]), phone: await shop.device(browsers[1]) };
  const { laptop, phone } = devices;
  await Promise.all([laptop.visit(), phone.visit()]);
  const doomed = devices[victim];
  let isDead = false;
  if (doomed) {
    const devTools = await doomed.context.newCDPSession(doomed.page);
    await doomed.page.evaluate(`(${freezeAt})(${entryId})`);
    doomed.page.on('console', async (message) => {
      if (message.text() !== 'frozen') return;
      isDead = true;
      devTools.send('Page.crash').catch(() => {});
      await doomed.page.waitForEvent('crash');
      await doomed.page.close();
      killed = true;
    });
  }
  async function revive() {
    await until(() => killed, PATIENCE_MS);
    if (isDead) await doomed.visit();
    isDead = false;
  }
  const isDone = (device) => device.page.locator('[part~=transcript]').getByText('All done.').isVisible();
  const stored = () => shop.stored().catch(stored);

  await laptop.say('Order it').catch((error) => assert.ok(isDead, error));
  await until(async () => killed || (await stored()).length, PATIENCE_MS);
  // What never left the laptop can only go on there.
  if (!(await stored()).length) await revive();

  // The visitor goes to the phone, or back to the laptop if the phone has died, and presses whatever the chat asks for.
  await until(async () => {
    const device = isDead && doomed === phone ? laptop : phone;
    const act = async () => {
      await device.page.evaluate(async () => {
        const [thread] = chat.agent.view.items.length ? [] : await chat.threads.list();
        if (thread) await chat.threads.open(thread.id);
      });
      for (const name of ['Approve', 'Retry', 'Continue', ...(isDead ? ['Continue here'] : [])]) {
        if (await device.button(name).isVisible()) await device.button(name).click({ timeout: 1000 });
      }
      return isDone(device);
    };
    // The device may die, or the button go, in the middle of this.
    return act().catch(() => false);
  }, PATIENCE_MS).catch(async () => {
    const views = await Promise.all(
      [laptop, phone].map(({ page }) => page.evaluate('JSON.stringify(chat.agent.view)').catch(String)),
    );
    assert.fail(['The run did not finish.', (await stored()).map(({ type }) => type), ...views].join('\n'));
  });
  await revive();
  await Promise.all(restarts);

  const exported = ({ page }) => page.evaluate('chat.threads.export()').catch(() => ({}));
  const isSettled = async ({ page }) => (await page.evaluate('chat.agent.view.status')) === 'idle';
  await until(async () => {
    const [first, second, entries] = await Promise.all([exported(laptop), exported(phone), stored()]);
    const isSame = [first, second].every(({ threads }) => threads?.[0]?.entries.length === entries.length);
    return isSame && (await isSettled(laptop)) && (await isSettled(phone));
  }, PATIENCE_MS);

  const { threads } = await exported(laptop);
  const entries = await stored();
  assert.equal(threads.length, 1);
  assert.equal(entries.filter(({ type }) => type === 'user').length, 1);
  const path = pathOf({ thread: threads[0], entries });
  assert.deepEqual([readRun(path).stop.status, openCalls(readRun(path))], ['done', []]);
  const effects = effectsOf({ path, offPath: entries.filter((entry) => !path.includes(entry)) });
  for (const name of ['ship', 'pay']) {
    const runs = shop.executed.filter((executed) => executed === name).length;
    const [claim, ...others] = effects.filter(({ call }) => call.name === name);
    assert.deepEqual(others, [], `${name} was claimed twice.`);
    // Only a laptop that died with a claim in hand leaves an outcome that nobody knows.
    if (claim.result.error === 'outcome_unknown')
      assert.ok(runs <= 1 && doomed === laptop, `${name} ran ${runs} times.`);
    else assert.deepEqual([name, claim.result.content, runs], [name, 'ok', 1]);
  }
  if (!doomed)
    assert.deepEqual(
      entries.map(({ type }) => type),
      ENTRIES,
    );
}
