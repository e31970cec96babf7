import { expect } from 'chai';
import { $, attached, attachment, failure, fill, show, tools } from '../../harness.ts';

describe('filling a file input', () => {
  beforeEach(() => attached.push(new File(['Receipt'], 'a, b.txt', { type: 'text/plain' })));

  it('gives it the attachment, also behind a drop zone, and always asks', async () => {
    show('<div>Drop here<input type="file" name="proof" accept="text/*" hidden></div>');
    const intent = await tools.page_fill.intent({ fields: [{ ref: 'proof', value: 'a, b.txt' }] }, { attachment });
    expect(intent.confirm).to.equal(true);
    expect(await fill({ proof: 'a, b.txt' })).to.match(/^Filled/);
    expect(await $('input').files[0].text()).to.equal('Receipt');
  });

  it('refuses a file that is not attached or not accepted', async () => {
    show('<input type="file" aria-label="Photo" accept="image/*,.pdf">');
    expect(await failure(fill({ Photo: 'other.png' }))).to.include('no attachment');
    expect(await failure(fill({ Photo: 'a, b.txt' }))).to.include('takes only image/*');
    expect($('input').files).to.have.length(0);
  });
});
