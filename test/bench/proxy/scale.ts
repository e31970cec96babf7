// Times whole runs of `createAgent` on large inputs, straight to a scripted model and through the proxy.
import { createAgent } from '../../../src/agent.ts';
import { createProxy } from '../../../src/proxy.ts';
import { scriptedModel } from '../../../src/testing.ts';
import { listen } from '../../support/server.ts';

const ORIGIN = 'http://localhost';
const RUNS = 3;

const tool = (name, execute = () => 'ok') => ({
  name,
  description: `Call to do ${name.replace('_', ' number ')}.`,
  inputSchema: { type: 'object' },
  readOnly: true,
  execute,
});
const call = (args = {}) => ({ calls: [{ name: 'task_0', args }] });
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const SCENARIOS = {
  'Words in a reply': [2000, (size) => ({ turns: ['word '.repeat(size)] })],
  'Bytes of arguments': [100_000, (size) => ({ turns: [call({ text: 'x'.repeat(size) }), 'done'] })],
  'Bytes of result': [
    100_000,
    (size) => ({ turns: [call(), 'done'], tools: [tool('task_0', () => 'x'.repeat(size))] }),
  ],
  Tools: [20, (size) => ({ turns: [call(), 'done'], tools: many(size, (index) => tool(`task_${index}`)) })],
  Steps: [20, (size) => ({ turns: [...many(size, (step) => call({ step })), 'done'] })],
};

async function time({ turns, tools = [tool('task_0')] }, proxied) {
  // A long run may ask for a summary, which is a request with no system message.
  const script = [...turns];
  const turn = ({ messages }) => (messages[0].role === 'system' ? script.shift() : 'A summary.');
  const upstream = await listen(scriptedModel(Array(turns.length * 2).fill(turn)).fetch);
  const options = { provider: 'compatible', model: 'scripted', baseURL: upstream.origin, origins: ['localhost'] };
  const proxy = await listen(
    createProxy({ ...options, limits: { requestsPerMinute: 1000, inputTokens: 1e7, tokensPerDay: 1e9 }, log() {} }),
  );
  const endpoint = (proxied ? proxy : upstream).origin;
  const agent = createAgent({
    endpoint,
    tools,
    allow: tools.map(({ name }) => name).join(),
    maxSteps: 500,
    headers: { origin: ORIGIN },
  });
  const started = performance.now();
  const { status, error } = await agent.send('Go');
  const elapsed = performance.now() - started;
  await Promise.all([upstream.close(), proxy.close()]);
  if (status !== 'done') throw new Error(`The run ended as ${status}: ${error?.message}`);
  return elapsed;
}

async function median(scenario, proxied) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await time(scenario, proxied));
  return Math.round(times.sort((a, b) => a - b)[RUNS >> 1]);
}

const rows = [];
for (const [name, [usual, build]] of Object.entries(SCENARIOS)) {
  for (const size of [usual, usual * 10]) {
    rows.push({ name, size, directMs: await median(build(size), false), proxiedMs: await median(build(size), true) });
  }
}
console.table(rows);
