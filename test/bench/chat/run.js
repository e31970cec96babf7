// Usage: node run.js [product[:variant] | scenario]... [--quick] [--runs 3] [--cap 120] [--out f.json]. See README.md.
import { writeFile } from 'node:fs/promises';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { buildOurs, preparePeers } from './prepare.js';
import { SCALE } from './scale.js';
import { SCENARIOS } from './scenarios.js';
import { runOnce } from './session.js';
import { summarise } from './statistics.js';
import { targetTable } from './targets.js';

const OURS = 'agent-chat';
const PEERS = ['deep-chat', 'deep-chat:paged', 'persona', 'assistant-ui', 'assistant-ui:tuned'];
const LOADING = ['bytes', 'cold', 'opening'];
const QUICK = [...LOADING, 'stream-2k', 'tools-four', 'tools-chain'];
const ALL = { ...SCENARIOS, ...SCALE };

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    quick: { type: 'boolean' },
    'skip-build': { type: 'boolean' },
    runs: { type: 'string' },
    cap: { type: 'string', default: '120' },
    out: { type: 'string' },
    shots: { type: 'string' },
    profile: { type: 'string' },
  },
});

async function loadProduct(name) {
  const [file, variant] = name.split(':');
  const module = await import(`./adapters/${file}.js`).catch((cause) => {
    throw new Error(`"${name}" is neither a product nor a scenario. Scenarios: ${Object.keys(ALL).join(' ')}`, {
      cause,
    });
  });
  if (variant && !module.variants?.[variant]) throw new Error(`Unknown variant: ${name}`);
  return { name, adapter: { ...module.default, ...module.variants?.[variant] } };
}

const matching = (word) =>
  word === 'loading' ? LOADING : Object.keys(ALL).filter((name) => name === word || name.startsWith(`${word}-`));
const orElse = (list, fallback) => (list.length ? list : fallback);
const scenarios = orElse(
  positionals.flatMap(matching),
  options.quick ? QUICK : [...QUICK, 'stream-20k', 'history-10k'],
);
const alone = options.quick || scenarios.every((scenario) => scenario in SCALE);
const names = orElse(
  positionals.filter((word) => !matching(word).length),
  alone ? [OURS] : [OURS, 'floor', ...PEERS],
);
const products = await Promise.all(names.map(loadProduct));
const passes = Number(options.runs ?? (alone ? 1 : 3));
// Sizes do not vary, and an opening is so short that it varies by a third.
const passesOf = (scenario) => ({ bytes: 1, opening: passes * 5 })[scenario] ?? passes;

if (names.includes(OURS) && !options['skip-build']) await buildOurs();
if (names.some((name) => name !== OURS && name !== 'floor')) preparePeers();

const progress = new console.Console(process.stderr);
const report = { machine: `${cpus().length} × ${cpus()[0].model}`, medians: {}, runs: {} };
for (const scenario of scenarios) {
  // Paging changes nothing but how a long thread is handed over.
  const entrants = products.filter(({ name }) =>
    scenario in SCALE ? name === OURS : !name.endsWith(':paged') || scenario.startsWith('history'),
  );
  const runs = (report.runs[scenario] = Object.fromEntries(entrants.map(({ name }) => [name, []])));
  for (let pass = 0; pass < passesOf(scenario); pass++) {
    for (let i = 0; i < entrants.length; i++) {
      const product = entrants[(i + pass) % entrants.length]; // Interleaved, starting one later each pass.
      // A tool scenario takes two seconds, and a product that fails one would otherwise sit out the whole cap.
      const cap = /^(tools|cold)/.test(scenario) ? Math.min(options.cap, 10) : options.cap;
      runs[product.name].push(await runOnce(product, scenario, ALL[scenario], { ...options, cap }));
    }
  }
  const medians = Object.fromEntries(entrants.map(({ name }) => [name, summarise(runs[name])]));
  report.medians[scenario] = medians;
  for (const { name } of entrants) {
    const figures = Object.entries(medians[name]).map(([key, value]) => `${key} ${value}`);
    (scenario in SCALE ? console : progress).log(`${scenario}, ${name}: ${figures.join(', ')}`);
    for (const note of new Set(runs[name].flatMap((run) => run.notes))) progress.log(`  ${note}`);
  }
  if (options.out) await writeFile(options.out, JSON.stringify(report, null, 1));
}
const openings = report.runs.opening ? `, and of ${passesOf('opening')} openings` : '';
console.log(`\n${targetTable(report.medians, names)}\n\n${report.machine}; medians of ${passes}${openings}.`);
