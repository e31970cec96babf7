import { expect } from 'chai';
import spec from 'commonmark-spec/spec.txt?raw';
import { micromark } from 'micromark';
import { canonical } from './canonical.ts';
import { htmlOf, unmountAll } from './harness.ts';

const examples = [...spec.replaceAll('→', '\t').matchAll(/^`{32} example\n([^]*?)^\.\n([^]*?)^`{32}$/gm)].map(
  ([, markdown, html], index) => ({ number: index + 1, markdown, html }),
);
const hasRawHtml = ({ markdown }) => micromark(markdown) !== micromark(markdown, { allowDangerousHtml: true });
/** GFM makes links of the bare addresses in these. */
const BARE_ADDRESSES = [602, 606, 608, 611, 612];
const options = { imageHosts: () => [location.host] };

describe('the CommonMark examples', () => {
  afterEach(unmountAll);

  it('render as specified, apart from raw HTML and bare addresses', async () => {
    const comparable = examples.filter((example) => !hasRawHtml(example) && !BARE_ADDRESSES.includes(example.number));
    const wrong = [];
    for (const { number, markdown, html } of comparable) {
      const actual = canonical(await htmlOf(markdown, [Infinity], options));
      if (actual !== canonical(html)) wrong.push({ number, markdown, actual, expected: canonical(html) });
    }
    expect(wrong).to.deep.equal([]);
    expect([examples.length, comparable.length]).to.deep.equal([652, 575]);
  });

  it('keep raw HTML as text', async () => {
    for (const { markdown } of examples.filter(hasRawHtml)) {
      const expected = micromark(markdown.replaceAll(/:\/\/|@/g, ''), {
        extensions: [{ disable: { null: ['htmlFlow', 'htmlText'] } }],
      });
      expect(canonical(await htmlOf(markdown.replaceAll(/:\/\/|@/g, ''), [Infinity], options))).to.equal(
        canonical(expected),
      );
    }
  });

  it('give the same DOM when they arrive a character at a time', async () => {
    const wrong = [];
    for (const { number, markdown } of examples) {
      if ((await htmlOf(markdown, [1])) !== (await htmlOf(markdown))) wrong.push({ number, markdown });
    }
    expect(wrong).to.deep.equal([]);
  });
});
