// Deterministic replies and histories.

export const REPLY_END = 'ZZREPLYEND';
export const HISTORY_END = 'ZZHISTORYEND';
const WORDS = 'the order ships from our nearest store when every item has been packed and checked by staff'.split(' ');

const words = (seed, n) =>
  Array.from({ length: n }, (_, i) => WORDS[(seed * 5 + i * i + i * 3) % WORDS.length]).join(' ');
const lines = (n, line) => Array.from({ length: n }, (_, i) => line(i)).join('\n');
const paragraph = (s) =>
  `Note ${words(s, 14)} **${words(s + 1, 2)}** ${words(s + 2, 16)} \`id${s}\` ${words(s + 3, 14)}.`;
const bullets = (s) => lines(4, (i) => `- ${words(s + i, 7)} *${words(s + i + 1, 1)}*`);
const numbered = (s) => lines(3, (i) => `${i + 1}. ${words(s + i, 8)}`);
const code = (s) =>
  `\`\`\`js\nfunction total${s}(items) {\n${lines(4, (i) => `  const part${i} = items[${i}].price * ${s};`)}\n\n  return part0 + part1 + part2 + part3;\n}\n\`\`\``;
const table = (s) =>
  `| Item | State | Count |\n| --- | --- | --- |\n${lines(4, (i) => `| ${words(s + i, 2)} | ${words(s + i + 2, 1)} | ${s + i} |`)}`;
const section = (s) =>
  [`## Part ${s}`, paragraph(s), bullets(s), code(s), paragraph(s + 7), table(s), numbered(s), ''].join('\n\n');

/** Mixed markdown of exactly `tokens` * 4 characters. Each section has one code block and one table. */
export function markdown(tokens) {
  const length = tokens * 4 - REPLY_END.length - 1;
  let text = '';
  let sections = 0;
  while (text.length + section(sections).length < length) text += section(sections++);
  return { text: `${(text + words(1, 400)).slice(0, length)} ${REPLY_END}`, sections };
}

/** `count` (even) alternating messages: one-line questions and markdown answers. */
export const history = (count) =>
  Array.from({ length: count }, (_, i) => {
    if (i % 2 === 0) return { role: 'user', content: `Question ${i}: ${words(i, 10)}?` };
    const extra = [bullets, code, numbered, table, bullets][(i >> 1) % 5];
    return {
      role: 'assistant',
      content: `${paragraph(i)}\n\n${extra(i)}${i === count - 1 ? `\n\n${HISTORY_END}` : ''}`,
    };
  });

/** About `length` characters of `line`s after `head`. */
function filled(length, head, line) {
  let text = head;
  for (let i = 0; text.length < length; i++) text += line(i);
  return text;
}

/** Replies that are one enormous block of about `length` characters. */
export const ONE_BLOCK = {
  code: (length) => `${filled(length, '```js\n', (i) => `  const part${i} = items[${i}].price * ${i % 9};\n`)}\`\`\``,
  table: (length) =>
    filled(
      length,
      '| Item | State | Count |\n| --- | --- | --- |\n',
      (i) => `| ${words(i, 3)} | **${words(i + 2, 1)}** | ${i} |\n`,
    ),
  list: (length) => filled(length, '', (i) => `- ${words(i, 7)} *${words(i + 1, 1)}*\n`),
  line: (length) => filled(length, '', (i) => `${words(i, 9)} `),
};

/** Texts on which Markdown parsers are known to take quadratic time or to recurse without end. */
export const HOSTILE = {
  quotes: (length) => '>'.repeat(length),
  lists: (length) => '- '.repeat(length / 2),
  brackets: (length) => `${'['.repeat(250)}a${'](b)'.repeat(250)}`.repeat(length / 1250),
  emphasis: (length) => `${'*a **b '.repeat(100)}${' b** a*'.repeat(100)}`.repeat(length / 1400),
  addresses: (length) => 'www.a_'.repeat(length / 6),
};

export const threads = (count) =>
  Array.from({ length: count }, (_, i) => ({
    title: `Thread ${i}`,
    messages: [{ role: 'user', content: `Where is parcel${i}?` }, ...history(6).slice(1)],
  }));
