import { expect } from 'chai';
import { html } from 'lit';
import { call, openChat, tool, until } from '../harness.ts';

describe('a tool card', () => {
  it('shows progress, then duration, with the detail folded away', async () => {
    let finish;
    const search = tool('search_products', { execute: () => new Promise((resolve) => (finish = resolve)) });
    const chat = await openChat([call(search.name, { maxPrice: 50 }), 'Found'], { tools: [search], allow: '*' });
    await chat.send('Boots');
    await chat.sees('Working…', 'call');
    await until(() => finish);
    await chat.finish(() => finish({ name: '<i>Boot</i>' }));
    expect(chat.part('call').innerText).to.match(/^Search products\s+Done\s+[\d.]+s$/);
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
});
