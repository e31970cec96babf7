import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { call, openChat, tool, until } from '../harness.ts';

describe('the composer', () => {
  it('sends on Enter, shows the reply as Markdown and empties', async () => {
    const chat = await openChat(['Hello **there**']);
    await chat.ask('  Hi <b>you</b> ');
    expect(chat.messages).to.eql(['Hi <b>you</b>', 'Hello there']);
    expect(chat.part('assistant-message').querySelector('strong')).to.exist;
    expect(chat.input.value).to.equal('');
    expect(chat.focused).to.equal(chat.input);
  });

  it('grows with Shift+Enter, and sends nothing blank or in the middle of a composition', async () => {
    const chat = await openChat(['ok']);
    await chat.send(' ');
    const { offsetHeight } = chat.input;
    chat.type('한');
    chat.input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', isComposing: true }));
    chat.input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', keyCode: 229 }));
    await sendKeys({ down: 'Shift' });
    await sendKeys({ press: 'Enter' });
    await sendKeys({ up: 'Shift' });
    await sendKeys({ type: 'b' });
    expect(chat.input.offsetHeight).to.be.above(offsetHeight);
    await chat.finish(() => chat.press('Send'));
    expect(chat.messages).to.eql(['한\nb', 'ok']);
  });

  it('offers suggestions in an empty thread only', async () => {
    const chat = await openChat(['Sure'], { greeting: 'Welcome' });
    chat.element.setAttribute('suggestions', ' Track my order | | Returns ');
    await chat.sees('Welcome');
    await chat.finish(() => chat.press('Returns'));
    expect(chat.messages).to.eql(['Returns', 'Sure']);
    expect(chat.part('greeting')).to.not.exist;
  });

  it('queues a message typed during a run for the next step', async () => {
    let release;
    const hold = new Promise((resolve) => (release = resolve));
    const chat = await openChat([{ ...call('look'), hold }, 'Both done'], { tools: [tool('look')], allow: 'look' });
    await chat.send('First');
    await chat.shown('call');
    await chat.send('Second');
    await chat.sees('Queued');
    await chat.finish(release);
    expect(chat.messages).to.eql(['First', 'Second', 'Both done']);
  });

  it('keeps each user’s draft from the next', async () => {
    const chat = await openChat([], { history: 'indexeddb' });
    const { user } = chat.element;
    chat.type('my address');
    chat.element.user = 'someone else';
    await until(() => chat.input.value === '');
    chat.element.user = user;
    await until(() => chat.input.value === 'my address');
    await chat.element.signOut();
    await until(() => chat.input.value === '');
  });
});
