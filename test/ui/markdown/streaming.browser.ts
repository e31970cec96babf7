import { expect } from 'chai';
import fc from 'fast-check';
import { micromark } from 'micromark';
import { gfmAutolinkLiteral, gfmAutolinkLiteralHtml } from 'micromark-extension-gfm-autolink-literal';
import { gfmStrikethrough, gfmStrikethroughHtml } from 'micromark-extension-gfm-strikethrough';
import { gfmTable, gfmTableHtml } from 'micromark-extension-gfm-table';
import { gfmTaskListItem, gfmTaskListItemHtml } from 'micromark-extension-gfm-task-list-item';
import { canonical } from './canonical.ts';
import { htmlOf, mount, unmountAll } from './harness.ts';

/** micromark's own HTML for the text in one piece. */
const reference = (text) =>
  micromark(text, {
    extensions: [
      gfmAutolinkLiteral(),
      gfmStrikethrough({ singleTilde: false }),
      gfmTable(),
      gfmTaskListItem(),
      { disable: { null: ['htmlFlow', 'htmlText'] } },
    ],
    htmlExtensions: [gfmAutolinkLiteralHtml(), gfmStrikethroughHtml(), gfmTableHtml(), gfmTaskListItemHtml()],
  });

const repeat = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('');
const indent = (text, prefix) => text.replace(/^(?=.)/gm, prefix);
const code = (lines) => `\`\`\`js\n${repeat(lines, (i) => `  call(${i});\n${i % 7 ? '' : '\n'}`)}\`\`\`\n`;
const table = (rows) => `| a | b |\n|:-|-:|\n${repeat(rows, (i) => `| row ${i} | *${i}* |\n`)}`;
const list = (items) => repeat(items, (i) => `- item **${i}**\n`);
const LONG = {
  code,
  table,
  list,
  'indented code': (n) => repeat(n, (i) => `    line ${i}\n${i % 5 ? '' : '\n'}`),
  'code in a list': (n) => `1. First\n\n${indent(code(n), '   ')}2. Second\n`,
  'table in a quote': (n) => indent(table(n), '> '),
  'list in a list': (n) => `- outer\n${indent(list(n), '  ')}- last\n`,
  paragraphs: (n) => repeat(n, (i) => `Paragraph ${i}.\n\n`),
};

const PREFIXES = ['', '', '', '', '> ', '>', '- ', '* ', '1. ', '2) ', ' ', '  ', '   ', '    ', '\t', '-\t'];
const LINES = [
  '',
  '',
  '',
  'text',
  'more words  ',
  '# Title',
  '---',
  '===',
  '-',
  '```',
  '```js',
  '~~~',
  '| a | b |',
  '|-|:-:|',
  'a | b',
  '[x] done',
  '**bold',
  'end** *it* ~~no~~',
  '`code',
  '[ref] and [b][ref]',
  '[ref]: /one',
  '[ref]:',
  '"title"',
  '[a](/b "c")',
  '&amp; &copy; \\*',
  '<b>x</b>',
  'www.example.com',
  '😀',
  'long '.repeat(130),
];
const documents = fc
  .tuple(
    fc.array(fc.tuple(fc.array(fc.constantFrom(...PREFIXES), { maxLength: 2 }), fc.constantFrom(...LINES)), {
      maxLength: 14,
      size: 'max',
    }),
    fc.constantFrom('\n', '\n', '\r\n'),
  )
  .map(([lines, end]) => lines.map(([prefixes, line]) => prefixes.join('') + line).join(end));

/** Each has a line that reads differently alone, or that changes with the next. */
const TRICKY = [
  'text\n* 2) \n',
  '> \n\ttext\n1. ',
  '-\n[x] done\n',
  '1. text\n| a | b |\n    |-|:-:|\n',
  '[ref]:\n1. [ref]:\nmore words',
  '---\n[ref]:\n/one',
];

