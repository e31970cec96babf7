import { expect } from 'chai';
import { $, call, failure, show, tools } from '../../harness.ts';

const edit = (find, replace?, callId?) => call('page_edit', { ref: 'Body', find, replace }, callId);

describe('page_edit', () => {
  it('changes words and keeps the formatting, and can be undone', async () => {
    const html = 'Meet on <b>Monday</b> at <a href="/map">work</a>.';
    show(`<div contenteditable aria-label="Body">${html}</div>`);
    await edit('on Monday at', 'on Friday at');
    await edit('work', 'home', 'link');
    expect($('[contenteditable]').innerHTML).to.equal('Meet on <b>Friday</b> at <a href="/map">home</a>.');
    await tools.page_edit.undo({}, { callId: 'link' });
    expect($('a').textContent).to.equal('work');
  });

  it('keeps the lines of a text area, selects, and never guesses which words', async () => {
    show('<textarea aria-label="Body">1 High St\n  Leeds St</textarea>');
    expect(await failure(edit('St', 'Rd'))).to.include('2 times');
    expect(await failure(edit('Low', 'Rd'))).to.include('not in');
    await edit('High', 'Low');
    await edit('Leeds');
    const { value, selectionStart, selectionEnd } = $('textarea');
    expect([value, value.slice(selectionStart, selectionEnd)]).to.deep.equal(['1 Low St\n  Leeds St', 'Leeds']);
  });

  it('gives the same answer for a right and a wrong guess at a secret', async () => {
    show(
      '<textarea aria-label="Body">Card 4242 4242 4242 4242</textarea><input type="password" aria-label="Word" value="abcdef">',
    );
    expect(await failure(edit('4242 42', 'x'))).to.equal(await failure(edit('4242 43', 'x')));
    const guess = (find) => failure(call('page_edit', { ref: 'Word', find }));
    expect(await guess('abc')).to.equal(await guess('xyz'));
  });
});
