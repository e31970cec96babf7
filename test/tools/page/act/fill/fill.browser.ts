import { expect } from 'chai';
import { $, failure, fill, savedForUndo, show, undo } from '../../harness.ts';

const FORM = `<form><label>Name <input name="name" value="Old"></label><label>Notes <textarea name="notes"></textarea></label>
  <label>Country <select name="country"><option value="">Choose<option value="kr">South Korea<option value="no">Norway</select></label>
  <label>Extras <select name="extras" multiple><option>Bag<option>Card<option>Bow</select></label>
  <label><input type="checkbox" name="gift"> Gift</label>
  <label><input type="radio" name="speed" value="slow" checked> Standard</label><label><input type="radio" name="speed" value="fast"> Express</label>
  <label>Day <input type="date" name="day" value="2030-01-01"></label><label>Count <input type="number" name="count"></label></form>`;
const VALUES = {
  Name: '김하나',
  Notes: 'a\nb',
  Country: ' norway',
  Extras: 'Bag, bow',
  Gift: true,
  Standard: 'Express',
  Day: '2030-12-31',
  Count: 3,
};
const sent = () => [...new FormData($('form'))].map((entry) => entry.join('=')).join('&');

describe('page_fill', () => {
  it('fills every kind of field in one call, and reads each back', async () => {
    show(FORM);
    const report = await fill(VALUES);
    expect(sent()).to.equal(
      'name=김하나&notes=a\nb&country=no&extras=Bag&extras=Bow&gift=on&speed=fast&day=2030-12-31&count=3',
    );
    expect(report)
      .to.match(/select Country \[e\d+\] = "Norway"\n/)
      .and.match(/radio Express \[e\d+\] checked/);
  });

  it('says which format or options a field takes, and keeps its old value', async () => {
    show(FORM);
    const before = sent();
    const message = await failure(fill({ Day: '12/31/2030', Country: 'Mars', Gift: 'maybe', Count: 'many' }));
    for (const advice of ['4 of 4', '2030-12-31', 'South Korea, Norway', 'true or false', 'a number']) {
      expect(message).to.include(advice);
    }
    expect(await failure(fill({ Standard: 'Rocket' }))).to.include('Standard, Express');
    expect(sent()).to.equal(before);
  });

  it('fails for a value that the page does not keep, and still fills the others', async () => {
    show(`<input aria-label="Digits" oninput="value = value.replace(/\\D/g, '')"><input aria-label="Fixed" readonly>
      <input aria-label="Short" maxlength="2"><button>Send</button><input aria-label="Fine">`);
    const message = await failure(fill({ Digits: '1.5', Fixed: 'x', Short: 'abc', Send: 'x', Fine: 'yes' }));
    expect(message).to.match(/4 of 5[^]*did not keep.*"15"[^]*read-only[^]*at most 2[^]*not a field[^]*Fine.*"yes"/);
  });

  it('sends a fill of nothing but buttons on to page_click', async () => {
    show('<button role="tab">Reviews</button>');
    expect(await failure(fill({ Reviews: 'Reviews' }))).to.match(
      /^'Reviews' \[e\d+] is a tab, not a field.*page_click/,
    );
  });

  it('takes a date with its month in words, and leaves it in words in a plain field', async () => {
    show('<input type="date" aria-label="Day"><input id="note" aria-label="Note">');
    for (const [words, date] of [
      ['5 May 2031', '2031-05-05'],
      ['February 3rd, 2032', '2032-02-03'],
      [' 21 dec. 2030', '2030-12-21'],
    ]) {
      await fill({ Day: words, Note: words.trim() });
      expect([$('input').value, $('#note').value]).to.deep.equal([date, words.trim()]);
    }
    for (const Day of ['31 February 2031', '5 Mars Street 2031', 'May 2031'])
      expect(await failure(fill({ Day }))).to.include('needs a date');
  });

  it('fills a native select that a styled one has replaced', async () => {
    show(`<div style="position:relative"><select aria-label="Size" style="position:absolute;width:1px;height:1px;padding:0;border:0"><option>S<option>M</select>
      <div style="position:relative;height:80px">S</div></div>`);
    expect(await fill({ Size: 'M' })).to.include('= "M"');
  });

  it('takes commas and times as plain text in a field that makes nothing more of them', async () => {
    show(
      '<p style="border:1px solid"><input aria-label="Keywords" style="border:0"></p><input id="when" aria-label="When">',
    );
    await fill({ Keywords: 'mug, blue', When: '2030-12-31T9:05' });
    expect([$('input').value, $('#when').value]).to.deep.equal(['mug, blue', '2030-12-31T9:05']);
  });

  it('accepts what a mask makes of a value', async () => {
    show(`<input aria-label="Phone" oninput="value = value.replace(/(\\d{3})(\\d+)/, '($1) $2')">`);
    expect(await fill({ Phone: '5550100' })).to.include('= "(555) 0100"');
  });

  it('fails when a mask changes an amount, and not when it only formats it', async () => {
    show(`<input aria-label="Whole" oninput="value = '$' + value.replace(/\\D/g, '')">
      <input aria-label="Euros" oninput="value = Number(value).toLocaleString('de', { style: 'currency', currency: 'EUR' })">`);
    for (const Whole of ['1.50', '-5']) expect(await failure(fill({ Whole }))).to.include('did not keep');
    expect(await fill({ Whole: '150', Euros: '1234.5' })).to.include('1.234,50');
  });

  it('does not choose an option in a confirm region from a select outside it', async () => {
    show(`<div role="combobox" aria-label="Plan" aria-controls="plans" tabindex="0">Free</div>
      <div id="plans" data-agent-confirm><p role="option" onclick="document.querySelector('[role=combobox]').textContent = 'Pro'">Pro</p></div>`);
    expect(await failure(fill({ Plan: 'Pro' }))).to.include('page_click');
    expect($('[role=combobox]').textContent).to.equal('Free');
  });

  it('does not confirm a date whose day and month could be either way round', async () => {
    show('<input aria-label="Day">');
    $('input').oninput = ({ target }) => (target.value = target.value.split('-').reverse().join('/'));
    expect(await fill({ Day: '2031-04-09' }))
      .to.include('Not confirmed')
      .and.include('which is the month');
    expect(await fill({ Day: '2031-04-19' })).to.match(/^Filled/);
  });

  it('makes tags in a tag input that has none yet', async () => {
    show(
      '<div style="display:flex;flex-wrap:wrap;border:1px solid"><input aria-label="Colours" style="border:0"></div>',
    );
    const input = $('input');
    input.onkeydown = ({ key }) => {
      if (key !== 'Enter') return;
      input.insertAdjacentHTML('beforebegin', `<mark>${input.value}</mark>`);
      input.value = '';
    };
    expect(await fill({ Colours: 'red' })).to.match(/^Filled/);
    expect([$('mark')?.textContent, input.value]).to.deep.equal(['red', '']);
  }).timeout(10_000);

  it('fills a field that an earlier one enables', async () => {
    show(
      '<select aria-label="Country"><option><option>Norway</select><select aria-label="City" id="city" disabled></select>',
    );
    $('select').onchange = () =>
      setTimeout(() => Object.assign($('#city'), { disabled: false, innerHTML: '<option><option>Oslo' }));
    await fill({ Country: 'Norway', City: 'Oslo' });
    expect($('#city').value).to.equal('Oslo');
  });
});

