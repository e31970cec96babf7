// Sets what the other scripts have just measured against its target.
import { readFileSync } from 'node:fs';
import { round } from './lib/cli.js';

const load = (name) => JSON.parse(readFileSync(new URL(`out/${name}.json`, import.meta.url)));
const [snapshots, actions, definitions] = ['snapshots', 'actions', 'definitions'].map(load);

/** Not a number if the adapter was left out of the run, or timed out. */
function sum(rows, adapter, key) {
  const own = rows.filter((row) => row.adapter === adapter);
  return own.length ? own.reduce((total, row) => total + row[key], 0) : NaN;
}

const row = (cost, ours, limit, target) => ({
  cost,
  ours: round(ours),
  limit: round(limit),
  target,
  met: ours <= limit,
});

const rows = [
  ...['main', 'other'].flatMap((set) => {
    const of = (adapter, key) =>
      sum(
        snapshots.filter((row) => row.set === set),
        adapter,
        key,
      );
    return [
      row(
        `Snapshot CPU, ms (${set})`,
        of('agent-chat', 'cpuMs'),
        of('playwright', 'cpuMs') / 2,
        "half of Playwright's",
      ),
      row(
        `Whole-page tokens (${set})`,
        of('agent-chat', 'tokens'),
        of('page-agent', 'tokens') * 0.8,
        "80% of page-agent's",
      ),
    ];
  }),
  ...['click', 'fill'].map((action) => {
    const of = (adapter) => sum(actions, adapter, `${action}Ms`);
    return row(`Plain ${action}, ms`, of('agent-chat'), of('page-agent') / 6, "a sixth of page-agent's");
  }),
  row(
    'Long tasks',
    sum(snapshots, 'agent-chat', 'longTasks') + sum(snapshots, 'agent-chat-viewport', 'longTasks'),
    0,
    'none',
  ),
  ...definitions.map(({ offer, tokens }) =>
    row(`Instructions and definitions, ${offer}`, tokens, 1000, '1,000 tokens'),
  ),
].filter(({ ours, limit }) => !Number.isNaN(ours + limit));
console.table(rows);
