import { expect } from 'chai';
import { pages } from '../privacy/corpus/pages.ts';
import { $, call, failure, images, onCleanup, show, showFrame } from '../harness.ts';

/** Looks, and gives the report with a count of the pixels that pass a test of red, green and blue. */
async function look(args = {}) {
  const report = await call('page_look', args);
  const bitmap = await createImageBitmap(await (await fetch(images.at(-1))).blob());
  const painter = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
  painter.drawImage(bitmap, 0, 0);
  const { data } = painter.getImageData(0, 0, bitmap.width, bitmap.height);
  const count = (test) => {
    let found = 0;
    for (let at = 0; at < data.length; at += 4) found += test(data[at], data[at + 1], data[at + 2]);
    return found;
  };
  const [red, green] = [count((r, g, b) => r > g + 60 && r > b + 60), count((r, g, b) => g > r + 60 && g > b + 60)];
  return { report, red, green, pixel: (x, y) => [...painter.getImageData(x, y, 1, 1).data].slice(0, 3) };
}

const STYLE =
  '<style>.secret,.secret *{color:red;font:bold 20px sans-serif} .open{color:lime;font:bold 20px sans-serif}</style>';

describe('page_look', () => {
  it('gives the pixels of a canvas, and of the viewport as it is scrolled', async () => {
    show(`<div style="height:2000px"></div><canvas aria-label="Chart" width="100" height="80"></canvas><div style="height:2000px"></div>
      <div style="position:fixed;right:0;top:0;width:20px;height:20px;background:red"></div>`);
    Object.assign($('canvas').getContext('2d'), { fillStyle: 'lime' }).fillRect(0, 0, 50, 80);
    const chart = await look({ ref: 'Chart' });
    expect([chart.pixel(25, 40), chart.pixel(75, 40)]).to.deep.equal([
      [0, 255, 0],
      [255, 255, 255],
    ]);
    scrollTo(0, 1900);
    const { x, y } = $('canvas').getBoundingClientRect();
    const screen = await look();
    expect([screen.pixel(x + 25, y + 40), screen.red]).to.deep.equal([[0, 255, 0], 400]);
  });

  const secrets = {
    'a private region':
      '<p data-agent-private style="background:red">Salary <b style="position:fixed;bottom:0">9</b></p>',
    'a private canvas': '<canvas data-agent-private style="background:red"></canvas>',
    'a revealed password': '<input aria-label="Password" value="plain-to-see">',
    'a card number in a field': '<textarea aria-label="Note">4242 4242 4242 4242</textarea>',
    'a card number in parts': '<p><i>4242</i> <i>4242</i> <i>4242</i> <i>4242</i></p>',
    'a card number over flex items': '<p style="display:flex;gap:9px"><i>4242 4242</i> <i>4242 4242</i></p>',
    'a repeated secret': '<input type="password" value="said-twice" hidden><button>said-twice</button>',
    'a secret in a drawing': '<svg width="400" height="70"><text y="30" fill="red">4242 4242 4242 4242</text></svg>',
    'a secret in an inert part': '<p inert>4242 4242 4242 4242</p>',
    'a secret in a shadow root': '<p><template shadowrootmode="open">4242 4242 4242 4242</template></p>',
    'the widget':
      '<agent-chat><template shadowrootmode="open"><p style="position:fixed;bottom:0;background:red">Chat</p></template></agent-chat>',
  };
  for (const [kind, html] of Object.entries(secrets)) {
    it(`shows no pixel of ${kind}`, async () => {
      show(`${STYLE}<p class="open">Ordinary</p><div class="secret">${html}</div>`);
      const { red, green } = await look();
      expect([red, green > 100]).to.deep.equal([0, true]);
    });
  }

  it('shows ordinary text and values in the same colour, so that the count can fail', async () => {
    show(`${STYLE}<div class="secret"><input aria-label="Town" value="Oslo"></div>`);
    expect((await look()).red).to.be.above(100);
  });

  it('paints over what is private in a frame, and after one', async () => {
    await showFrame(
      `${STYLE}<p class="open">Ordinary</p><input class="secret" aria-label="Password" value="in-a-frame">`,
    );
    show(`${STYLE}<input class="secret" aria-label="PIN" value="9154">`);
    const { red, green, report } = await look();
    expect([red, green > 100]).to.deep.equal([0, true]);
    expect(report).to.include('painted grey: 2');
  });

  it('shows no secret of every fourth page of the corpus', async function () {
    this.timeout(60_000);
    const leaked = [];
    for (const { id, html, secrets } of pages.filter((page, index) => page.secrets.length && index % 4 === 0)) {
      const page = show(html);
      for (const element of page.querySelectorAll('*')) {
        const shown = element.value ?? (element.firstElementChild ? '' : element.textContent);
        if (secrets.includes(String(shown).trim())) element.style.color = 'red';
      }
      if ((await look()).red) leaked.push(id);
      page.remove();
    }
    expect(leaked).to.deep.equal([]);
  });

  it('asks no other origin for anything, and reports what is blank', async () => {
    const page = show('<iframe sandbox srcdoc="<body bgcolor=red>"></iframe><p>Text</p>');
    await new Promise((resolve) => page.firstChild.addEventListener('load', resolve));
    page.lastChild.style.backgroundImage = `url(http://localhost:${location.port}/elsewhere.png)`;
    const [modes, original] = [[], fetch];
    window.fetch = (url, init) => (String(url).includes('elsewhere') && modes.push(init.mode), original(url, init));
    onCleanup(() => (window.fetch = original));
    const { red, report } = await look();
    expect([red, modes]).to.deep.equal([0, ['same-origin']]);
    expect(report).to.include('are blank: 1');
  });

  it('does not pass an empty picture off as the page', async () => {
    show('<canvas aria-label="Chart"></canvas>');
    expect(await failure(call('page_look', { ref: 'Chart' }))).to.include('Nothing was drawn');
  });

  it('refuses to look at a secret field', async () => {
    show('<input aria-label="Password" value="plain-to-see">');
    expect(await failure(call('page_look', { ref: 'Password' }))).to.include('secret');
    expect(images).to.deep.equal([]);
  });
});
