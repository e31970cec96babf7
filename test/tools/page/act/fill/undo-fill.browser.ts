import { expect } from 'chai';
import { $, failure, fill, show, undo } from '../../harness.ts';

const STATES = { US: ['Ohio', 'Texas'], Canada: ['Quebec', 'Yukon'] };
const optionsFor = (country) => `<option value="">Choose${STATES[country].map((name) => `<option>${name}`).join('')}`;
const sent = () => [...new FormData($('form')).values()].join();

/** A form in which Country reloads State. Gives a function that resolves once the latest reload is done. */
function showAddress(reload) {
  show(`<form><select name="country" aria-label="Country"><option>US<option>Canada</select>
    <select name="state" aria-label="State">${optionsFor('US')}</select><input name="note" aria-label="Note"></form>`);
  $('[name=state]').value = 'Texas';
  let reloaded;
  $('[name=country]').onchange = ({ target }) => (reloaded = reload($('[name=state]'), optionsFor(target.value)));
  return () => reloaded;
}

const atOnce = (state, options) => (state.innerHTML = options);
const replacing = (state, options) => (state.outerHTML = `<select name="state" aria-label="State">${options}</select>`);
const late = (state, options) => new Promise((done) => setTimeout(() => done(atOnce(state, options)), 250));

describe('undoing a fill of fields that depend on each other', () => {
  it('restores Country and State', async () => {
    showAddress(atOnce);
    await fill({ Country: 'Canada', State: 'Yukon' }, 'both');
    expect(sent()).to.equal('Canada,Yukon,');
    await undo('both');
    expect(sent()).to.equal('US,Texas,');
  });

  for (const [how, reload] of Object.entries({ atOnce, replacing, late })) {
    it(`restores a State that the page emptied (${how}), and keeps what the visitor typed since`, async () => {
      const reloaded = showAddress(reload);
      await fill({ Country: 'Canada' }, how);
      await reloaded();
      $('input').value = 'Mine';
      await undo(how);
      expect(sent()).to.equal('US,Texas,Mine');
    });
  }

  it('refuses, and leaves all as it was, if the earlier State does not come back', async () => {
    showAddress((state, options) => atOnce(state, options.replace('<option>Texas', '')));
    await fill({ Country: 'Canada', State: 'Yukon', Note: 'Gift' }, 'gone');
    expect(await failure(undo('gone'))).to.include(`'State', so nothing was undone`);
    expect(sent()).to.equal('Canada,Yukon,Gift');
  });
});
