const kB = (bytes) => bytes / 1000;
const share = (fraction) => (best) => best * fraction;
const fixed = (limit) => () => limit;

/** Label, scenario, how to read the figure from its medians, our limit given the best peer, and a peer to leave out. */
const TARGETS = [
  ['Until the launcher shows, kB gzip', 'bytes', (m) => kB(m.firstUiGzip), fixed(10)],
  ['Until the visitor shows interest, kB gzip', 'bytes', (m) => kB(m.idleGzip), fixed(10)],
  [
    'Until the first reply with a tool call and a link, kB gzip',
    'bytes',
    (m) => (m.toolResults === 1 ? kB(m.replyGzip) : NaN),
    fixed(85),
  ],
  [
    'From a cold click to that reply, at 150 ms and 1.6 Mbit/s, ms',
    'cold',
    (m) => (m.toolResults === 1 ? m.wallMs : NaN),
    fixed(1090),
  ],
  [
    'All CPU to load and open, until idle, at 4x throttle, ms',
    'opening',
    (m) => m.taskMs,
    (_, of) => of['deep-chat'] * 1.3,
  ],
  ['The part of that after the click, ms', 'opening', (m) => m.clickTaskMs, fixed(NaN)],
  ...['2k', '20k'].flatMap((size) => [
    [`${size}-token reply, CPU ms`, `stream-${size}`, (m) => m.taskMs, share(1 / 2)],
    [`${size}-token reply, long tasks`, `stream-${size}`, (m) => m.longTasks, fixed(0)],
    [`${size}-token reply, last word painted, ms`, `stream-${size}`, (m) => m.lagMs, fixed(50)],
  ]),
  // Paged, deep-chat is handed the last 50 messages and opens no more than those.
  ['Opening 10,000 messages, ms', 'history-10k', (m) => m.openMs, share(1 / 10), 'deep-chat:paged'],
  ['A reply on top of those, CPU ms', 'history-10k', (m) => m.streamTaskMs, share(1 / 2)],
  [
    'Four streamed read-only calls, ms',
    'tools-four',
    (m) => (m.toolResults === 4 ? m.wallMs : NaN),
    fixed(1500 * 1.05),
  ],
  [
    'Overhead of a read-only step, ms',
    'tools-chain',
    (m) => (m.toolResults === 20 ? m.stepMs : NaN),
    (_, of) => of['assistant-ui'],
  ],
];

const format = (value) =>
  value === undefined ? '' : Number.isFinite(value) ? +value.toFixed(value < 100 ? 1 : 0) : 'fails';

/** A Markdown table of every product against the targets. A relative target is judged only by peers of this run. */
export function targetTable(medians, names) {
  const rows = TARGETS.filter(([, scenario]) => medians[scenario]).map(([label, scenario, read, limitFor, unlike]) => {
    const measured = Object.entries(medians[scenario]);
    const of = Object.fromEntries(measured.map(([name, values]) => [name, read(values) ?? NaN]));
    const peers = measured
      .filter(([name]) => !['agent-chat', 'floor', unlike].includes(name))
      .map(([name]) => of[name]);
    const limit = limitFor(Math.min(...peers.filter(Number.isFinite)), of);
    const judged = Number.isFinite(limit) && 'agent-chat' in of;
    const verdict = judged ? [format(limit), of['agent-chat'] <= limit ? 'met' : 'MISSED'] : ['', ''];
    return [label, ...names.map((name) => format(of[name])), ...verdict];
  });
  const head = ['', ...names, 'Target', 'Verdict'];
  const widths = head.map((_, column) => Math.max(3, ...[head, ...rows].map((row) => `${row[column]}`.length)));
  const line = (row) => `| ${row.map((cell, column) => `${cell}`.padEnd(widths[column])).join(' | ')} |`;
  return rows.length ? [head, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n') : '';
}
