import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { html } from 'lit';
import { call, never, openChat, tool, until } from '../harness.ts';

describe('a tool card', () => {
  it('shows progress, then duration, with the detail folded away', async () => {
    let finish;
    const search = tool('search_products', { execute: () => new Promise((resolve) => (finish = resolve)) });
    const chat = await openChat([call(search.name, { maxPrice: 50 }), 'Found'], { tools: [search], allow: '*' });
    await chat.send('Boots');
    await chat.sees('Working…', 'call');
    await until(() => finish);
    await chat.finish(() => finish({ name: '<i>Boot</i>' }));
    expect(chat.part('call').innerText.trim()).to.match(/^Search products\s+Done\s+[\d.]+s$/);
    chat.part('call').querySelector('summary').click();
    await chat.sees('<i>Boot</i>', 'call');
    expect(chat.part('call').innerText).to.match(/Max price\s+50/);
  });

  it('puts a failure in plain words', async () => {
    const broken = tool('check', { title: 'Check stock', execute: () => Promise.reject(new Error('ECONNRESET')) });
    const chat = await openChat([call('check'), 'Sorry'], { tools: [broken], allow: '*' });
    await chat.ask('Stock?');
    await chat.sees('This did not work.', 'call');
    expect(chat.part('call').innerText).to.include('Check stock').and.not.include('ECONNRESET');
  });

  it('undoes', async () => {
    let size = 'M';
    const resize = tool('resize', {
      execute: (_, { saveForUndo }) => (saveForUndo(size), (size = 'L')),
      undo: (_, { memo }) => (size = memo),
    });
    const chat = await openChat([call('resize'), 'Done'], { tools: [resize], allow: '*' });
    await chat.ask('Larger');
    await chat.press('Undo');
    await chat.sees('Undone', 'call');
    expect(size).to.equal('M');
  });

  it('lets a tool render its own body, in DOM or Lit, and keeps it when the page changes a property', async () => {
    const tools = [
      tool('plain', { render: ({ result }) => Object.assign(document.createElement('output'), { value: result }) }),
      tool('lit', { render: ({ result }) => html`<var>${result}</var>` }),
    ];
    const chat = await openChat([{ calls: [{ name: 'plain' }, { name: 'lit' }] }, 'Done'], { tools, allow: '*' });
    await chat.ask('Go');
    const bodies = chat.all('output, var');
    expect(bodies.map((body) => body.textContent)).to.eql(['ok', 'ok']);
    chat.element.heading = 'Changed';
    await chat.sees('Changed');
    expect(chat.all('output, var')).to.have.ordered.members(bodies);
  });

  it('offers a refused Undo again', async () => {
    let locked = true;
    const undo = () => {
      if (locked) throw new Error('The cart is locked.');
    };
    const add = tool('add', { execute: (_, { saveForUndo }) => saveForUndo(1), undo });
    const chat = await openChat([call('add'), 'Added'], { tools: [add], allow: '*' });
    await chat.ask('Add');
    await chat.press('Undo');
    await chat.sees('The cart is locked.', 'call');
    locked = false;
    await chat.press('Undo');
    await chat.sees('Undone', 'call');
    expect(chat.button('Undo')).to.not.exist;
  });

  it('keeps a write from another version of the chat in view with its Undo, and asks before it runs again', async () => {
    let mugs = 0;
    const add = tool('add', {
      execute: (_, { saveForUndo }) => (saveForUndo(2), (mugs += 2)),
      undo: () => (mugs -= 2),
    });
    const chat = await openChat([call('add'), 'Added', call('add'), 'Left as it was'], { tools: [add], allow: '*' });
    await chat.ask('Two mgus');
    await chat.press('Edit');
    await chat.fill('Edit', 'Two mugs');
    await sendKeys({ press: 'Enter' });
    await chat.sees('already ran in another version', 'approval');
    await chat.deny();
    await chat.sees('From another version of this chat');
    await chat.press('Undo');
    await chat.sees('Undone');
    await chat.press('Previous version');
    await chat.sees('Two mgus');
    await chat.sees('Undone');
    expect([mugs, chat.button('Undo')]).to.eql([0, undefined]);
  });

  for (const [kind, execute] of Object.entries({
    'that ignores it': () => never,
    'that it aborts': (_, { signal }) => new Promise((_, reject) => (signal.onabort = () => reject(signal.reason))),
  })) {
    it(`warns after Stop during a write ${kind}`, async () => {
      let started;
      const pay = tool('pay', { timeoutMs: 1500, execute: (...args) => ((started = true), execute(...args)) });
      const chat = await openChat([call('pay')], { tools: [pay], allow: '*' });
      await chat.send('Pay');
      await until(() => started);
      await chat.press('Stop');
      await chat.sees('may have gone through', 'call');
    });
  }
});
