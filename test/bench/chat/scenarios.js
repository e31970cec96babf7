// What every product is measured on. A scenario fills `out` as it goes, so a capped run keeps what it had measured.
import { setTimeout as sleep } from 'node:timers/promises';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { HISTORY_END, REPLY_END, history, markdown } from './content.js';
import { median, sum } from './statistics.js';
import { ANSWER, calls, converse, focus, inPage, meter, metrics, mount, open, toolResults } from './steps.js';

/** It has a link, a table and highlighted code. */
const FIRST_REPLY = `See [your order](https://shop.test/orders/1).\n\n${markdown(340).text}`;
/** Lighthouse's slow mobile connection. */
const SLOW_NETWORK = { latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8, offline: false };

const packedSizes = new Map();
function sizes(label, files) {
  const packed = [...new Map(files.map((file) => [file.pathname, file.body])).values()].map((body) => {
    const key = body.toString('latin1');
    if (!packedSizes.has(key))
      packedSizes.set(key, [gzipSync(body, { level: 9 }).length, brotliCompressSync(body).length]);
    return packedSizes.get(key);
  });
  return {
    [`${label}Gzip`]: sum(packed.map(([gzip]) => gzip)),
    [`${label}Brotli`]: sum(packed.map(([, brotli]) => brotli)),
  };
}

async function bytes(s, out) {
  const { launcher, input, transcript } = s.adapter.selectors;
  const { at } = await mount(s, `${inPage('shown', launcher ?? input)}.then((at) => ({ at }))`);
  await sleep(2000);
  Object.assign(
    out,
    sizes(
      'firstUi',
      s.mock.files.filter((file) => !file.prefetch && file.epoch <= at),
    ),
    sizes('idle', s.mock.files),
  );
  await s.page.evaluate(inPage('open', s.adapter.selectors));
  await sleep(500);
  if (!transcript) return;
  const toolTurn = s.adapter.tools === false ? [] : [{ calls: calls([0]) }];
  await converse(s, [...toolTurn, { text: FIRST_REPLY, rate: 100 }]);
  await sleep(700);
  Object.assign(out, sizes('reply', s.mock.files), { toolResults: toolResults(s) });
}

/** Counts from adding the script, as a product without a launcher has no click. The part after a click is noted too. */
async function opening(s, out) {
  const { launcher, input } = s.adapter.selectors;
  await s.cdp.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  const read = await meter(s);
  await mount(s, inPage('shown', launcher ?? input));
  const before = launcher ? await read() : { taskMs: 0 };
  if (launcher) await s.page.evaluate(inPage('open', s.adapter.selectors));
  // A product may go on loading behind its input, as ours does.
  await sleep(1500);
  Object.assign(out, await read());
  out.clickTaskMs = out.taskMs - before.taskMs;
}

/** The visitor clicks with nothing but the launcher loaded, and sends as soon as there is an input. */
async function cold(s, out) {
  const { page, cdp, mock, adapter } = s;
  const { launcher, transcript } = adapter.selectors;
  mock.compress = true;
  if (launcher) await mount(s, inPage('shown', launcher));
  await sleep(500);
  await cdp.send('Network.enable');
  await cdp.send('Network.emulateNetworkConditions', SLOW_NETWORK);
  const loaded = mock.files.length;
  const start = Date.now();
  const opened = inPage('open', adapter.selectors);
  await (launcher ? page.evaluate(opened) : mount(s, opened));
  const painting = page.evaluate(inPage('painted', transcript, REPLY_END));
  mock.turns = [{ calls: calls([0]) }, { text: FIRST_REPLY, whole: true, closeAfter: adapter.closeLate && painting }];
  if (adapter.beforeSend) await page.evaluate(adapter.beforeSend);
  await focus(s);
  await page.keyboard.insertText('Go');
  const [{ rendered }] = await Promise.all([painting, page.keyboard.press('Enter')]);
  Object.assign(out, { wallMs: rendered - start, files: mock.files.length - loaded, toolResults: toolResults(s) });
}

const stream = (tokens, rate) => async (s, out) => {
  const { text, sections } = markdown(tokens);
  await open(s);
  const { sentAt: _, ...cost } = await converse(s, [{ text, rate }]);
  const count = (tag) => s.page.evaluate(inPage('count', s.adapter.selectors.transcript, tag));
  Object.assign(out, cost, { sections, codeBlocks: await count('pre'), tables: await count('table') });
};

const longHistory = (count) => async (s, out) => {
  const { page, adapter, cdp } = s;
  if (adapter.seed) {
    await mount(s, 'null');
    await adapter.seed(page, history(count));
    await page.reload();
  } else {
    await page.evaluate(
      (json) => {
        bench.history = JSON.parse(json);
      },
      JSON.stringify(history(count)),
    );
  }
  const readOpen = await meter(s);
  const { start, rendered, inView } = await mount(
    s,
    `${inPage('open', adapter.selectors)}.then(() => ${inPage('painted', adapter.selectors.transcript, HISTORY_END)})`,
  );
  Object.assign(out, {
    openMs: (inView ?? rendered) - start,
    atEnd: inView ? 1 : 0,
    openTaskMs: (await readOpen()).taskMs,
  });

  await sleep(500);
  await page.evaluate(() => {
    bench.history = [];
  });
  await cdp.send('HeapProfiler.collectGarbage');
  const { Nodes, JSHeapUsedSize } = await metrics(s);
  Object.assign(out, { nodes: Nodes, heapMB: JSHeapUsedSize / 1e6 });

  await focus(s);
  await sleep(100);
  const readKeys = await meter(s);
  const keys = [];
  for (const key of 'helloworld') {
    await page.keyboard.press(key);
    keys.push(await page.evaluate(() => bench.keys.at(-1)));
    await sleep(40);
  }
  Object.assign(out, { keyMs: median(keys), keyTaskMs: (await readKeys()).taskMs / keys.length });

  const { taskMs, longTasks, lagMs, wallMs } = await converse(s, [{ text: markdown(2000).text, rate: 1000 }]);
  Object.assign(out, { streamTaskMs: taskMs, longTasks, lagMs, streamWallMs: wallMs });
};

const fourTools = (whole) => async (s, out) => {
  await open(s);
  const { sentAt, wallMs } = await converse(s, [{ calls: calls([1000, 500, 500, 500]), argsMs: 250, whole }, ANSWER]);
  const starts = await s.page.evaluate(() => bench.toolStarts);
  Object.assign(out, {
    wallMs,
    firstToolMs: starts[0] - sentAt,
    lastToolMs: starts.at(-1) - sentAt,
    toolResults: toolResults(s),
  });
};

async function toolChain(s, out) {
  const steps = 20;
  await open(s);
  const { wallMs, taskMs } = await converse(s, [
    ...Array.from({ length: steps }, (_, i) => ({ calls: calls([0], i) })),
    ANSWER,
  ]);
  const { requests } = s.mock;
  Object.assign(out, {
    wallMs,
    stepMs: (requests.at(-1).at - requests[0].at) / steps,
    taskMs,
    toolResults: toolResults(s),
  });
}

export const SCENARIOS = {
  bytes,
  cold,
  opening,
  'stream-2k': stream(2000, 1000),
  'stream-20k': stream(20000, 2000),
  'history-100': longHistory(100),
  'history-1k': longHistory(1000),
  'history-10k': longHistory(10000),
  'tools-four': fourTools(false),
  'tools-whole': fourTools(true), // The same four calls, all in one event at 1,000 ms.
  'tools-chain': toolChain,
};
