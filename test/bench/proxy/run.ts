// node --import tsx test/bench/proxy/run.ts [--rounds 10] [--seconds 5,10] [--streams 1000] [--only anthropic,mounted]
// --profile FOLDER saves a CPU profile of each subject there.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { cpus, loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'vite';
import { freePort } from '../../proxy/support/harness.ts';
import { startUpstream } from './upstream.ts';

const flag = (fallback) => ({ type: 'string', default: fallback });
const { values } = parseArgs({
  options: {
    rounds: flag('10'),
    seconds: flag('5,10'),
    streams: flag('1000'),
    profile: { type: 'string' },
    only: flag('compatible,openai,anthropic'),
  },
});
const [rounds, streams] = [values.rounds, values.streams].map(Number);
const lengths = values.seconds.split(',').map(Number);
const EVENTS_A_SECOND = 20;
const RAMP_MS = 2000;
const SAMPLES = 300;
const MOST_CPU_OVER_PIPE = 1.5;
const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const outDir = pathOf('../../../node_modules/.cache/proxy-bench');

// Compiled first, because a TypeScript loader would be counted in the subject's memory.
await build({
  configFile: false,
  logLevel: 'error',
  build: {
    ssr: pathOf('subject.ts'),
    outDir,
    rolldownOptions: { output: { entryFileNames: '[name].mjs', preserveModules: true } },
  },
});
const pinned = cpus().length > 1 && spawnSync('taskset', ['-apc', '0', process.pid]).status === 0;
const upstream = await startUpstream(1000 / EVENTS_A_SECOND);
console.log(
  `${cpus()[0].model}, Node ${process.version}, load ${loadavg()[0]}, subjects ${pinned ? 'pinned to one core' : 'NOT pinned'}`,
);

