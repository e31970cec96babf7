import { expect } from 'chai';
import { describeAddress } from '../../../../src/tools/page/privacy/describe-address.ts';
import { $, call, click, failure, fill, onCleanup, outline, press, read, ref, show, tools } from '../harness.ts';

describe('secrets', () => {
  const fields = {
    'a password': '<input type="password">',
    'a card number': '<input autocomplete="billing cc-number">',
    'a security code': '<input name="cardCVV">',
    'a one-time code': '<input autocomplete="one-time-code">',
    'a field known only by its label': '<label>Verification code <input></label>',
    'a field beside its label': '<label>Card number</label><input>',
    'a Korean field': '<input placeholder="인증번호">',
    'one box of a split code': '<input maxlength="1">',
    'one box of a split card number': '<fieldset><legend>Card number</legend><input maxlength="4"></fieldset>',
    'a code that was sent': '<label>Enter the code we sent you <input></label>',
    'a field called just "code"': '<input name="code" inputmode="numeric">',
    'a hidden input': '<input type="hidden">',
    'a private field': '<span data-agent-private><input></span>',
  };
  for (const [kind, html] of Object.entries(fields)) {
    it(`keeps ${kind} out of snapshots, names, searches and change reports`, async () => {
      const page = show(
        `<label id="around">Around <span>${html}</span></label><button aria-labelledby="around secret"></button><button id="go">Go</button>`,
      );
      const input = Object.assign(page.querySelector('input'), { id: 'secret' });
      $('#go').onclick = () => input.setAttribute('value', '7319');
      const said = [
        await click('Go'),
        await read(),
        await read('viewport'),
        await call('page_find', { query: 'around' }),
      ];
      expect(input.value).to.equal('7319');
      expect(said.join()).not.to.include('7319');
      expect(await call('page_find', { query: '7319' })).to.match(/^No match/);
    });
  }

  it('keeps a password hidden after "Show password", and where the page repeats it', async () => {
    show('<input aria-label="Word" type="password" value="tr0ub4dor"><button>Show</button><p></p>');
    $('button').onclick = () => {
      $('input').type = 'text';
      $('p').textContent = document.title = `You typed ${$('input').value}`;
    };
    expect(await click('Show')).to.include('You typed (hidden)');
    expect((await read()) + tools.page_read.context())
      .to.include('= (hidden)')
      .and.not.include('tr0ub4dor');
  });

  it('hides a secret that is repeated before its field, in a shadow root that is new', async () => {
    show('<p>Code 481516</p><div><template shadowrootmode="open"><input name="otp" value="481516"></template></div>');
    expect(await outline()).to.deep.equal(['Code (hidden)', 'textbox otp = (hidden)']);
  });

  it('hides a secret in a text area or an editor, and where the page repeats it', async () => {
    show(`<textarea aria-label="API key">first-value</textarea><p>first-value</p>
      <div contenteditable aria-label="Password">second-value</div>`);
    expect(await read()).not.to.match(/(first|second)-value/);
  });

  it('leaves a postal code and a long field in a group of secrets readable', async () => {
    show(`<input aria-label="Postal code" inputmode="numeric" value="0150">
      <fieldset><legend>Credit card</legend><input aria-label="Holder" value="Ana"></fieldset>`);
    expect(await read())
      .to.include('"0150"')
      .and.include('"Ana"');
  });

  it('hides a title that is marked private', async () => {
    const title = document.head.insertBefore(document.createElement('title'), document.head.firstChild);
    onCleanup(() => title.remove());
    title.textContent = 'SALARY';
    title.dataset.agentPrivate = '';
    expect((await read()) + tools.page_read.context()).not.to.include('SALARY');
  });

  it('hides card numbers anywhere, and leaves other long numbers', async () => {
    show('<p>Card 4242 4242 4242 4242, order 4242424242424241</p><input aria-label="Note" value="378282246310005">');
    expect(await outline()).to.deep.equal(['Card (hidden), order 4242424242424241', 'textbox Note = "(hidden)"']);
  });

  it('does not repeat a secret that it fills, in the summary, the result or an error', async () => {
    show('<input aria-label="PIN" pattern="\\d{6}">');
    const { summary } = await tools.page_fill.intent({ fields: [{ ref: await ref('PIN'), value: '8264' }] });
    expect(summary + (await fill({ PIN: '8264' })))
      .to.include('Not valid')
      .and.not.include('8264');
  });

  it('never reads a private region: not by label, content, slot, option, selection or as a blocker', async () => {
    const page =
      show(`<p>Public <span data-agent-private id="p">SALARY <b id="b">SALARY</b><button>SALARY</button></span></p>
      <input aria-labelledby="p b"><label for="f" data-agent-private>SALARY</label><input id="f">
      <button>Open <span data-agent-private>SALARY</span></button><select><option>A<option data-agent-private>SALARY</select>
      <div><template shadowrootmode="open"><p data-agent-private><slot></slot></p></template>SALARY</div>
      <div data-agent-private style="position:fixed;inset:0">SALARY</div>`);
    getSelection().selectAllChildren(page);
    const said = [await read(), tools.page_read.context(), await failure(click('Open'))].join();
    expect(said)
      .to.include('Selected by the visitor: Public')
      .and.include('covered by an overlay')
      .and.not.include('SALARY');
  });

  it('never operates a private region: not by an older ref, the focus, Tab or Enter', async () => {
    show('<form><input aria-label="Name"><span><button>Send</button></span></form><button id="next">Next</button>');
    const send = await ref('Send');
    $('span').dataset.agentPrivate = '';
    expect(await failure(call('page_click', { ref: send }))).to.include('not on the page');
    expect(await failure(press('Enter', 'Name'))).to.include('private');
    await press('Tab', 'Name');
    expect(document.activeElement.id).to.equal('next');
    $('span button').focus();
    expect(await failure(press('Enter'))).to.include('private');
  });

  it('never operates a private control through its label', async () => {
    show('<label for="p"><span role="button">Agree</span></label><input id="p" type="checkbox" data-agent-private>');
    expect(await failure(click('Agree'))).to.include('private');
    expect($('input').checked).to.equal(false);
  });

  const addresses = {
    '/search?q=blue+mug&page=2#results': '/search?q=blue+mug&page=2#results',
    '/p?slug=winter-sale-2030-mugs': '/p?slug=winter-sale-2030-mugs',
    '/cb?code=abc&lang=en#access_token=xyz&type=bearer': '/cb?code=(hidden)&lang=en#access_token=(hidden)&type=bearer',
    '/a?x=9f8e7d6c5b4a39281706f5e4#9f8e7d6c5b4a39281706f5e4': '/a?x=(hidden)#(hidden)',
    '/in?next=%2Fa%3Ftoken%3Dabc': '/in?next=(hidden)',
    '/#/orders/12?apiKey=abc': '/#/orders/12?apiKey=(hidden)',
    '/reset-password/9f8e7d6c5b4a39281706': '/reset-password/(hidden)',
    '/a?n=4242+4242+4242+4242&m=4242%204242%204242%204242': '/a?n=(hidden)&m=(hidden)',
    '/cart;jsessionid=AB12': '/cart;jsessionid=(hidden)',
    'https://ana:pw@other.test/': 'https://other.test/',
  };
  it('leaves tokens out of addresses', () => {
    const described = Object.keys(addresses).map((address) => describeAddress(new URL(address, location.href)));
    expect(described).to.deep.equal(Object.values(addresses));
  });
});