describe('streamed Markdown', () => {
  afterEach(unmountAll);

  it('equals the whole text, however it is split', async () => {
    const splits = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(documents, splits, async (text, sizes) => {
        expect(await htmlOf(text, sizes)).to.equal(await htmlOf(text));
      }),
      { seed: 7, numRuns: 300, examples: TRICKY.map((text) => [text, [1]]) },
    );
  });

  it('equals the whole text when that is long', async () => {
    for (const seed of [1, 2, 3]) {
      const text = fc.sample(documents, { seed, numRuns: 70 }).join('\n\n');
      expect((await htmlOf(text, [7, 300, 41, 2000])) === (await htmlOf(text)), `seed ${seed}`).to.equal(true);
    }
  });

  for (const [name, make] of Object.entries(LONG)) {
    it(`renders long ${name} as the parser does in one piece`, async () => {
      const text = `Before\n\n${make(400)}\nAfter`;
      const whole = await htmlOf(text);
      expect(canonical(whole)).to.equal(canonical(reference(text)));
      expect(await htmlOf(text, [97, 3, 211])).to.equal(whole);
    });

    it(`touches only the end of long ${name}`, async () => {
      const text = make(400);
      const { container, update } = mount();
      await update(text.slice(0, -200), true);
      // A mark on an early node would be put right if that node were rendered again.
      const early = [...container.querySelectorAll('p, td, code > span')][1].firstChild;
      early.data = 'marked';
      await update(text.slice(0, -100), true);
      await update(text);
      expect([early.data, early.isConnected]).to.deep.equal(['marked', true]);
    });
  }

  it('links references to definitions that come much later', async () => {
    const text = `See [the guide][g].\n\n${list(300)}\n| [g] |\n|-|\n| [x][G] |\n\n[g]: /guide "Guide"\n\n[g]: /other\n`;
    const whole = await htmlOf(text);
    expect(canonical(whole)).to.equal(canonical(reference(text)));
    expect(whole.match(/\/guide/g)).to.have.length(3);
    expect(await htmlOf(text, [50, 3])).to.equal(whole);
  });

  it('keeps a selection in finished and in growing text', async () => {
    const { container, update } = mount();
    const text = 'First **one**.\n\nSecond one grows.\n\n- and\n- a list\n';
    await update(text.slice(0, 24), true);
    const [first, second] = container.querySelectorAll('p');
    const range = new Range();
    range.setStart(first.firstChild, 2);
    range.setEnd(second.firstChild, 6);
    for (let end = 25; end < text.length; end++) await update(text.slice(0, end), true);
    await update(text);
    expect(range.toString()).to.equal('rst one.Second');
  });

  it('never shows half-written syntax, and never takes text back', async () => {
    const text = [
      '## Plan\n\nSome **bold *and* more**, _soft_, ~~old~~ and `code` &amp; one [link](https://a.test/x_(y) "t").',
      '- one\n- [x] two\n  1. three\n\n---\n\n> quoted ![cat](https://a.test/c.png)',
      '| Name | Cost |\n| :-- | --: |\n| **Tea** | `4` |\n| Jam | 5 |',
      '```js\nlet a\n```\n\nEnd',
    ].join('\n\n');
    const { container, update } = mount();
    let before = '';
    for (let end = 1; end <= text.length; end++) {
      await update(text.slice(0, end), true);
      const shown = container.textContent.replace(/\s/g, '');
      expect(shown, text.slice(0, end)).not.to.match(/[*_~`#|[\]()>!-]|&a|http/);
      expect(shown.slice(0, before.length), text.slice(0, end)).to.equal(before);
      before = shown;
    }
    expect(before).to.match(/letaEnd$/);
  });

  it('starts afresh when the text is replaced', async () => {
    const { container, update } = mount();
    await update('One\n\nTwo\n\nThree\n', true);
    await update('Other', true);
    await update('Other text');
    await update('Other text, *edited*');
    expect(container.innerHTML).to.equal('<div><p dir="auto">Other text, <em>edited</em></p></div>');
  });

  it('follows a change of labels or image hosts', async () => {
    const state = { hosts: [location.host], copy: 'Copy' };
    const { container, host, update } = mount({ imageHosts: () => state.hosts, labels: () => state });
    host.remove();
    const shown = async () => {
      await update('![](/a.png)\n\n    code');
      return [container.querySelectorAll('img').length, container.querySelector('button').textContent];
    };
    expect(await shown()).to.deep.equal([1, 'Copy']);
    Object.assign(state, { hosts: [], copy: 'Copier' });
    expect(await shown()).to.deep.equal([0, 'Copier']);
  });

  it('reads a byte-order mark and any line ends like clean text', async () => {
    const text = `# Title\n\n${code(120)}\n${table(60)}\n${list(200)}`;
    const clean = await htmlOf(text);
    for (const variant of [`\ufeff${text}`, text.replaceAll('\n', '\r\n'), text.replaceAll('\n', '\r')]) {
      expect(canonical(await htmlOf(variant, [61]))).to.equal(canonical(clean));
    }
  });
});

describe('pathological Markdown', () => {
  afterEach(unmountAll);

  const CASES = {
    'nested quotes': `${'>'.repeat(6000)} end`,
    'nested lists': `${'- '.repeat(3000)}end`,
    'nested emphasis': `${'*a **b '.repeat(600)}${' b** a*'.repeat(600)} end`,
    brackets: `${'['.repeat(3000)}a${'](b)'.repeat(1000)} end`,
    'open brackets': `${'[aa'.repeat(60)} [a](${'(aaaa'.repeat(60)}\n`.repeat(6) + 'end',
    addresses: `${'www.a_'.repeat(1000)} end`,
    'one long line': `${'word '.repeat(20_000)}end`,
    'one long word': `${'😀x'.repeat(20_000)}end`,
  };
  for (const [name, text] of Object.entries(CASES)) {
    it(`renders ${name} to the end, with bounded depth, streamed or whole`, async () => {
      const { container, update } = mount();
      await update(text);
      expect(container.textContent).to.match(/end$/);
      expect(container.querySelectorAll(`:scope ${'> * '.repeat(80)}`).length).to.equal(0);
      expect([...container.children].every((block) => block.textContent.isWellFormed())).to.equal(true);
      expect((await htmlOf(text, [2503])) === container.innerHTML).to.equal(true);
    });
  }

  it('keeps every character of an enormous line of code', async () => {
    const line = '{"a": [1, 2],  "b": "*c*"}'.repeat(2000);
    const text = `- item\n\n  \`\`\`\n  ${line}\n  last\n  \`\`\`\n- next`;
    const { container, update } = mount();
    await update(text);
    expect(container.querySelector('li code').textContent === `${line}\nlast\n`).to.equal(true);
    expect(container.querySelectorAll('ul > li')).to.have.length(2);
    expect((await htmlOf(text, [1999])) === container.innerHTML).to.equal(true);
  });

  it('makes few cells of short rows under a very wide heading', async () => {
    const { container, update } = mount();
    await update(`${'|a'.repeat(300)}\n${'|-'.repeat(300)}\n${'b\n'.repeat(100)}`);
    expect(container.querySelectorAll('td').length).to.equal(2000);
  });

  it('gives way to the page while it renders a big text', () => {
    const { container, view } = mount();
    view.update(LONG.paragraphs(20_000), false);
    expect(container.ariaBusy).to.equal('true');
    expect(container.querySelectorAll('p').length).to.be.within(1, 10_000);
    view.update('', false);
  });
});
