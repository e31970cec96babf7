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

describe('the corpus of forms and pages', () => {
  for (const heldOut of [false, true]) {
    it(`leaks no secret and hides at most 2% of ordinary values: ${heldOut ? 'held-out' : 'tuning'} pages`, async () => {
      const chosen = pages.filter((page) => page.heldOut === heldOut);
      const count = (kind) => chosen.flatMap((page) => page[kind]).length;
      const { leaked, hidden } = await judge(chosen);
      const outcome = `${chosen.length} pages. Leaked ${leaked.length} of ${count('secrets')}: ${leaked.join('; ')}
        Hid ${hidden.length} of ${count('ordinary')}: ${hidden.join('; ')}\n`;
      expect(leaked.length, outcome).to.equal(0);
      expect(hidden.length, outcome).to.be.at.most(count('ordinary') * 0.02);
    });
  }
});
