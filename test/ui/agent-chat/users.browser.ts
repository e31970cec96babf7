import { expect } from 'chai';
import { randomId } from '../../../src/common/random-id.ts';
import { call, never, openChat, tool, until } from '../harness.ts';

/** Replaces the element as Turbo or htmx would: with its markup, and nothing that a script had set. */
function recreate({ element }, turns, properties) {
  const { id, user, allow } = element;
  element.remove();
  return openChat(turns, { id, user, allow, ...properties });
}

describe('a re-created element', () => {
  it('keeps the policy that went with the tools it inherits', async () => {
    const pay = tool('pay');
    const first = await openChat([], { tools: [pay], allow: '*', policy: { [location.origin]: { pay: 'ask' } } });
    const chat = await recreate(first, [call('pay')]);
    await chat.send('Pay');
    await chat.shown('approval');
    expect(pay.calls).to.eql([]);
  });

  it('inherits nothing from another user', async () => {
    const balance = tool('balance');
    const first = await openChat([], { tools: [balance], allow: 'balance' });
    const chat = await recreate(first, [call('balance'), 'No'], { user: 'another' });
    await chat.ask('Balance?');
    expect(balance.calls).to.eql([]);
  });
});

describe('a change of user', () => {
  it('closes a question that was put to the last one', async () => {
    const chat = await openChat(['Hi']);
    await chat.ask('Hello');
    chat.part('threads-button').click();
    await chat.press('Delete');
    await chat.shown('dialog');
    chat.element.user = 'another';
    await until(() => !chat.part('dialog'));
  });

  it('drops the draft and its attachments, which a new chat keeps', async () => {
    const chat = await openChat([{ hold: never }]);
    chat.give([new File(['x'], 'note.txt', { type: 'text/plain' })]);
    await until(() => chat.attached.length);
    chat.type('private');
    await chat.element.threads.create();
    await chat.status('idle');
    expect([chat.input.value, chat.attached.length]).to.eql(['private', 1]);
    chat.element.user = 'another';
    await until(() => !chat.input.value && !chat.attached.length);
  });
});

describe('signing in and out', () => {
  it('keeps the draft of a visitor who signs in, and leaves it for nobody else', async () => {
    const chat = await openChat([], { history: 'indexeddb', user: undefined });
    chat.type('half a thought');
    chat.element.user = randomId();
    await chat.element.updateComplete;
    await chat.status('idle');
    expect(chat.input.value).to.equal('half a thought');
    await chat.element.signOut();
    chat.element.user = undefined;
    await chat.element.updateComplete;
    await chat.status('idle');
    expect(chat.input.value).to.equal('');
    expect(JSON.stringify([localStorage, sessionStorage])).to.not.include('half a thought');
  });

  for (const [change, act] of Object.entries({
    'a change of user': (element) => (element.user = 'another'),
    'a sign-out': (element) => element.signOut(),
  })) {
    it(`drops a banner and unsent files on ${change}`, async () => {
      const chat = await openChat();
      chat.give([new File([], 'diagnosis.txt'), new File(['x'], 'letter.txt')]);
      await chat.sees('diagnosis.txt');
      await chat.sees('letter.txt');
      await act(chat.element);
      await until(() => !/diagnosis|letter/.test(chat.part('panel').textContent));
    });
  }

  for (const open of [true, false]) {
    for (const [order, act] of Object.entries({
      'after clearing the user': (element) => ((element.user = undefined), element.signOut()),
      'a while after clearing the user': async (element) => {
        element.removeAttribute('user');
        element.user = undefined;
        await element.updateComplete;
        await element.signOut();
      },
      'before clearing the user': (element) => Promise.all([element.signOut(), (element.user = undefined)]),
    })) {
      it(`erases the named user ${order}, with the agent ${open ? 'loaded' : 'not yet loaded'}`, async () => {
        const first = await openChat(['Hello'], { history: 'indexeddb' });
        const { user } = first.element;
        await first.ask('Hi');
        await act((await openChat([], { history: 'indexeddb', user, open })).element);
        await first.shown('greeting');
        expect(Object.keys({ ...localStorage, ...sessionStorage }).join()).to.not.include(user);
        expect(await first.element.threads.list()).to.eql([]);
      });
    }
  }
});
