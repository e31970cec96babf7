// `npm run test:install`. It is apart from `npm test` because it needs the npm registry.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { scriptedModel } from '../../src/testing.ts';
import { listen } from '../support/server.ts';
import { launchChromium } from '../support/site.ts';
import { CHECKOUT, copyRepository, createProject, INSTALL, run, start } from './workspace.ts';

const read = (...path) => readFileSync(join(...path), 'utf8');
const { bin, dependencies, devDependencies } = JSON.parse(read(CHECKOUT, 'package.json'));
const versioned = (...names) => names.map((name) => `"${name}@${devDependencies[name]}"`).join(' ');

const repository = await copyRepository();
// npm installs every development dependency to build from git, so that goes on beside the other tests.
const cloned = createProject('cloned', `git+${pathToFileURL(repository)}`);
cloned.catch(() => {});
const tarball = join(repository, (await run('npm pack --silent', repository)).trim().split('\n').at(-1));
const packed = await createProject('packed', tarball);
const browser = await launchChromium();
after(() => browser.close());

/** The settings that point a proxy at a scripted model which adds tea to the cart, after any `first` turns. */
async function provider(t, ...first) {
  const model = scriptedModel([
    ...first,
    { calls: [{ name: 'add_to_cart', args: { sku: 'tea' } }] },
    'It is **in your cart**.',
  ]);
  const { origin, close } = await listen(model.fetch);
  t.after(close);
  return { AGENT_CHAT_PROVIDER: 'compatible', AGENT_CHAT_MODEL: 'scripted', AGENT_CHAT_BASE_URL: origin };
}

async function startProxy(t, project) {
  assert.match(await run('npx --no -- agent-chat-proxy --help', project), /Usage/);
  const command = join('node_modules/agent-chat-element', bin['agent-chat-proxy']);
  return start(t, [command, '--port', '0'], project, await provider(t));
}

async function startVite(t, app, ...command) {
  const args = ['../node_modules/vite/bin/vite.js', ...command, '--host', '127.0.0.1', '--port', '0'];
  return start(t, args, join(packed, app), await provider(t));
}

async function serveSite(t, html, scripts) {
  const { origin, close } = await listen(({ url }) => {
    const { pathname } = new URL(url);
    const [body, type] = pathname.endsWith('.js') ? [read(scripts, pathname), 'javascript'] : [html, 'html'];
    return new Response(body, { headers: { 'content-type': `text/${type}; charset=utf-8` } });
  });
  t.after(close);
  return origin;
}

async function buyTea(t, url) {
  const page = await browser.newPage();
  t.after(() => page.close());
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(url);
  await page.locator('[part~=launcher]').click();
  await page.locator('[part~=input]').fill('I want tea');
  await page.keyboard.press('Enter');
  await page.locator('strong', { hasText: 'in your cart' }).waitFor();
  assert.equal(await page.locator('output').textContent(), 'tea');
  assert.deepEqual(errors, []);
  return page;
}

async function checkPlainPage(t, project) {
  const proxy = await startProxy(t, project);
  await buyTea(t, await serveSite(t, read(project, 'plain.html').replaceAll('%PROXY%', proxy)));
}

function checkDependencies(project) {
  const paths = Object.keys(JSON.parse(read(project, 'package-lock.json')).packages);
  const installed = paths.map((path) => path.split('node_modules/').at(-1));
  assert.deepEqual(
    Object.keys(dependencies).filter((name) => !installed.includes(name)),
    [],
  );
  assert.deepEqual(
    installed.filter((name) => name in devDependencies || /llama|gguf|onnx|huggingface/.test(name)),
    [],
  );
}

describe('from npm pack', () => {
  test('brings no model runtime, test tooling or framework', () => checkDependencies(packed));
  test('passes publint', () => run(`npx publint run "${tarball}" --strict`, CHECKOUT));
  test('has types that resolve', () => run(`npx attw "${tarball}" --profile esm-only --no-definitely-typed`, CHECKOUT));
  test('works in plain HTML with agent-chat-proxy', (t) => checkPlainPage(t, packed));
  test('has an inspector that needs no bundler', async (t) => {
    const html = '<script type="module" src="/inspector.js"></script><agent-chat-inspector></agent-chat-inspector>';
    const page = await browser.newPage();
    t.after(() => page.close());
    await page.goto(await serveSite(t, html, join(packed, 'node_modules/agent-chat-element/dist/browser')));
    await page.getByText('Export JSON').waitFor();
  });
  test('installs beside React, Vue, Svelte and Vite', () =>
    run(`${INSTALL} ${versioned('react', 'react-dom', 'vue', 'svelte', 'vite')} @vitejs/plugin-vue@6`, packed));
  test('can be imported and rendered on a server', async () =>
    assert.match(await run('node server.js', packed), /data-agent-chat/));
  test("works in a React app on Vite's dev server", async (t) => buyTea(t, await startVite(t, 'react')));
  test('works in a Vue app built by Vite', async (t) => {
    await run('node ../node_modules/vite/bin/vite.js build', join(packed, 'vue'));
    await buyTea(t, await startVite(t, 'vue', 'preview'));
  });
  test('installs beside Next.js, Vitest and jsdom', () =>
    run(`${INSTALL} next@16 vitest@4 jsdom@27 @testing-library/react@16 @testing-library/dom@10`, packed));
  test("works in a team's own tests, under Vitest with jsdom", () =>
    run('npx --no -- vitest run --root vitest', packed));
  test('works in a production build of a Next.js app, across a client-side navigation', async (t) => {
    const next = 'node_modules/next/dist/bin/next';
    await run(`node ${next} build next`, packed);
    const toCart = { calls: [{ name: 'page_navigate', args: { url: '/cart' } }] };
    const env = { ...(await provider(t, toCart)), AGENT_CHAT_ORIGINS: '127.0.0.1:*' };
    const page = await buyTea(t, await start(t, [next, 'start', 'next', '-H', '127.0.0.1', '-p', '0'], packed, env));
    const loaded = await page.evaluate(() => performance.getEntriesByType('navigation')[0].name);
    assert.deepEqual([new URL(loaded).pathname, new URL(page.url()).pathname], ['/', '/cart']);
  });
});

describe('from a git URL', () => {
  test('brings no model runtime, test tooling or framework', async () => checkDependencies(await cloned));
  test('works in plain HTML with agent-chat-proxy', async (t) => checkPlainPage(t, await cloned));
  test('works in a React 18 app built by webpack', async (t) => {
    const project = await cloned;
    await run(`${INSTALL} ${versioned('webpack')} react@18 react-dom@18 && node webpack/build.js`, project);
    const site = await serveSite(t, read(project, 'webpack/index.html'), join(project, 'webpack/dist'));
    await buyTea(t, `${site}/?proxy=${await startProxy(t, project)}`);
  });
});
