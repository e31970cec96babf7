import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { createElement, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { scriptedModel } from '../../../src/testing.ts';
import { call, Chat, fixture, manualModel, never, openChat, tool, until } from '../harness.ts';

function listen(names, target = document) {
  const events = [];
  const stop = new AbortController();
  for (const name of names) target.addEventListener(`agent-${name}`, (event) => events.push(event), stop);
  return { events, stop: () => stop.abort() };
}

describe('the element', () => {
  it('sends with the panel closed, and its events bubble out of a shadow root', async () => {
    const root = fixture().attachShadow({ mode: 'open' });
    const chat = await openChat([call('look'), 'Seen'], { open: false, tools: [tool('look')], allow: 'look' }, root);
    const { events, stop } = listen(['run-start', 'tool-call', 'tool-result', 'run-end']);
    expect(await chat.element.send('Look')).to.include({ status: 'done', text: 'Seen' });
    stop();
    expect(events.map(({ type }) => type.slice(6))).to.eql(['run-start', 'tool-call', 'tool-result', 'run-end']);
    expect(chat.part('panel')).to.not.exist;
  });

  it('lets a listener cancel a call, even while the element is off the page', async () => {
    const buy = tool('buy');
    const chat = await openChat([call('buy'), 'No', call('buy', { again: true }), 'No'], { tools: [buy], allow: '*' });
    const stop = new AbortController();
    document.addEventListener('agent-tool-call', (event) => event.preventDefault(), stop);
    await chat.element.send('Buy');
    chat.element.remove();
    await chat.element.send('Buy');
    stop.abort();
    chat.model.verify();
    expect(buy.calls).to.eql([]);
  });

  it('throws at once for a bad or duplicate definition, and keeps what it had', async () => {
    const { element, model } = await openChat(['a', 'b'], { tools: [tool('one')], allow: '*' });
    const remove = element.addTool(tool('two'));
    expect(() => element.addTool(tool('one'))).to.throw('Tool "one"');
    expect(() => (element.tools = [tool('two')])).to.throw('Tool "two"');
    expect(() => (element.tools = [tool('bad name')])).to.throw('Tool "bad name"');
    expect(() => element.addState({ name: 'cart' })).to.throw('State "cart"');
    element.allow = 'one two';
    await element.send('Hi');
    remove();
    await element.send('Hi');
    expect(model.requests.map(({ tools }) => tools.map((it) => it.function.name))).to.eql([['one', 'two'], ['one']]);
  });

  it('takes new attributes at any time without losing the conversation', async () => {
    const chat = await openChat(['One', 'Two']);
    await chat.ask('First');
    for (const [name, value] of Object.entries({ instructions: 'Be brief', layout: ' Inline', theme: 'DARK' })) {
      chat.element.setAttribute(name, value);
    }
    await chat.ask('Second');
    expect(chat.messages).to.eql(['First', 'One', 'Second', 'Two']);
    expect(chat.model.requests[1].messages[0].content).to.include('Be brief');
    expect(getComputedStyle(chat.part('panel'))).to.include({ position: 'static', colorScheme: 'dark' });
    expect(chat.part('panel').offsetHeight).to.equal(680);
    chat.element.removeAttribute('layout');
    await until(() => chat.part('launcher'));
  });

  it('signs out the user who was set when it was asked, though the agent had not loaded', async () => {
    const first = await openChat(['Hello'], { history: 'indexeddb' });
    const { user } = first.element;
    await first.ask('Hi');
    const { element } = await openChat([], { history: 'indexeddb', user, open: false });
    const signedOut = element.signOut();
    element.user = 'someone else';
    await signedOut;
    expect(await first.element.threads.list()).to.eql([]);
  });

  it('changes user even while another attribute is bad', async () => {
    const chat = await openChat(['Private']);
    await chat.ask('Hi');
    chat.element.maxSteps = -1;
    chat.element.user = 'someone else';
    const fault = await chat.element.updateComplete.catch((error) => error);
    expect(fault.message).to.include('maxSteps');
    await chat.shown('greeting');
  });

  it('names a bad option, and sends the waiting message once that is corrected', async () => {
    const chat = await openChat(['Hello'], { open: false, maxSteps: 0 });
    await chat.press('Chat');
    await chat.sees('maxSteps must be');
    await chat.send('Hi');
    chat.element.setAttribute('max-steps', '5');
    await chat.sees('Hello', 'transcript');
    expect(chat.part('panel').innerText).to.not.include('maxSteps');
  });

  it('opens to the input, closes on Escape back to the launcher, and says so', async () => {
    const chat = await openChat([], { open: false });
    const { events } = listen(['toggle'], chat.element);
    await chat.press('Chat');
    await until(() => chat.input && chat.focused === chat.input);
    await sendKeys({ press: 'Escape' });
    await until(() => chat.focused === chat.part('launcher'));
    expect(events.map(({ detail }) => detail.open)).to.eql([true, false]);
    expect(chat.element.hasAttribute('open')).to.equal(false);
  });

  it('does not take the focus when it comes open with the page', async () => {
    expect((await openChat()).focused).to.equal(null);
  });

  it('keeps two elements without ids apart', async () => {
    const [one, two] = [await openChat(['One'], { id: '' }), await openChat(['Two'], { id: '', layout: 'inline' })];
    await Promise.all([one.finish(() => one.element.send('A')), two.finish(() => two.element.send('B'))]);
    expect([one.messages, two.messages]).to.eql([
      ['A', 'One'],
      ['B', 'Two'],
    ]);
  });
});

describe('an element that is moved or made again', () => {
  it('goes on streaming', async () => {
    const chat = await openChat([], { model: manualModel() });
    await chat.send('Go');
    await chat.model.started();
    chat.model.write('Before');
    fixture().append(chat.element);
    chat.model.write(' after');
    await chat.finish(() => chat.model.finish());
    expect(chat.messages).to.eql(['Go', 'Before after']);
  });

  it('hands its approval, draft and tools to its successor', async () => {
    const buy = tool('buy');
    const old = await openChat([call('buy'), 'Bought'], { tools: [buy], ask: 'buy' });
    await old.send('Buy');
    await old.shown('approval');
    old.type('half a thought');
    const { id, user, history, model, ask, open } = old.element;
    const chat = new Chat(Object.assign(document.createElement('agent-chat'), { id, user, history, model, ask, open }));
    old.element.replaceWith(chat.element);
    await chat.approve();
    expect(chat.messages).to.eql(['Buy', 'Bought']);
    expect(chat.input.value).to.equal('half a thought');
    expect(buy.calls).to.have.length(1);
    model.verify();
  });

  it('leaves a run that it was driving after five seconds off the page, for the next element to resume', async () => {
    const old = await openChat([{ text: 'Hold on', hold: never }, 'Finished'], { history: 'indexeddb' });
    const { id, user, history, model } = old.element;
    const { respond } = model;
    const aborted = new Promise((resolve) => {
      model.respond = (request, options) => (
        options.signal.addEventListener('abort', resolve),
        respond(request, options)
      );
    });
    await old.send('Go');
    await old.sees('Hold on');
    old.element.remove();
    await aborted;
    await (await openChat([], { id, user, history, model })).sees('Finished');
  });

  it('survives React’s strict mode and a change of key', async () => {
    const model = scriptedModel([{ text: 'Streaming', hold: never }]);
    const container = fixture();
    const root = createRoot(container);
    const show = async (key) => {
      const props = { key, title: key, id: 'react', history: 'memory', layout: 'inline', model };
      root.render(createElement(StrictMode, null, createElement('agent-chat', props)));
      const chat = new Chat(await until(() => container.querySelector(`[title=${key}]`)));
      await chat.shown('input');
      return chat;
    };
    await (await show('first')).send('Go');
    await until(() => model.requests.length);
    const chat = await show('second');
    await chat.sees('Streaming');
    await chat.stop();
    expect(model.requests).to.have.length(1);
    root.unmount();
  });
});
