import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { call, manualModel, never, openChat, tool, until } from '../harness.ts';

describe('a run', () => {
  it('stops, keeps what had streamed, and continues', async () => {
    const chat = await openChat([{ text: 'Once upon', hold: never }, 'a time']);
    await chat.send('Story');
    await chat.sees('Once upon');
    expect((await chat.stop()).status).to.equal('stopped');
    await chat.sees('Stopped.');
    await chat.sees('Once upon');
    await chat.finish(() => chat.press('Continue'));
    expect(chat.messages).to.eql(['Story', 'a time']);
    expect(chat.button('Continue')).to.not.exist;
  });

  for (const [code, words] of [
    ['network', 'Check your internet'],
    ['incomplete', 'broke off'],
    ['stalled', 'stopped responding'],
    ['unauthorized', 'Sign in'],
    ['rate_limited', 'busy'],
    ['budget_exhausted', 'usage limit'],
    ['bad_request', 'could not answer'],
  ]) {
    it(`explains ${code}, aloud too, and retries`, async () => {
      const chat = await openChat([{ error: { code } }, 'Back again']);
      await chat.ask('Hi');
      await chat.sees(words, 'notice');
      await until(() => chat.announcement.includes(words));
      await chat.finish(() => chat.press('Retry'));
      expect(chat.messages).to.eql(['Hi', 'Back again']);
      expect(chat.focused).to.equal(chat.input);
    });
  }

  it('continues a reply that reached its length limit', async () => {
    const chat = await openChat([{ text: 'One, two,', cutOff: 'length' }, 'three']);
    await chat.ask('Count');
    await chat.finish(() => chat.press('Continue'));
    expect([chat.messages, chat.button('Continue')]).to.eql([['Count', 'One, two,', 'three'], undefined]);
  });

  it('names the time when the server asks for a long wait', async () => {
    const refusal = { status: 429, headers: { 'retry-after': '7200' } };
    const { fetch } = window;
    window.fetch = async () => Response.json({ error: { code: 'rate_limited' } }, refusal);
    const chat = await openChat([], { model: undefined, endpoint: '/api', endpointPolicy: 'off' });
    const { error } = await chat.ask('Hi').finally(() => (window.fetch = fetch));
    await chat.sees(new Date(Math.ceil(error.retryAt / 6e4) * 6e4).toLocaleTimeString('en', { timeStyle: 'short' }));
    expect(chat.part('notice').innerText).to.not.include('moment');
  });

  it('says that it is still waiting when a reply falls silent, until it goes on', async () => {
    const chat = await openChat([], { model: manualModel() });
    const realTimeout = setTimeout;
    window.setTimeout = (work, ms, ...rest) => realTimeout(work, ms === 8000 ? 300 : ms, ...rest);
    await chat.send('Hi');
    await chat.model.started();
    chat.model.write('Well');
    await chat.sees('Well');
    await chat.sees('Still waiting').finally(() => (window.setTimeout = realTimeout));
    chat.model.write(', yes');
    await chat.sees('yes');
    expect(chat.part('transcript').innerText).to.not.include('Still waiting');
  });

  it('ends visibly at the step cap', async () => {
    const chat = await openChat([call('look'), 'Found'], { tools: [tool('look')], allow: 'look' });
    chat.element.setAttribute('max-steps', '1');
    expect((await chat.ask('Go')).status).to.equal('limit');
    await chat.sees('paused');
    expect((await chat.finish(() => chat.press('Continue'))).text).to.equal('Found');
  });

  it('says when it is retrying', async () => {
    const chat = await openChat([], { model: manualModel() });
    await chat.send('Hi');
    await chat.model.started();
    chat.model.retry();
    await chat.sees('Trying again');
  });

  it('folds reasoning, and says when a reply was cut off', async () => {
    const chat = await openChat([{ reasoning: 'Let me think', text: 'Well', cutOff: 'length' }]);
    await chat.ask('Hi');
    await chat.sees('length limit');
    expect(chat.part('transcript').innerText).to.not.include('Let me think');
    await chat.press('Reasoning');
    await chat.sees('Let me think');
  });
});

describe('messages', () => {
  it('edits and regenerates as branches, and moves between them', async () => {
    const chat = await openChat(['Red', 'Crimson', 'Blue']);
    await chat.ask('Roses?');
    await chat.finish(() => chat.press('Regenerate'));
    await chat.sees('2/2');
    await chat.press('Previous version');
    await chat.sees('Red');
    await chat.press('Edit');
    await chat.fill('Edit', 'Violets?');
    await chat.finish(() => sendKeys({ press: 'Enter' }));
    expect(chat.messages).to.eql(['Violets?', 'Blue']);
    await chat.press('Previous version');
    await chat.sees('Roses?');
    chat.model.verify();
  });

  it('reports feedback, and its withdrawal', async () => {
    const chat = await openChat(['Answer']);
    const ratings = [];
    chat.element.addEventListener('agent-feedback', ({ detail }) =>
      ratings.push([detail.rating, detail.text, detail.runId]),
    );
    let runId;
    chat.element.addEventListener('agent-run-start', ({ detail }) => (runId ??= detail.runId));
    await chat.ask('Question');
    for (const [name, pressed] of [
      ['Helpful', 'true'],
      ['Not helpful', 'true'],
      ['Not helpful', 'false'],
    ]) {
      await chat.press(name);
      await until(() => chat.button(name).ariaPressed === pressed);
    }
    expect(ratings).to.eql(['up', 'down', null].map((rating) => [rating, 'Answer', runId]));
    expect(runId).to.match(/^[\da-f]{32}$/);
  });

  it('keeps a rating with its thread', async () => {
    const chat = await openChat(['Answer'], { history: 'indexeddb' });
    await chat.ask('Question');
    await chat.press('Helpful');
    await until(() => chat.button('Helpful').ariaPressed === 'true');
    const other = await openChat([], { history: 'indexeddb', user: chat.element.user });
    await other.element.threads.open((await other.element.threads.list())[0].id);
    await until(() => other.button('Helpful')?.ariaPressed === 'true');
  });

  it('shows the whole address of a link to another site before it opens', async () => {
    const chat = await openChat(['[Your bank](https://bаnk.test/login?next=1)']);
    await chat.ask('Link?');
    await chat.press('Your bank');
    await chat.sees('https://xn--bnk-6cd.test/login?next=1', 'dialog');
    expect(chat.button('Open link').rel).to.equal('noopener noreferrer');
    await sendKeys({ press: 'Escape' });
    await until(() => !chat.part('dialog'));
    expect(chat.element.open).to.equal(true);
  });

  it('wraps a long heading in a reply', async () => {
    const chat = await openChat([`## ${'A long heading '.repeat(8)}`]);
    await chat.ask('Title?');
    const heading = chat.part('assistant-message').querySelector('h2');
    expect(heading.scrollWidth).to.equal(heading.clientWidth);
  });

  it('shows images only from listed hosts', async () => {
    const image = `![A](${location.origin}/a.png) ![B](https://other.test/b.png)`;
    const chat = await openChat([image], { imageHosts: `cdn.test, ${location.origin}` });
    await chat.ask('Pictures?');
    expect(chat.all('img').map(({ alt }) => alt)).to.eql(['A']);
  });
});
