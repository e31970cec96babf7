import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { html } from 'lit';
import { call, manualModel, never, openChat, tool, until } from '../harness.ts';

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
    chat.element.addEventListener('agent-feedback', ({ detail }) => ratings.push([detail.rating, detail.text]));
    await chat.ask('Question');
    for (const name of ['Helpful', 'Not helpful', 'Not helpful']) await chat.press(name);
    expect(ratings).to.eql(['up', 'down', null].map((rating) => [rating, 'Answer']));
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
