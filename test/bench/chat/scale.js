// What the comparison leaves out: our widget alone, at a usual size and at ten times it.
import { setTimeout as sleep } from 'node:timers/promises';
import { HOSTILE, markdown, ONE_BLOCK, REPLY_END, threads } from './content.js';
import { ANSWER, calls, converse, meter, metrics, open, toolResults } from './steps.js';

/** The two ways in. Each leaves `bench.subject`, which has `send`, `addTool` and `threads`, in the page. */
const DOORS = {
  async tag(s, settings) {
    await open(s);
    await s.page.evaluate(
      (settings) => void (bench.subject = Object.assign(bench.find('agent-chat'), settings)),
      settings,
    );
  },
  agent: ({ page, mock }, settings) =>
    page.evaluate(
      async (settings) => {
        const { createAgent } = await import('/static/headless/agent.js');
        const { name, description, parameters, run } = bench.tool;
        const tools = [{ name, description, inputSchema: parameters, execute: run, readOnly: true }];
        bench.subject = createAgent({ history: 'indexeddb', tools, ...settings });
      },
      { endpoint: `${mock.origin}/v1`, ...settings },
    ),
};

/** Sends a message from script, and measures until the run has ended as `done`. */
async function run(s, turns) {
  s.mock.turns = turns;
  const read = await meter(s);
  const wallMs = await s.page.evaluate(async () => {
    const start = performance.now();
    const { status, error } = await bench.subject.send('Go');
    if (status !== 'done') throw new Error(`The run ended as ${status}: ${error?.message}`);
    return performance.now() - start;
  });
  await sleep(300);
  return { wallMs, ...(await read()) };
}

const reply = (make, pace) => (length) => async (s, out) => {
  await open(s);
  const { sentAt: _, ...cost } = await converse(s, [{ text: `${make(length)}\n\n${REPLY_END}`, ...pace }]);
  Object.assign(out, cost);
};

const bigArguments = (length) => async (s, out) => {
  const [call] = calls([0]);
  call.args.note = 'some text '.repeat(length / 10);
  // The spare answer is for the summary that so long a thread may need.
  Object.assign(out, await run(s, [{ calls: [call] }, ANSWER, ANSWER]), { toolResults: toolResults(s) });
};

const bigResult = (length) => async (s, out) => {
  await s.page.evaluate((length) => {
    const execute = () => Array.from({ length: length / 50 }, (_, id) => ({ id, name: 'a product in the catalogue' }));
    bench.subject.addTool({ name: 'dump', description: 'Lists everything.', inputSchema: { type: 'object' }, execute });
  }, length);
  Object.assign(out, await run(s, [{ calls: [{ index: 0, id: 'call_0', name: 'dump', args: {} }] }, ANSWER]));
};

const manyTools = (count) => async (s, out) => {
  const addMs = await s.page.evaluate((count) => {
    const start = performance.now();
    for (let i = 1; i < count; i++) {
      const inputSchema = structuredClone(bench.tool.parameters);
      bench.subject.addTool({ name: `tool_${i}`, description: `Does job number ${i}.`, inputSchema, execute: () => i });
    }
    return performance.now() - start;
  }, count);
  Object.assign(out, { addMs }, await run(s, [{ calls: calls([0]) }, ANSWER]), { toolResults: toolResults(s) });
};

const manySteps = (count) => async (s, out) => {
  const cost = await run(s, [...Array.from({ length: count }, (_, i) => ({ calls: calls([0], i) })), ANSWER]);
  Object.assign(out, cost, { toolResults: toolResults(s) });
};

const manyThreads = (count) => async (s, out) => {
  await s.page.evaluate((json) => void (bench.data = json), JSON.stringify(threads(count)));
  const read = await meter(s);
  const times = await s.page.evaluate(async () => {
    const { threads } = bench.subject;
    const times = {};
    async function time(name, action) {
      const start = performance.now();
      const value = await action();
      times[`${name}Ms`] = performance.now() - start;
      return value;
    }
    const ids = await time('import', () => threads.import(bench.data));
    await time('list', () => threads.list());
    await time('open', () => threads.open(ids[0]));
    await time('firstSearch', () => threads.search('parcel7'));
    const hits = await time('search', () => threads.search('parcel42'));
    const exported = await time('export', () => threads.export());
    if (!hits.length || exported.threads.length !== ids.length) throw new Error('Threads went missing.');
    return times;
  });
  const { taskMs, longTasks, longestMs } = await read();
  Object.assign(out, times, { taskMs, longTasks, longestMs });
};

/** What is still held after `count` rounds of opening and closing the panel, or of replacing the element. */
const cycles = (replace) => (count) => async (s, out) => {
  await open(s);
  await converse(s, [{ text: markdown(340).text }]);
  const repeat = (count) =>
    s.page.evaluate(
      async ({ count, replace, input }) => {
        for (let i = 0; i < count; i++) {
          let chat = bench.find('agent-chat');
          chat.open = false;
          await new Promise(requestAnimationFrame);
          if (replace) {
            const { endpoint, allow, tools } = chat;
            chat.replaceWith((chat = Object.assign(document.createElement('agent-chat'), { endpoint, allow, tools })));
          }
          await chat.updateComplete;
          chat.open = true;
          await bench.shown(input);
        }
      },
      { count, replace, input: s.adapter.selectors.input },
    );
  async function held() {
    await sleep(1500);
    for (let pass = 0; pass < 3; pass++) await s.cdp.send('HeapProfiler.collectGarbage');
    return metrics(s);
  }
  await repeat(20);
  const before = await held();
  const read = await meter(s);
  await repeat(count);
  const { taskMs } = await read();
  const after = await held();
  const growth = (name) => after[name] - before[name];
  Object.assign(out, {
    cycleTaskMs: taskMs / count,
    nodesKept: growth('Nodes'),
    listenersKept: growth('JSEventListeners'),
    heapKeptKB: growth('JSHeapUsedSize') / 1000,
  });
};

const atSizes = (name, usual, scenario) => [usual, usual * 10].map((size) => [`scale-${name}-${size}`, scenario(size)]);
const throughBoth = (name, usual, scenario) =>
  Object.entries(DOORS).flatMap(([door, enter]) =>
    atSizes(`${name}-${door}`, usual, (size) => async (s, out) => {
      await enter(s, { allow: '*', maxSteps: 250 });
      await scenario(size)(s, out);
    }),
  );

export const SCALE = Object.fromEntries([
  ...Object.entries(ONE_BLOCK).flatMap(([name, make]) => atSizes(name, 10_000, reply(make, { rate: 2000 }))),
  ...atSizes(
    'finished',
    100_000,
    reply((length) => markdown(length / 4).text.replace(REPLY_END, ''), { whole: true }),
  ),
  ...Object.entries(HOSTILE).flatMap(([name, make]) =>
    atSizes(`hostile-${name}`, 10_000, reply(make, { whole: true })),
  ),
  ...throughBoth('arguments', 100_000, bigArguments),
  ...throughBoth('result', 100_000, bigResult),
  ...throughBoth('tools', 20, manyTools),
  ...throughBoth('steps', 20, manySteps),
  ...throughBoth('threads', 100, manyThreads),
  ...atSizes('toggle', 100, cycles(false)),
  ...atSizes('replace', 100, cycles(true)),
]);
