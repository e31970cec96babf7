import { expect } from 'chai';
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
