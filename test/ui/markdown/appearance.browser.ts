import 'axe-core/axe.js';
import { expect } from 'chai';
import { sendKeys } from '@web/test-runner-commands';
import { mount, render, unmountAll, until } from './harness.ts';

const CODE = 'const total = new Cart("tea").price; // in cents';
const EVERYTHING = `## Order\n\nSee [this](https://a.test) and \`that\`.\n\n- [x] packed\n- [ ] sent\n\n> Soon.

| Item | ${'Wide | '.repeat(12)}\n|-|${'-|'.repeat(12)}\n| Tea |\n\n\`\`\`js\n${CODE} ${'wide '.repeat(30)}\n\`\`\``;

describe('rendered Markdown', () => {
  afterEach(unmountAll);

  for (const scheme of ['light', 'dark']) {
    it(`has no axe violation in ${scheme}, and scrolls wide blocks within its width`, async () => {
      const { host, container } = await render(EVERYTHING);
      host.style.cssText += `color-scheme: ${scheme}; background: Canvas; color: CanvasText; --_link: LinkText;
        --_subtle: light-dark(#eeeef1, #2e2e34); --_muted: light-dark(#555, #bbb)`;
      await until(() => container.querySelector('.keyword'));
      const { violations } = await axe.run(host);
      expect(violations.map(({ id }) => id)).to.deep.equal([]);
      expect(container.scrollWidth).to.equal(container.clientWidth);
    });
  }

  it('gives each block its own direction, and keeps code left to right', async () => {
    const { container } = await render('- مرحبا\n\n  ```\n  a\n  ```\n\nHello');
    const directions = ['li', 'pre', 'ul + p'].map(
      (query) => getComputedStyle(container.querySelector(query)).direction,
    );
    expect(directions).to.deep.equal(['rtl', 'ltr', 'ltr']);
  });

  it('leaves room for the widest number of a list, streamed or whole', async () => {
    const items = (count) => '1. item\n'.repeat(count);
    for (const [text, widest] of [
      [items(100), '100.'],
      [items(1000), '1000.'],
      ['1998. a\n1999. b\n', '1999.'],
    ]) {
      for (const streaming of [true, false]) {
        const { container, update } = mount();
        await update(text, streaming);
        const list = container.querySelector('ol');
        const number = container.appendChild(Object.assign(document.createElement('span'), { textContent: widest }));
        expect(parseFloat(getComputedStyle(list).paddingLeft)).to.be.above(number.offsetWidth);
      }
    }
  });

  it('keeps an escaped pipe in a cell, and evens out ragged rows', async () => {
    const { container } = await render('| a | b |\n|-|-|\n| `x\\|y` \\| z |\n| 1 | 2 | 3 |');
    expect([...container.querySelectorAll('td')].map((cell) => cell.textContent)).to.deep.equal([
      'x|y | z',
      '',
      '1',
      '2',
    ]);
  });
});

describe('code blocks', () => {
  afterEach(unmountAll);

  it('are coloured across groups of lines, with their text unchanged', async () => {
    const code = `/*\n${'a long comment\n'.repeat(100)}*/\nint x = 1;\n`;
    const { container } = await render(`\`\`\`C++\n${code}\`\`\``);
    await until(() => container.querySelector('.comment'));
    expect(container.querySelector('code').textContent).to.equal(code);
    expect(container.querySelectorAll('code > span > .comment')).to.have.length(3);
  });

  it('are coloured once the stream has moved past them', async () => {
    const { container, update } = mount();
    await update(`\`\`\`python\nimport os\n\`\`\`\n\nNext line.\n`, true);
    await until(() => container.querySelector('.keyword'));
    expect(container.querySelector('.keyword').textContent).to.equal('import');
  });

  for (const api of [true, false]) {
    it(`copy their code by keyboard and say so, ${api ? 'with' : 'without'} the clipboard API`, async () => {
      if (!api) Object.defineProperty(navigator, 'clipboard', { value: undefined, configurable: true });
      const { container, host } = await render(`\`\`\`\n${CODE}\n  ${api}\n\`\`\``);
      const button = container.querySelector('button');
      button.focus();
      await sendKeys({ press: 'Enter' });
      await until(() => button.textContent === 'Copied');

      const field = host.shadowRoot.appendChild(document.createElement('textarea'));
      field.focus();
      const modifier = navigator.platform.startsWith('Mac') ? 'Meta' : 'Control';
      await sendKeys({ down: modifier });
      await sendKeys({ press: 'v' });
      await sendKeys({ up: modifier });
      await until(() => field.value);
      delete navigator.clipboard;
      expect(field.value.trimEnd()).to.equal(`${CODE}\n  ${api}`);
    });
  }
});