describe('the widget', () => {
  const widget = `<agent-chat><template shadowrootmode="open"><div style="position:fixed;inset:0;background:#fff">
    <button>Approve</button><textarea></textarea></div></template></agent-chat>
    <agent-chat-inspector><button>Export</button></agent-chat-inspector>`;

  it('is not seen, and does not block what it covers', async () => {
    show(`<label><input type="checkbox"> Gift</label>${widget}`);
    expect(await outline()).to.deep.equal(['checkbox Gift unchecked = false']);
    await click('Gift');
    expect($('input').checked).to.equal(true);
  });

  it('gets no key, even when it has the focus', async () => {
    show(widget);
    const approve = $('agent-chat').shadowRoot.querySelector('button');
    const events = [];
    for (const type of ['click', 'keydown']) approve.addEventListener(type, () => events.push(type));
    approve.focus();
    await press('Enter');
    expect(events).to.deep.equal([]);
  });

  it('gets the focus back when the visitor is in the middle of a message', async () => {
    show(`<input aria-label="Name">${widget}`);
    const box = Object.assign($('agent-chat').shadowRoot.querySelector('textarea'), { value: 'And also' });
    box.focus();
    await fill({ Name: 'Ana' });
    expect(box.matches(':focus')).to.equal(true);
  });
});
