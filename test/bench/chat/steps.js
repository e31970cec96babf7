// Steps shared by the scenarios. `s` is one session: { page, cdp, mock, adapter }.
import { setTimeout as sleep } from 'node:timers/promises';
import { REPLY_END } from './content.js';

export async function metrics({ cdp }) {
  const { metrics } = await cdp.send('Performance.getMetrics');
  return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
}

/** Returns a function that reports the main-thread CPU time and long tasks since this call. */
export async function meter(s) {
  await s.page.evaluate(() => {
    bench.longTasks = [];
  });
  const before = await metrics(s);
  return async () => {
    const after = await metrics(s);
    const long = await s.page.evaluate(() => bench.longTasks);
    const ms = (name) => (after[`${name}Duration`] - before[`${name}Duration`]) * 1000;
    return {
      taskMs: ms('Task'),
      scriptMs: ms('Script'),
      layoutMs: ms('Layout'),
      styleMs: ms('RecalcStyle'),
      longTasks: long.length,
      longestMs: Math.max(0, ...long),
    };
  };
}

/** Runs the adapter's `mount` in the page, then the expression `then`; gives the start time and its value. */
export const mount = ({ page, adapter, mock }, then) =>
  page.evaluate(`(async () => {
  const start = Date.now();
  const mounting = (${adapter.mount})(${JSON.stringify({ endpoint: `${mock.origin}/v1`, ...adapter.options })});
  const [, value] = await Promise.all([mounting, ${then}]);
  return { start, ...value };
})()`);
export const inPage = (method, ...args) => `bench.${method}(...${JSON.stringify(args)})`;

export async function open(s) {
  await mount(s, inPage('open', s.adapter.selectors));
  await sleep(500);
}

export const focus = ({ page, adapter }) => page.evaluate((path) => bench.find(path).focus(), adapter.selectors.input);

/** Sends a message, lets the mock play `turns`, and waits until the last word is painted. */
export async function converse(s, turns) {
  const { page, adapter, mock } = s;
  const { text, rate = Infinity } = turns.at(-1);
  if (adapter.beforeSend) await page.evaluate(adapter.beforeSend);
  await focus(s);
  await page.keyboard.insertText('Go');
  await sleep(150);
  const read = await meter(s);
  const painting = page.evaluate(
    inPage('painted', adapter.selectors.transcript, REPLY_END, (text.length / 4 / rate) * 950),
  );
  mock.turns = turns.with(-1, { ...turns.at(-1), closeAfter: adapter.closeLate && painting });
  const [painted] = await Promise.all([painting, page.keyboard.press('Enter')]);
  await sleep(300); // Count the work done when a reply is finalised.
  const cost = await read();
  const sentAt = await page.evaluate(() => bench.sentAt);
  return {
    ...cost,
    sentAt,
    wallMs: painted.rendered - sentAt,
    lagMs: painted.rendered - mock.requests.at(-1).lastByteEpoch,
    followed: painted.inView ? 1 : 0,
  };
}

export const calls = (durations, firstId = 0) =>
  durations.map((ms, index) => ({
    index,
    id: `call_${firstId + index}`,
    name: 'work',
    args: { id: firstId + index, ms },
  }));
export const toolResults = ({ mock }) =>
  new Set(mock.requests.flatMap(({ body }) => body.match(/result-\d+-ok/g) ?? [])).size;
export const ANSWER = { text: `All **done**. ${REPLY_END}` };
