import { expect } from 'chai';
import { htmlOf, render, unmountAll } from './harness.ts';

const select = async (text, selector) => [...(await render(text)).container.querySelectorAll(selector)];
const texts = async (text, selector) => (await select(text, selector)).map(({ textContent }) => textContent);
async function linesOf(text, selector) {
  const [element] = await select(text, selector);
  // WebKit shows the line breaks of `pre-line`, but leaves them out of `innerText`.
  if (getComputedStyle(element).whiteSpace === 'pre-line') element.style.whiteSpace = 'pre-wrap';
  return element.innerText.split('\n');
}
const formulas = async (text) => (await select(text, '[data-tex]:has(math)')).map(({ dataset }) => dataset.tex.trim());

const SUM =
  'So:\n\n- first\n  $$\n  a_1 * b_1\n  - c * d\n  =\n  |e|\n  $$\n- then \\(x^2\\), **$y$**\n\n> \\[\n> z\n> \\]\n';

describe('a reply as models write it', () => {
  afterEach(unmountAll);

  it('has emphasis beside CJK punctuation', async () => {
    expect(await texts('~~削除。~~次', 'del')).to.eql(['削除。']);
    expect(await texts('**10%**입니다 **注意：**正文 これは**「重要」**です', 'strong')).to.eql([
      '10%',
      '注意：',
      '「重要」',
    ]);
  });

  it('keeps its line breaks, each once', async () => {
    expect(await linesOf('a\nb  \nc<br>\nd\\\ne', 'p')).to.eql([...'abcde']);
    expect(await linesOf('| h |\n|-|\n| a<br>b<BR />`<br>` &lt;br> |', 'td')).to.eql(['a', 'b', '<br> <br>']);
  });

  it('has mathematics typeset, in every usual notation', async () => {
    expect(await formulas('\\(19.99 \\times 37\\) \\[a=b\\] $$c$$ $d_1$')).to.eql([
      '19.99 \\times 37',
      'a=b',
      'c',
      'd_1',
    ]);
    expect(await formulas(SUM)).to.eql(['a_1 * b_1\n- c * d\n=\n|e|', 'x^2', 'y', 'z']);
    expect(await formulas('| h |\n|-|\n| \\(|x|\\) |')).to.eql(['|x|']);
    expect(await htmlOf(SUM, [1])).to.equal(await htmlOf(SUM));
  });

  it('leaves prices, code and plain brackets alone, and shows faulty TeX as written', async () => {
    for (const text of [
      '$40 or $55',
      'a=$5, b=$6',
      '$5-$6 = US$1',
      'Cheap ($$) or dear ($$$)',
      '$HOME_DIR and $USER_ID',
      '\\(\\nope{\\)',
    ]) {
      expect(await texts(text, 'p')).to.eql([text]);
    }
    expect(await formulas('`\\(a\\)` \\[1\\] \\\\(b\\\\)\n```\n$$a$$\n```')).to.eql([]);
  });

  it('gets no link or picture through TeX', async () => {
    const text =
      '\\(\\href{https://a.example}{b}\\) \\(\\includegraphics{/a.png}\\) \\(\\ref{a}\\) \\(\\text{<img src=x>}\\)';
    expect(await select(text, 'img, [href]:not([href^="#"]), [src]')).to.eql([]);
  });

  it('has a box in place of the bullet of a task', async () => {
    expect((await select('- [x] a\n- b', 'li')).map((item) => getComputedStyle(item).listStyleType)).to.eql([
      'none',
      'disc',
    ]);
  });

  it('runs in the direction of most of its words', async () => {
    const blocks = await select(
      '- iPhone هاتف ممتاز\n- هاتف آخر\n\nمحمد is the name of our new colleague',
      'ul, div > p',
    );
    expect(blocks.map((block) => getComputedStyle(block).direction)).to.eql(['rtl', 'ltr']);
  });
});
