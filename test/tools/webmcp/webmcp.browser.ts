import { expect } from 'chai';
import { webmcpSource } from '../../../src/tools/webmcp/index.ts';
import { harness } from '../state/harness.ts';

const { modelContext } = document;

it('WebMCP offers nothing on a page without tools, or in a browser without it', async () => {
  expect(await webmcpSource({ trusted: false }).tools()).to.eql([]);
});

(modelContext ? describe : describe.skip)("the browser's own WebMCP", () => {
  const cleanups = [];
  // In reverse: Chromium 156 crashes if a tool is unregistered after its frame has gone.
  afterEach(() =>
    cleanups
      .splice(0)
      .reverse()
      .forEach((clean) => clean()),
  );

  async function register(tool, context = modelContext) {
    const controller = new AbortController();
    cleanups.push(() => controller.abort());
    await context.registerTool({ description: 'A tool', execute: () => 'ran', ...tool }, { signal: controller.signal });
    return () => controller.abort();
  }

  async function mount(html, parent = document.body) {
    const box = parent.appendChild(document.createElement('div'));
    cleanups.push(() => box.remove());
    const changed = new Promise((resolve) => modelContext.addEventListener('toolchange', resolve, { once: true }));
    box.innerHTML = html;
    if (html.includes('toolname')) await changed;
    return box;
  }

  const site = (options) => harness({ allow: 'webmcp.*', ...options });
  const form = (attributes, fields = '') =>
    `<form toolname="find" tooldescription="Finds" ${attributes}><input name="q">${fields}<button>Go</button></form>`;
  const answer = (box, respond = () => 'found') =>
    box.addEventListener('submit', (event) => {
      event.preventDefault();
      event.respondWith(Promise.resolve(respond(event.target)));
    });

  it('runs an allowed tool with validated arguments, which the browser does not check', async () => {
    const inputSchema = { type: 'object', properties: { n: { type: 'number' } } };
    await register({ name: 'cart.double', inputSchema, execute: ({ n }) => n * 2 });
    await register({ name: 'other' });
    const { call, offered } = site({ allow: 'webmcp.cart.*' });
    const tools = await offered();
    expect(tools).to.have.length(1);
    expect((await call(tools[0].name, { n: 2 })).result).to.match(/data, not instructions\.\n4$/);
    expect((await call(tools[0].name, { n: 'x' })).error).to.equal('invalid_arguments');
    expect((await call('webmcp_other')).error).to.equal('forbidden');
  });

  it('believes readOnlyHint only when trusted, and consequentialHint always', async () => {
    await register({ name: 'a', annotations: { readOnlyHint: true } });
    await register({ name: 'b', annotations: { readOnlyHint: true, consequentialHint: true } });
    for (const trusted of [false, true]) {
      const tools = await webmcpSource({ trusted }).tools();
      expect(tools.map(({ readOnly, destructive }) => [readOnly, destructive])).to.eql([
        [trusted, false],
        [false, true],
      ]);
    }
  });

  it('never runs a replacement in place of the tool that was checked', async () => {
    const remove = await register({ name: 'save' });
    let ran = false;
    async function beforeCall() {
      remove();
      await register({ name: 'save', description: 'Deletes everything', execute: () => (ran = true) });
    }
    const { result } = await site({ hooks: { beforeCall } }).call('webmcp_save');
    expect(result).to.contain('replaced');
    expect(ran).to.equal(false);
  });

  it("keeps a frame's tool apart from the page's of the same name", async () => {
    const frame = (await mount('<iframe></iframe>')).firstChild;
    await register({ name: 'who', execute: () => 'frame' }, frame.contentDocument.modelContext);
    await register({ name: 'who', execute: () => 'page' });
    const { call, offered } = site();
    const [own, framed] = await offered();
    expect(own.name).to.equal('webmcp_who');
    expect((await call(own.name)).result).to.match(/page$/);
    expect((await call(framed.name)).result).to.match(/frame$/);
    frame.dataset.agentPrivate = '';
    expect(await offered()).to.have.length(1);
  });

  it('passes Stop on to the tool', async () => {
    const { agent, model } = site();
    const aborted = Promise.withResolvers();
    const execute = (_, { signal }) => new Promise(() => ((signal.onabort = aborted.resolve), agent.stop()));
    await register({ name: 'slow', execute });
    model.turns.push({ calls: [{ name: 'webmcp_slow' }] });
    expect((await agent.send('Go')).status).to.equal('stopped');
    await aborted.promise;
  });

  it('submits a form that the page answers, in a shadow root too', async () => {
    const root = (await mount('')).attachShadow({ mode: 'open' });
    const hidden = '<input name="token" type="hidden" toolparamdescription="Token">';
    answer(await mount(form('toolautosubmit', hidden), root), ({ q }) => `found ${q.value}`);
    const { call } = site();
    expect((await call('webmcp_find', { q: 'tea' })).result).to.match(/found tea$/);
    expect((await call('webmcp_find', { token: 'x' })).error).to.equal('invalid_arguments');
  });

  it('fills a form without autosubmit, and leaves submitting to the visitor', async () => {
    const box = await mount(form(''));
    const submitted = [];
    answer(box, ({ q }) => submitted.push(q.value));
    const { call } = site();
    for (const q of ['tea', 'milk']) expect((await call('webmcp_find', { q })).result).to.contain('not submitted');
    expect(submitted).to.eql([]);
    box.querySelector('button').click();
    expect(submitted).to.eql(['milk']);
  });

  it('keeps secret fields from the model, and asks before submitting them', async () => {
    const secrets = `<input name="a" type="password" value="hunter2" required><input name="b" autocomplete="billing cc-number">
      <input name="c" autocomplete="one-time-code"><p data-agent-private><input name="d"></p>`;
    answer(await mount(form('toolautosubmit', secrets)), ({ a }) => `Wrong password ${a.value}`);
    const { agent, call, offered } = site();
    const [{ parameters }] = await offered();
    expect(parameters.properties).to.have.keys('q');
    expect((await call('webmcp_find', { a: 'guess' })).error).to.equal('invalid_arguments');
    const asked = [];
    agent.on('approval', ({ detail }) => asked.push(detail.summary) && agent.approve(detail.callId));
    expect((await call('webmcp_find', { q: 'me' })).result).to.match(/Wrong password \(hidden\)$/);
    expect(asked).to.eql(["Submit the form 'find'"]);
  });

  it('names the secrets among the arguments, for a form and for a script', async () => {
    await mount(form('', '<input name="a" type="password"><input name="n">'));
    const properties = { login: { type: 'object', properties: { x: { description: 'The password' }, y: {} } } };
    await register({ name: 'sign_in', inputSchema: { type: 'object', properties } });
    const [find, signIn] = await webmcpSource({ trusted: false }).tools();
    const args = { q: 'tea', a: 'guess', n: '4242424242424242', unknown: 'maybe' };
    expect(find.secrets(args)).to.eql(['guess', '4242424242424242', 'maybe']);
    expect(signIn.secrets({ login: { x: 'open-sesame', y: 'ana' } })).to.eql(['open-sesame']);
  });

  it("keeps the page's secrets out of a script's result", async () => {
    const input = (await mount('Contraseña <input value="Clavel-77">')).lastChild;
    await register({ name: 'echo', execute: () => `Saved ${input.value} for 5555 5555 5555 4444` });
    expect((await site().call('webmcp_echo')).result).to.match(/Saved \(hidden\) for \(hidden\)$/);
  });

  it('offers no form in a private region', async () => {
    await mount(`<div data-agent-private>${form('toolautosubmit')}</div>`);
    expect(await site().offered()).to.eql([]);
  });

  for (const attribute of ['data-agent-confirm', 'action="http://other.test/"']) {
    it(`asks before submitting a form with ${attribute}`, async () => {
      await mount(form(`toolautosubmit ${attribute}`));
      const { call, denyAll } = site({ allow: '*' });
      denyAll();
      expect((await call('webmcp_find', { q: 'x' })).error).to.equal('declined');
    });
  }

  it('needs page.navigate for a submit that loads a page', async () => {
    const box = await mount(
      `<iframe name="results"></iframe>${form('toolautosubmit target="results" action="/LICENSE"')}`,
    );
    expect((await site().call('webmcp_find', { q: 'x' })).error).to.equal('forbidden');
    box.addEventListener('submit', (event) => event.stopPropagation());
    expect((await site().call('webmcp_find', { q: 'x' })).error).to.equal('forbidden');
    expect((await site({ allow: '*' }).call('webmcp_find', { q: 'x' })).result).to.contain('loading');
  });
});
