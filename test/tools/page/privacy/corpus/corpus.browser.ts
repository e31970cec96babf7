import { expect } from 'chai';
import { read, show, tools } from '../../harness.ts';
import { pages } from './pages.ts';

/** One or two characters occur anywhere, so those count only as a field's whole value. */
const tells = (said, value) => said.includes(value.length > 2 ? value : `"${value}"`);

async function judge(chosen) {
  const [leaked, hidden] = [[], []];
  for (const { id, html, secrets, ordinary } of chosen) {
    const page = show(html);
    getSelection().selectAllChildren(page);
    const said = [tools.page_read.context(), await read(), await read('viewport')].join().replace(/\[e\d+]/g, '');
    page.remove();
    leaked.push(...secrets.filter((value) => tells(said, value)).map((value) => `${id}: ${value}`));
    hidden.push(...ordinary.filter((value) => !tells(said, value)).map((value) => `${id}: ${value}`));
  }
  return { leaked, hidden };
}

it('no secret of the corpus leaks, and at most 2% of its ordinary values are hidden', async () => {
  const { leaked, hidden } = await judge(pages);
  expect(leaked).to.deep.equal([]);
  expect(hidden.length, hidden.join('; ')).to.be.at.most(pages.flatMap(({ ordinary }) => ordinary).length * 0.02);
});