describe('undoing a fill', () => {
  it('puts every field back', async () => {
    show(FORM);
    const before = sent();
    await fill(VALUES, 'all');
    await undo('all');
    expect(sent()).to.equal(before);
  });

  it('puts back what a partly failed fill changed, and is not offered if nothing changed', async () => {
    show(FORM);
    const before = sent();
    await failure(fill({ Name: 'Ana', Country: 'Mars' }, 'partly'));
    await failure(fill({ Country: 'Mars' }, 'wholly'));
    expect(['partly', 'wholly'].filter((id) => savedForUndo.has(id))).to.deep.equal(['partly']);
    await undo('partly');
    expect(sent()).to.equal(before);
  });

  it('puts back a password and the formatting of rich text', async () => {
    show(
      '<input type="password" aria-label="Word" value="earlier-1"><div contenteditable aria-label="Body">Was <b>bold</b></div>',
    );
    await fill({ Word: 'later-22', Body: 'Plain' }, 'rich');
    await undo('rich');
    expect([$('input').value, $('[contenteditable]').innerHTML]).to.deep.equal(['earlier-1', 'Was <b>bold</b>']);
  });

  it('changes nothing once a field has changed or gone', async () => {
    const page = show(FORM);
    await fill({ Name: 'Ana', Notes: 'Mine' }, 'edited');
    $('textarea').value = 'Theirs';
    expect(await failure(undo('edited'))).to.include(`'Notes' has changed since`);
    expect($('input').value).to.equal('Ana');
    page.remove();
    expect(await failure(undo('edited'))).to.include('no longer on the page');
    expect(await failure(undo('from an earlier page'))).to.include('only until the page is left or reloaded');
  });
});
