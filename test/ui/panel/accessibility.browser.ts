import { emulateMedia, sendKeys, setViewport } from '@web/test-runner-commands';
import axe from 'axe-core';
import { expect } from 'chai';
import { english } from '../../../src/ui/strings/en.ts';
import { translations } from '../../../src/ui/strings/translations.ts';
import { call, fixture, never, openChat, tool, until } from '../harness.ts';

const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

async function audit(chat, state) {
  const { violations, passes } = await axe.run(chat.element, { runOnly: WCAG });
  expect(
    violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${state}: ${id} ${html} ${failureSummary}`),
    ),
  ).to.eql([]);
  expect(passes, state).to.not.be.empty;
}

describe('accessibility', () => {
  afterEach(() => setViewport({ width: 800, height: 600 }));

  for (const theme of ['light', 'dark']) {
    it(`has no axe violation in any state, in the ${theme} theme`, async () => {
      await setViewport({ width: 800, height: 900 });
      const inputSchema = { type: 'object', properties: { sku: { type: 'string' }, gift: { type: 'boolean' } } };
      const turns = [
        { reasoning: 'Hm', ...call('buy', { sku: 'a\u200B' }) },
        'See [this](https://other.test/).',
        'See [that](https://other.test/).',
        { error: { code: 'unavailable' } },
        { text: 'Slowly', hold: never },
      ];
      const tools = [tool('buy', { inputSchema, destructive: true })];
      const chat = await openChat(turns, { theme, tools, ask: 'buy', open: false, suggestions: ['Buy'] });
      // All of the chat fits, since axe takes a button that is half scrolled away for a small one.
      chat.element.style.setProperty('--agent-chat-height', '100vh');
      const show = (name, words) => async () => (await chat.press(name), chat.sees(words));
      const states = {
        closed: () => {},
        greeting: show('Chat', 'How can I help?'),
        approval: show('Buy', 'Approve'),
        form: async () => (await show('Edit', 'Gift')(), chat.press('Add a reason')),
        details: async () => (
          await chat.deny(),
          chat.part('call').querySelector('summary').click(),
          chat.sees('Result')
        ),
        branches: show('Regenerate', '2/2'),
        link: show('that', 'Open link'),
        editor: async () => (
          await chat.press('Cancel'),
          await until(() => !chat.part('dialog')),
          show('Edit', 'Cancel')()
        ),
        files: async () => (
          await chat.press('Cancel'),
          chat.give([new File(['x'], 'a'), new File([], 'b')]),
          chat.sees('b is')
        ),
        error: async () => (await chat.ask('More'), chat.sees('Retry')),
        queue: async () => (await show('Retry', 'Slowly')(), await chat.send('Hurry'), chat.sees('Queued')),
        threads: show('Chats', 'Markdown'),
        permissions: show('Permissions', 'Asks you first'),
      };
      for (const [state, enter] of Object.entries(states)) {
        await enter();
        await audit(chat, state);
      }
    }).timeout(90_000);
  }

  it('keeps text readable on any accent', async () => {
    const chat = await openChat(['A [link](/here)']);
    await chat.ask('Hello');
    for (const [accent, theme] of [
      ['#ffcc00', 'light'],
      ['#777', 'light'],
      ['#001133', 'dark'],
    ]) {
      chat.element.style.setProperty('--agent-chat-accent', accent);
      chat.element.theme = theme;
      await chat.element.updateComplete;
      const { passes, violations, incomplete } = await axe.run(chat.part('transcript'), {
        runOnly: ['color-contrast'],
      });
      expect([...violations, ...incomplete], accent).to.eql([]);
      expect(passes[0].nodes.length).to.be.at.least(3);
    }
  });

  it('fills a phone or a zoomed window without spilling, and keeps Tab inside', async () => {
    await setViewport({ width: 320, height: 400 });
    fixture('button', 'Behind');
    const chat = await openChat([call('buy', { sku: 'x'.repeat(80) })], { tools: [tool('buy')], ask: 'buy' });
    await chat.send('y'.repeat(80));
    await chat.shown('approval');
    await until(() => chat.part('panel').getBoundingClientRect().top === 0);
    // WebKit's window cannot be made that narrow.
    expect(chat.part('panel')).to.include({ offsetWidth: innerWidth, offsetHeight: 400 });
    for (const part of ['approval', 'user-message', 'composer', 'header']) {
      const { left, right } = chat.part(part).getBoundingClientRect();
      expect(left >= 0 && right <= innerWidth, part).to.equal(true);
    }
    const reached = new Set();
    for (let presses = 0; presses < 14; presses++) {
      await sendKeys({ press: 'Tab' });
      reached.add(chat.focused.ariaLabel ?? chat.focused.textContent);
    }
    expect([...reached]).to.include.members(['Close', 'Approve', 'Deny', 'Message', 'Stop']);
  });

  it('holds still for a visitor who asks for less motion', async function () {
    // The test runner can emulate media only in Chromium.
    if (!navigator.userAgent.includes('Chrome')) this.skip();
    const chat = await openChat([{ hold: never }]);
    const moving = () => chat.element.shadowRoot.getAnimations().length;
    await chat.send('Hi');
    await until(() => moving() >= 3);
    await emulateMedia({ reducedMotion: 'reduce' });
    await until(() => moving() === 0).finally(() => emulateMedia({ reducedMotion: 'no-preference' }));
  });
});

describe('languages', () => {
  afterEach(() => document.documentElement.removeAttribute('lang'));

  it('follows the page’s language, then its own, and runs right to left in Arabic', async () => {
    const chat = await openChat();
    document.documentElement.lang = 'ko-KR';
    await chat.sees('무엇을 도와드릴까요?');
    expect(chat.part('launcher').ariaLabel).to.equal('채팅');
    chat.element.lang = 'AR';
    await chat.sees('كيف يمكنني مساعدتك؟');
    expect(chat.part('send').getBoundingClientRect().x).to.be.below(chat.input.getBoundingClientRect().x);
    chat.element.lang = 'tlh';
    await chat.sees('How can I help?');
    expect(chat.part('panel').lang).to.equal('en');
  });

  it('keeps the site’s English in its own direction in an Arabic panel, which opens on the launcher’s side', async () => {
    const chat = await openChat([], { lang: 'ar', suggestions: ['How much?'] });
    const words = (await chat.shown('suggestion')).querySelector('bdi').lastChild;
    const xOf = (index) => {
      const range = new Range();
      range.setStart(words, index);
      range.setEnd(words, index + 1);
      return range.getBoundingClientRect().x;
    };
    expect(xOf('How much'.length)).to.be.above(xOf(0));
    expect(chat.part('launcher').getBoundingClientRect().x).to.equal(chat.part('panel').getBoundingClientRect().x);
  });

  it('lets the site replace any string', async () => {
    const strings = { launcher: 'Help', approve: 'Go ahead' };
    const chat = await openChat([call('buy')], { lang: 'de', strings, tools: [tool('buy')], ask: 'buy' });
    await chat.send('Kaufen');
    await until(() => chat.button('Go ahead') && chat.button('Ablehnen') && chat.button('Help'));
  });

  it('has every string, with its placeholders, in every translation', async () => {
    const shapes = (strings) => Object.entries(strings).map(([key, text]) => `${key} ${text.match(/\{\w+}/g)?.sort()}`);
    expect(translations).to.have.keys('ar', 'de', 'es', 'fr', 'ja', 'ko', 'zh');
    for (const [language, load] of Object.entries(translations)) {
      expect(shapes((await load()).default), language).to.have.members(shapes(english));
    }
  });
});
