import { expect } from 'chai';
import { html } from 'lit';
import { call, fixture, openChat, tool, until } from '../harness.ts';

describe('a site’s own CSS', () => {
  it('reaches the parts of nested elements and of a tool’s card, and its content fills every slot', async () => {
    const parts = ['header', 'transcript', 'user-message', 'actions', 'approval', 'stop', 'own'];
    fixture('style', parts.map((part) => `agent-chat::part(${part}) { outline-offset: 7px }`).join(''));
    const buy = tool('buy', { render: () => html`<b part="own">Boots</b>` });
    const chat = await openChat([call('buy')], { tools: [buy], ask: 'buy' });
    chat.element.innerHTML = ['heading', 'notice', 'greeting', 'footer']
      .map((slot) => `<p slot=${slot}>A</p>`)
      .join('');
    await until(() => [...chat.element.children].every((child) => child.checkVisibility()));
    await chat.send('Buy');
    await until(() => parts.every((part) => chat.part(part)));
    expect(parts.filter((part) => getComputedStyle(chat.part(part)).outlineOffset !== '7px')).to.eql([]);
  });
});
