import { expect } from 'chai';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { render, unmountAll, until } from './harness.ts';

describe('links', () => {
  afterEach(unmountAll);

  it('to another origin reach the panel by click, middle click and Enter, and have no address to follow', async () => {
    const { container, confirmed } = await render('[Your **bank**](https://bücher.test/pay?to=me)');
    const link = container.querySelector('a');
    const { x, y } = link.getBoundingClientRect();
    const position = [Math.ceil(x + 4), Math.ceil(y + 4)];
    await sendMouse({ type: 'click', position });
    await sendMouse({ type: 'click', position, button: 'middle' });
    link.focus();
    await sendKeys({ press: 'a' });
    await sendKeys({ press: 'Enter' });
    expect(confirmed).to.deep.equal(Array(3).fill('https://xn--bcher-kva.test/pay?to=me'));
    expect([link.hasAttribute('href'), link.role]).to.deep.equal([false, 'link']);
  });

  it('are made of bare addresses', async () => {
    const { container } = await render('See www.a.test, https://b.test/x or me@c.test.');
    const addresses = [...container.querySelectorAll('a')].map((link) => link.dataset.address);
    expect(addresses).to.deep.equal(['http://www.a.test/', 'https://b.test/x', 'mailto:me@c.test']);
  });

  it('have an href only within this origin', async () => {
    const elsewhere = [
      '//other.test',
      'https:other.test',
      `http://${location.hostname}:1/`,
      'mailto:a@b.test',
      'tel:1',
    ];
    const { container } = await render(['/cart', ...elsewhere].map((address) => `[x](${address})`).join(' '));
    expect([...container.querySelectorAll('[href]')].map((link) => link.href)).to.deep.equal([
      `${location.origin}/cart`,
    ]);
    expect(container.querySelectorAll('[data-address]')).to.have.length(elsewhere.length);
  });

  it('are only text for scripts, data and disguised hosts', async () => {
    const addresses = [
      'javascript:alert(1)',
      'JaVa&#83;cript:alert(1)',
      'java&Tab;script:alert(1)',
      '&#32;javascript:alert(1)',
      'data:text/html,x',
      'file:///x',
      `blob:${location.origin}/x`,
      `http://${location.host}@other.test/`,
    ];
    const { container } = await render(addresses.map((address) => `[x](${address})![x](${address})`).join(''));
    expect(container.querySelectorAll('a, img').length).to.equal(0);
    expect(container.textContent).to.equal('xx'.repeat(addresses.length));
  });
});

describe('images', () => {
  afterEach(unmountAll);

  it('become links unless their host is listed, this one included', async () => {
    const { container } = await render('![cat](https://cdn.test/a.png) ![](/a.png) ![dog][d]\n\n[d]: //cdn.test/b.png');
    expect(container.querySelectorAll('img').length).to.equal(0);
    expect([...container.querySelectorAll('a')].map((link) => link.text)).to.deep.equal(['cat', '/a.png', 'dog']);
  });

  it('load from exactly the listed hosts, without a referrer', async () => {
    const origins = ['https://cdn.test', 'http://cdn.test', 'https://cdn.test:8443', 'https://a.cdn.test'];
    const text = [...origins, 'https://cdn.test.evil.test', 'http://plain.test', ''].map((at) => `![](${at}/a.png)`);
    const imageHosts = () => [' CDN.test ', 'http://plain.test/', location.host, ''];
    // Lazy images far below the viewport are not fetched.
    document.body.style.paddingTop = '100000px';
    const { container, host } = await render(text.join(' '), { imageHosts });
    host.remove();
    document.body.style.paddingTop = '';
    expect([...container.querySelectorAll('img')].map((image) => [image.src, image.referrerPolicy])).to.deep.equal(
      ['https://cdn.test', 'http://plain.test', location.origin].map((at) => [`${at}/a.png`, 'no-referrer']),
    );
  });
});

describe('under Trusted Types and a strict style policy', () => {
  it('renders everything without a violation', async () => {
    const frame = document.createElement('iframe');
    frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="require-trusted-types-for 'script'; style-src 'none'">
      <script type="module">
        window.violations = [];
        addEventListener('securitypolicyviolation', (event) => violations.push(event.effectiveDirective));
        window.harness = await import('${location.origin}/test/ui/markdown/harness.ts');
      </script>`;
    document.body.append(frame);
    await until(() => frame.contentWindow.harness);
    const { harness, violations } = frame.contentWindow;
    const { container } = await harness.render(
      '&hearts; &#x41; &nope; &constructor; <img src=x>\n\n| a |\n|--:|\n| b |',
    );
    expect(container.textContent).to.equal('♥ A &nope; &constructor; <img src=x>ab');
    expect(getComputedStyle(container.querySelector('td')).textAlign).to.match(/right/);

    // Reports come in order, so this one shows that the policy is on and that there was none before it.
    container.setAttribute('style', 'color: red');
    await until(() => violations.length);
    expect([...violations]).to.deep.equal(['style-src-attr']);
    frame.remove();
  });
});
