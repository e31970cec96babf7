import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { call, frame, openChat, tool, until } from '../harness.ts';

const inputSchema = {
  type: 'object',
  properties: {
    sku: { type: 'string', title: 'Product', pattern: '^[a-z]' },
    quantity: { type: 'integer', minimum: 1 },
    size: { enum: ['S', 'M'] },
    gift: { type: 'boolean' },
    note: { type: 'string' },
    tags: { type: 'array', items: { type: 'string' } },
    address: { type: 'object', properties: { city: { type: 'string' } } },
    extra: {},
  },
  required: ['sku'],
};

async function askToBuy(args = { sku: 'boot' }, overrides = {}, later = ['Done']) {
  const buy = tool('buy', { inputSchema, ...overrides });
  const chat = await openChat([call('buy', args), ...later], { tools: [buy], ask: 'buy' });
  await chat.send('Buy it');
  await chat.shown('approval');
  return { chat, calls: buy.calls };
}

describe('an approval', () => {
  it('shows every argument, is announced, leaves the focus alone, and runs the call once approved', async () => {
    const args = { sku: 'boot', gift: false, tags: ['a', 'b'], address: { city: 'Oslo' }, unlisted: 7 };
    const { chat, calls } = await askToBuy(args);
    expect(chat.part('approval').innerText).to.match(
      /Product\s+boot\s+Gift\s+No\s+Tags\s+a\s+b\s+Address\s+City\s+Oslo\s+Unlisted\s+7/,
    );
    await until(() => chat.announcement === 'Approval needed: Buy');
    expect(chat.focused).to.equal(chat.input);
    expect(calls).to.eql([]);
    await chat.approve();
    expect(calls).to.eql([args]);
    expect(chat.focused).to.equal(chat.input);
  });

  it('reveals hidden characters in values, keys and the summary', async () => {
    const intent = () => ({ summary: 'Pay\u202Eevil' });
    const { chat } = await askToBuy({ sku: 'a\u200B\u{E0041}b\u3164', 'k\u2060': 'x\u00A0y\n한글' }, { intent });
    const codes = chat.all('mark').map((mark) => mark.textContent);
    expect(codes).to.eql(['U+202E', 'U+200B U+E0041', 'U+3164', 'U+2060', 'U+00A0']);
    await chat.sees('hidden characters');
  });

  it('shows a large argument whole, from the top of the card', async () => {
    const { chat } = await askToBuy({ sku: 'boot', extra: [...Array(3000).keys(), 'the\u200Bend'] });
    expect(chat.part('approval').textContent).to.include('theU+200Bend');
    const top = (part) => chat.part(part).getBoundingClientRect().top;
    await until(() => Math.abs(top('approval') - top('transcript')) < 2);
  });

  for (const away of ['Chats', 'Close']) {
    it(`shows a tall card from its top when it came while the visitor had pressed ${away}`, async () => {
      const properties = { ask: 'buy', tools: [tool('buy')] };
      const chat = await openChat([call('buy', { extra: [...Array(3000).keys()] })], properties);
      await chat.press(away);
      void chat.element.send('Buy it');
      await until(() => chat.element.shadowRoot.querySelector('[part=approval]') || chat.announcement);
      await frame();
      await chat.press(away === 'Close' ? 'Chat' : away);
      await chat.shown('approval');
      const top = (part) => chat.part(part).getBoundingClientRect().top;
      await until(() => Math.abs(top('approval') - top('transcript')) < 2);
    });
  }

  it('tells the model why it was denied', async () => {
    const { chat, calls } = await askToBuy();
    await chat.press('Add a reason');
    await sendKeys({ type: 'Too dear' });
    await chat.finish(() => sendKeys({ press: 'Enter' }));
    expect(calls).to.eql([]);
    expect(chat.model.requests[1].messages.at(-1).content).to.include('Too dear');
    await chat.sees('Not approved.', 'call');
  });

  it('edits through a form, and leaves what was not touched exactly as it was', async () => {
    const { chat, calls } = await askToBuy({ sku: 'a\r\nb', quantity: 1, note: 'x', tags: ['a', 'b'], address: {} });
    await chat.press('Edit');
    await chat.fill('Quantity', '3');
    await chat.fill('Size', 'M');
    await chat.fill('Gift', 'No');
    await chat.fill('Note', '');
    await chat.fill('Tags 1', 'typed');
    await chat.press('Remove Tags 1');
    expect(chat.field('Tags 1').value).to.equal('b');
    await chat.press('Add');
    await chat.fill('Tags 2', 'c');
    await chat.fill('City', 'Oslo');
    await chat.fill('Extra', '[1]');
    await chat.approve();
    expect(calls).to.eql([
      { sku: 'a\r\nb', quantity: 3, size: 'M', gift: false, tags: ['b', 'c'], address: { city: 'Oslo' }, extra: [1] },
    ]);
  });

  it('stays open and names the fault when an edit is not valid', async () => {
    const { chat, calls } = await askToBuy();
    await chat.press('Edit');
    await chat.fill('Extra', '{');
    await chat.press('Approve');
    expect(chat.field('Extra').validationMessage).to.equal('This is not valid JSON.');
    await chat.fill('Extra', '');
    await chat.fill('Product', '123');
    await chat.press('Approve');
    await chat.sees('sku', 'notice');
    await chat.press('Cancel');
    await chat.approve();
    expect(calls).to.eql([{ sku: 'boot' }]);
  });

  it('ignores the second click of a double click', async () => {
    const { chat, calls } = await askToBuy();
    chat.button('Approve').dispatchEvent(new MouseEvent('click', { detail: 2 }));
    await frame();
    await chat.deny();
    expect(calls).to.eql([]);
  });

  it('ignores a click that was meant for the card before', async () => {
    const { chat, calls } = await askToBuy(undefined, {}, [call('buy', { sku: 'hat' }), 'Done']);
    const stoppedClock = setTimeout;
    // The pause is held open, however slow the machine.
    window.setTimeout = (work, ms, ...rest) => stoppedClock(work, ms === 500 ? 60_000 : ms, ...rest);
    await chat.press('Approve');
    await chat.sees('hat', 'approval');
    window.setTimeout = stoppedClock;
    chat.button('Approve').focus();
    await sendKeys({ press: 'Enter' });
    await chat.deny();
    expect(calls).to.eql([{ sku: 'boot' }]);
  });

  it('still reveals hidden characters while they are edited, and Escape ends only the edit', async () => {
    const { chat } = await askToBuy({ sku: 'a\u200Bb' });
    await chat.press('Edit');
    await until(() => chat.field('Product'));
    expect(chat.part('approval').textContent).to.include('U+200B');
    await sendKeys({ press: 'Escape' });
    expect([chat.field('Product'), chat.element.open]).to.eql([undefined, true]);
    expect(chat.focused).to.equal(chat.button('Edit'));
  });

  it('lists the changes that a tool describes, in place of its arguments', async () => {
    const intent = () => ({ summary: 'Order', changes: [{ label: 'Item', from: 'Hat', to: 'Boot' }] });
    const { chat } = await askToBuy({ sku: 'boot', ref: 'e12' }, { intent, highlight: () => () => {} });
    expect(chat.part('approval').innerText)
      .to.match(/Item\s+Hat Boot/)
      .and.not.include('e12');
  });

  it('is pointed out from another thread', async () => {
    const { chat } = await askToBuy();
    await chat.element.threads.create();
    await until(() => chat.part('threads-button').ariaDescription === 'Waiting for you');
    chat.part('threads-button').click();
    await chat.sees('Waiting for you', 'threads');
  });

  it('remembers "always allow" until it is revoked', async () => {
    const again = (sku) => [call('buy', { sku }), 'Done'];
    const { chat, calls } = await askToBuy(undefined, {}, ['Done', ...again('hat'), ...again('cap')]);
    chat.field('Always allow').click();
    await chat.approve();
    await chat.ask('Another');
    await chat.press('Permissions');
    await chat.sees('Always allowed by you');
    await chat.press('Revoke');
    await chat.sees('Asks you first');
    await chat.press('Back');
    await chat.send('A third');
    await chat.shown('approval');
    expect(calls).to.have.length(2);
  });

  it('warns of a destructive call, and does not offer to remember it', async () => {
    const { chat } = await askToBuy(undefined, { destructive: true });
    await chat.sees('may not be reversible');
    expect(chat.field('Always allow')).to.not.exist;
  });

  it('marks the page while it shows, and the launcher while it does not', async () => {
    let marks = 0;
    const { chat } = await askToBuy(undefined, { highlight: () => (marks++, () => marks--) });
    expect(marks).to.equal(1);
    await chat.press('Close');
    await until(() => marks === 0);
    expect(chat.part('launcher').ariaDescription).to.equal('Approval needed');
    expect(getComputedStyle(chat.part('launcher'), '::after').content).to.equal('"!"');
    await chat.press('Chat');
    await until(() => marks === 1);
    await chat.approve();
    expect(marks).to.equal(0);
  });

  it('shows and keeps every digit of a long number while another field is edited', async () => {
    const id = '7203948571029384751';
    const buy = tool('buy', {
      inputSchema: { type: 'object', properties: { id: { type: 'string' }, note: { type: 'string' } } },
    });
    const chat = await openChat([call('buy', `{"id":${id}}`), 'Done'], { tools: [buy], ask: 'buy' });
    await chat.send('Buy it');
    await chat.sees(id, 'approval');
    await chat.press('Edit');
    await chat.fill('Note', 'Gift');
    await chat.approve();
    expect(buy.calls).to.eql([{ id, note: 'Gift' }]);
  });
});