async function start(name) {
  // Every guard runs and the log is written. Only the site's budget is raised, to let the whole run through.
  const config = {
    provider: name === 'mounted' ? 'compatible' : name,
    model: 'm',
    baseURL: upstream.url,
    policy: { 'localhost:*': { '*': 'allow' } },
    limits: { tokensPerDay: 1e12 },
    trustedProxies: 1,
    port: await freePort(),
  };
  const configFile = `${outDir}/${name}.json`;
  writeFileSync(configFile, JSON.stringify(config));
  const [command, ...args] = [
    ...(pinned ? ['taskset', '-c', '1'] : []),
    process.execPath,
    '--expose-gc',
    ...(values.profile ? ['--cpu-prof', `--cpu-prof-dir=${values.profile}`, `--cpu-prof-name=${name}.cpuprofile`] : []),
    `${outDir}/test/bench/proxy/subject.mjs`,
    name,
    configFile,
  ];
  const child = spawn(command, args, {
    env: { PATH: process.env.PATH },
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  child.on('exit', (code) => code === 0 || assert.fail(`${name} exited early`));
  const next = async () => (await once(child, 'message'))[0];
  await next();
  const agent = new Agent({ keepAlive: true, maxFreeSockets: streams });
  return {
    name,
    child,
    agent,
    url: `http://127.0.0.1:${config.port}`,
    firsts: [],
    measure: (collect) => (child.send(collect), next()),
  };
}

const tools = Array.from({ length: 10 }, (_, index) => ({
  type: 'function',
  function: {
    name: `tool_${index}`,
    description: 'Does a thing. '.repeat(10),
    parameters: { type: 'object', properties: { a: { type: 'string' } } },
  },
}));
const history = Array.from({ length: 10 }, (_, index) => ({
  role: index % 2 ? 'assistant' : 'user',
  content: 'Some words. '.repeat(50),
}));

/** Resolves to how many tokens arrived in order, and when the first did. */
function stream({ url, agent }, visitor, count, delays = []) {
  const body = JSON.stringify({ messages: [...history, { role: 'user', content: `Send ${count} tokens` }], tools });
  const headers = {
    origin: 'http://localhost:1',
    'content-type': 'application/json',
    'x-forwarded-for': `198.18.${visitor >> 8}.${visitor & 255}`,
  };
  const result = { received: 0 };
  const started = performance.now();
  return new Promise((resolve) => {
    const sent = request(`${url}/api/agent/chat/completions`, { method: 'POST', headers, agent }, (response) => {
      let rest = '';
      response.setEncoding('utf8').on('close', () => resolve(result));
      response.on('data', (text) => {
        const now = performance.now();
        const all = rest + text;
        rest = all.slice(all.lastIndexOf('>') + 1);
        for (const [, number, due] of all.matchAll(/<(\d+)@([\d.]+)>/g)) {
          if (Number(number) === result.received) result.received++;
          result.firstMs ??= now - started;
          delays.push(now - due);
        }
      });
    });
    sent.on('error', () => resolve(result)).end(body);
  });
}

const quantile = (numbers, share) => Float64Array.from(numbers).sort()[Math.floor(share * (numbers.length - 1))];
const round = (number) => Math.round(number * 10) / 10;
const megabytes = (bytes) => round(bytes / 1e6);

async function load(subject, seconds) {
  const count = seconds * EVENTS_A_SECOND;
  const [delays, after] = [[], []];
  let [lost, cpuMs, fewestAtOnce] = [0, 0, Infinity];
  for (let turn = 0; turn < rounds; turn++) {
    upstream.streams.peak = 0;
    const before = await subject.measure(false);
    const visitors = Array.from({ length: streams }, async (_, visitor) => {
      await sleep((visitor / streams) * RAMP_MS);
      return stream(subject, visitor, count, delays);
    });
    for (const { received } of await Promise.all(visitors)) lost += count - received;
    after.push(await subject.measure(true));
    cpuMs += after.at(-1).cpuMs - before.cpuMs;
    fewestAtOnce = Math.min(fewestAtOnce, upstream.streams.peak);
  }
  for (const kind of ['heapUsed', 'rss'])
    console.log(
      `${subject.name}, ${seconds} s, ${kind} after each round, MB:`,
      after.map((use) => megabytes(use[kind])).join(' '),
    );
  return {
    'at once': fewestAtOnce,
    lost,
    'delay p50': round(quantile(delays, 0.5)),
    'delay p99': round(quantile(delays, 0.99)),
    'CPU µs/event': round((cpuMs * 1000) / delays.length),
    'peak MB': megabytes(after.at(-1).peak),
    // The first rounds compile code and fill connection pools.
    'growth MB': megabytes(after.at(-1).heapUsed - after[Math.min(2, rounds - 1)].heapUsed),
  };
}

/** Every subject in a fresh process, so that one length of stream does not warm up, or fill the memory of, the next. */
async function compare(seconds) {
  const subjects = await Promise.all(['pipe', ...values.only.split(',')].map(start));
  // In turns, so that noise falls on every subject alike. The first third is warm-up.
  for (let sample = -SAMPLES / 2; sample < SAMPLES; sample++) {
    for (const subject of subjects) {
      const { firstMs = Infinity } = await stream(subject, sample & 1023, 1);
      if (sample >= 0) subject.firsts.push(firstMs);
    }
  }

  const table = {};
  for (const subject of subjects) {
    const added = (share) => round(quantile(subject.firsts, share) - quantile(subjects[0].firsts, share));
    const row = { 'added p50': added(0.5), 'added p95': added(0.95), ...(await load(subject, seconds)) };
    const overPipe = row['CPU µs/event'] / (table.pipe ?? row)['CPU µs/event'];
    table[subject.name] = { ...row, 'CPU / pipe': Math.round(overPipe * 100) / 100 };
    subject.child.disconnect();
    await once(subject.child, 'exit');
  }
  return table;
}

function missesIn(row) {
  return Object.entries({
    'first token': row['added p50'] <= 5,
    streams: row['at once'] === streams && !row.lost,
    'keeping up': row['delay p99'] < 1000,
    CPU: row['CPU / pipe'] <= MOST_CPU_OVER_PIPE,
    memory: row['peak MB'] < 300,
    growth: row['growth MB'] < 3,
  }).flatMap(([target, met]) => (met ? [] : target));
}

console.log('Times are in ms. "added" is to the first token, over the pipe; "delay" is from when an event was due.');
const misses = [];
for (const seconds of lengths) {
  const table = await compare(seconds);
  console.log(`Streams of ${seconds} s`);
  console.table(table);
  for (const [name, row] of Object.entries(table).slice(1)) {
    misses.push(...missesIn(row).map((target) => `${name} at ${seconds} s: ${target}`));
  }
}
console.log(misses.length ? `Missed: ${misses.join(', ')}` : 'Every target was met.');
process.exit(misses.length ? 1 : 0);
