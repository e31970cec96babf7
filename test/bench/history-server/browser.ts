import { pause } from '../../../src/common/abort.ts';
import { openShop } from '../../history/remote/shop.ts';
import { threadOf } from '../../history/support.ts';
import { createCorpus } from '../history/corpus.js';
import { median, rounded } from './statistics.ts';

const LATENCY_MS = 50;
/** The scripted model's waits are spread evenly up to this, so that some calls meet a write that is under way. */
const LONGEST_THOUGHT_MS = 600;

async function withShop(history, turns, use) {
  const cleanups = [];
  const shop = await openShop({ after: (cleanup) => cleanups.push(cleanup) }, history, turns);
  try {
    return await use(shop);
  } finally {
    for (const cleanup of cleanups) await cleanup();
  }
}

export function measureOpening(browser, history, { rounds }) {
  let requests = 0;
  const counted = (request) => (requests++, history(request));
  return withShop(counted, [], async (shop) => {
    const corpus = createCorpus('latin');
    const samples = new Map([100, 10_000].map((length) => [length, []]));
    for (const length of samples.keys()) {
      const texts = corpus.threads(1, length)[0].messages.map(({ content }) => content);
      const { thread, entries } = threadOf(String(length), [...texts, { type: 'stop', status: 'done' }]);
      await shop.recordsOf(shop.account).insert([{ thread, entries }]);
    }
    for (let round = 0; round < rounds; round++) {
      for (const [length, taken] of samples) {
        const { page, context } = await (await shop.device(browser)).visit();
        await page.evaluate('chat.threads.list()');
        await page.waitForLoadState('networkidle');
        requests = 0;
        const ms = await page.evaluate(async (id) => {
          const start = performance.now();
          await chat.threads.open(id);
          do await new Promise(requestAnimationFrame);
          while (!chat.shadowRoot.querySelector('[part=transcript] .bubble'));
          await new Promise((painted) => setTimeout(painted));
          return performance.now() - start;
        }, String(length));
        taken.push({ ms, requests });
        await context.close();
      }
    }
    const shortest = median(samples.get(100).map(({ ms }) => ms));
    return [...samples].map(([messages, taken]) => ({
      messages,
      'open and paint, median ms': rounded(median(taken.map(({ ms }) => ms))),
      'times that for 100': rounded(median(taken.map(({ ms }) => ms)) / shortest, 2),
      'most requests': Math.max(...taken.map((sample) => sample.requests)),
    }));
  });
}

/** Runs in the page. */
async function timeSteps(steps) {
  const tool = (name, readOnly) => ({
    name,
    readOnly,
    description: name,
    inputSchema: { type: 'object' },
    execute: ({ step }) => step,
  });
  Object.assign(chat, { tools: [tool('look_up', true), tool('ship')], maxSteps: steps + 1 });
  const gaps = [];
  let answeredAt;
  chat.addEventListener('agent-response', () => (answeredAt = performance.now()));
  chat.addEventListener('agent-request', () => answeredAt && gaps.push(performance.now() - answeredAt));
  const { status } = await chat.send('Go');
  if (status !== 'done' || gaps.length !== steps)
    throw new Error(`The run ended ${status} after ${gaps.length} steps.`);
  return gaps;
}

export async function measureSteps(browser, history, { steps }) {
  async function distant(request) {
    await pause(LATENCY_MS / 2);
    const response = await history(request);
    await pause(LATENCY_MS / 2);
    return response;
  }
  const rows = [];
  for (const [kind, name] of Object.entries({ 'read-only': 'look_up', write: 'ship' })) {
    for (const place of ['IndexedDB', `server at ${LATENCY_MS} ms`]) {
      const turns = Array.from({ length: steps }, (_, step) => async () => {
        await pause((LONGEST_THOUGHT_MS * step) / steps);
        return { calls: [{ name, args: { step } }] };
      });
      const gaps = await withShop(distant, [...turns, 'Done.'], async (shop) => {
        const { page } = await (await shop.device(browser)).visit(place === 'IndexedDB' ? {} : undefined);
        await page.waitForLoadState('networkidle');
        return page.evaluate(`{ const __name = (named) => named; (${timeSteps})(${steps}) }`);
      });
      rows.push({ step: kind, history: place, median: rounded(median(gaps)), worst: rounded(Math.max(...gaps)) });
    }
  }
  return rows;
}
