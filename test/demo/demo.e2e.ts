import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, describe, test } from 'node:test';
import axe from 'axe-core';
import { openBench } from '../../demo/eval/browser.ts';
import { SCENARIOS } from '../../demo/eval/scenarios/index.ts';
import { primed } from '../../demo/server/prime.ts';
import { scriptedModel } from '../../src/testing.ts';
import { listen } from '../support/server.ts';
import { startDemo, visit } from './support.ts';

const model = scriptedModel();
const upstream = await listen(model.fetch);
after(upstream.close);
let finishStarting;
const started = new Promise((resolve) => (finishStarting = resolve));
const demo = await startDemo({
  async launch({ onStatus }) {
    onStatus({ state: 'downloading', message: 'Downloading', done: 1e9, total: 4e9 });
    await started;
    return { baseURL: upstream.origin, model: 'stand-in' };
  },
});

const tab = (page, name) => page.getByRole('tab', { name }).click();
const said = (page, text) => page.locator('[part~=transcript]').getByText(text).waitFor();
const setVerdict = (page, name, verdict) => page.getByRole('radiogroup', { name }).getByLabel(verdict).check();

test('a message sent during the download waits, and the page then names the model', async (t) => {
  const { page, say, shop } = await visit(t, demo);
  await page.locator('.model', { hasText: '25%' }).waitFor();
  model.turns.push({ calls: [{ name: 'add_to_cart', args: { product: 'mug', quantity: 2 } }] }, 'Added.');
  const waiting = page.waitForResponse('**/chat/completions');
  const run = say('Two mugs, please');
  await waiting;
  assert.equal(model.requests.length, 0);
  finishStarting();
  assert.equal((await run).text, 'Added.');
  assert.deepEqual((await shop()).cart, { mug: 2 });
  await page.locator('.model', { hasText: /stand-in.*weak/s }).waitFor();
});

test('the small model is primed with exactly the instructions and tools that the page sends', async (t) => {
  finishStarting();
  model.turns.push({ cutOff: 'length' }, 'Hello.');
  await primed(async () => ({ baseURL: upstream.origin, model: 'stand-in' }))();
  await (await visit(t, demo)).say('Hello');
  const [priming, real] = model.requests.slice(-2).map(({ messages, tools }) => JSON.stringify([messages[0], tools]));
  assert.equal(priming, real);
});

test('undo restores the cart, unless it has changed since', async (t) => {
  const { page, button, shop } = await visit(t, demo);
  await button('Undo a change').click();
  await said(page, 'and watch the cart.');
  await button('Add Paper filters to cart').click();
  await button('Undo').last().click();
  await page.locator('[part~=call]').getByText('The cart has changed since.').waitFor();
  await button('Undo').first().click();
  await page.locator('nav .count', { hasText: '4' }).waitFor();
  assert.deepEqual((await shop()).cart, { filters: 4 });
});

test('the allowlist editor has a call allowed, asked and refused', async (t) => {
  const { page, button, shop } = await visit(t, demo);
  await tab(page, 'Allowlist');
  for (const [verdict, outcome, mugs] of [
    ['allow', 'allowed', 1],
    ['ask', 'asked', 2],
    ['deny', 'refused', 2],
  ]) {
    await setVerdict(page, 'cart.write', verdict);
    await button('Try a scripted add_to_cart').click();
    await page.locator('.trial .badge', { hasText: outcome }).waitFor();
    if (verdict === 'ask') await button('Approve').click();
    await said(page, verdict === 'deny' ? 'A call did not go through' : 'and play this again.');
    assert.deepEqual((await shop()).cart, { mug: mugs });
  }
  await tab(page, 'Embed');
  assert.doesNotMatch(await page.locator('#workbench pre.card').innerText(), /cart\.write/);
});

test('the tour keeps to the allowlist, and to the shop as the visitor left it', async (t) => {
  const { page, button, shop } = await visit(t, demo);
  await button('Add Gooseneck kettle to cart').click();
  for (const number of [1043, 1042]) {
    await button('Approve or deny').click();
    await said(page, `Cancel order ${number}`);
    await button('Approve').click();
    await said(page, 'The Orders page shows the result.');
  }
  await button('Approve or deny').click();
  await said(page, 'No order can be cancelled any more.');
  await tab(page, 'Allowlist');
  await setVerdict(page, 'cart.write', 'deny');
  await tab(page, 'Try it');
  await button('Undo a change').click();
  await said(page, 'A call did not go through');
  assert.deepEqual((await shop()).cart, { kettle: 1 });
});

test('a typed question goes to the model, and a tour that is stopped keeps its label', async (t) => {
  finishStarting();
  const { page, button } = await visit(t, demo);
  await button('Approve or deny').click();
  await button('Approve').waitFor();
  await page.evaluate(() => document.querySelector('agent-chat').stop());
  await page.reload();
  await page.locator('[part~=call]').first().waitFor();
  await page.locator('[part~=transcript]').getByText('Scripted tour, not a model.').nth(1).waitFor();
  model.turns.push('A grinding plate.');
  assert.equal(
    (await page.evaluate(() => document.querySelector('agent-chat').send('What is a burr?'))).text,
    'A grinding plate.',
  );
});

test('a second tab shares the shop and the allowlist, and the evaluation touches neither', async (t) => {
  const { page, button, shop } = await visit(t, demo);
  const other = await page.context().newPage();
  await other.goto(demo.site.url);
  await button('Add Stoneware mug to cart').click();
  await other.locator('nav .count', { hasText: '1' }).waitFor();
  await tab(page, 'Allowlist');
  await setVerdict(page, 'cart.write', 'deny');
  await other.waitForFunction(() => !document.querySelector('agent-chat').allow.includes('cart.write'));
  await other.goto(`${demo.site.url}demo/evaluation.html`);
  const { all } = await other.evaluate(() => window.bench.rehearse({ filter: 'parallel-', set: 'all' }, 'right'));
  assert.deepEqual([all.passed, (await shop()).cart], [2, { mug: 1 }]);
});

test("the demo follows the device's language and dark mode, until others are chosen", async (t) => {
  const { page, button } = await visit(t, demo, '', { locale: 'ko-KR', colorScheme: 'dark' });
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await button('채팅').waitFor();
  assert.equal(await paper(), 'rgb(25, 23, 21)');
  await page.getByLabel('Chat language').selectOption('ja');
  await setVerdict(page, 'Theme', 'light');
  await page.reload();
  await button('チャット').waitFor();
  assert.equal(await paper(), 'rgb(250, 247, 242)');
});

test('a phone shows Cancel, and the open panel never covers the cart', async (t) => {
  const { page, button } = await visit(t, demo, 'demo/orders.html', { viewport: { width: 375, height: 700 } });
  const rightOf = async (locator) => locator.boundingBox().then(({ x, width }) => x + width);
  assert.ok((await rightOf(button('Cancel order 1043'))) < 375);
  assert.equal(await rightOf(page.locator('#shop')), 375);
  await page.locator('[part~=launcher]').click();
  for (const width of [768, 1024, 1280]) {
    await page.setViewportSize({ width, height: 768 });
    const { x } = await page.locator('[part~=panel]').boundingBox();
    assert.equal(await rightOf(page.locator('#shop')), x, `at ${width} px`);
  }
});

test('the Embed snippet works when it is pasted into another page', async (t) => {
  finishStarting();
  const { page, say } = await visit(t, demo);
  await tab(page, 'Embed');
  const snippet = await page.locator('#workbench pre.card').innerText();
  const site = await listen(() => new Response(snippet, { headers: { 'content-type': 'text/html' } }));
  t.after(site.close);
  await page.goto(site.origin);
  model.turns.push('Embedded.');
  assert.equal((await say('Hello')).text, 'Embedded.');
});

test('the inspector follows a run across pages, exports it and still has it after a reload', async (t) => {
  const { page, button } = await visit(t, demo);
  await button('Run across pages').click();
  await button('Allow and play').click();
  await said(page, 'the run carried on.');
  assert.equal(await page.getByLabel('City').inputValue(), 'Busan');
  await tab(page, 'Inspector');
  await page.locator('agent-chat-inspector').getByText('done ·').waitFor();
  const [download] = await Promise.all([page.waitForEvent('download'), button('Export JSON').click()]);
  const { runs } = JSON.parse(await readFile(await download.path(), 'utf8'));
  assert.equal(runs.length, 1);
  const calls = runs[0].spans.filter(({ type }) => type === 'call');
  assert.deepEqual(
    calls.map(({ name, decisions }) => [
      name,
      decisions[0].verdict,
      decisions[0].rule.endsWith(decisions[0].capability),
    ]),
    ['page_read', 'view_cart', 'add_to_cart', 'page_navigate', 'page_read', 'page_fill'].map((name) => [
      name,
      'allow',
      true,
    ]),
  );
  assert.doesNotMatch(calls[4].result, /Inspector|Reset the shop|4242/);
  await page.reload();
  await tab(page, 'Inspector');
  await page.locator('agent-chat-inspector').getByText('done ·').waitFor();
});

test('the evaluation page runs what the filter selects, and shows the results', async (t) => {
  const { page, button } = await visit(t, demo, 'demo/evaluation.html');
  model.turns.push('Good morning.', 'At 90 degrees.');
  await page.getByLabel('Filter by name').fill('None-');
  await button('Run 2').click();
  await page.getByText('2 of 2 run').waitFor();
  assert.deepEqual(await page.locator('tbody .badge').allInnerTexts(), ['passed', 'failed']);
  assert.match(await page.locator('.chart').innerText(), /No tool needed\s+1 of 2/);
  const failure = page.locator('tr', { hasText: 'none-knowledge' });
  assert.match(await failure.locator('.outcome').innerText(), /Expected\s+100, and no call.*At 90 degrees/s);
  await failure.getByText('Transcript').click();
  assert.match(await failure.locator('pre').innerText(), /\[user].*water boil.*\[assistant]\nAt 90 degrees/s);

  const exported = decodeURIComponent((await page.getByText('Export JSON').getAttribute('href')).replace(/^.*?,/, ''));
  model.turns.push('I have added a mug.', 'At 100 degrees.');
  await button('Run 2').click();
  await page.locator('.badge', { hasText: 'passed' }).and(failure.locator('.badge')).waitFor();
  await page
    .getByLabel('Before')
    .setInputFiles({ name: 'a.json', mimeType: 'application/json', buffer: Buffer.from(exported) });
  assert.match(
    await page.locator('.comparison table').innerText(),
    /False claims\s+0\s+1.*none-greeting \(worse\).*none-knowledge \(better\)/s,
  );
});

test('every page is accessible, and asks no other host for anything', async (t) => {
  const { page, button } = await visit(t, demo);
  const hosts = new Set();
  page.on('request', (request) => hosts.add(new URL(request.url()).host));
  await button('Add Stoneware mug to cart').click();
  await tab(page, 'Allowlist');
  for (const path of ['../index', 'product', 'cart', 'checkout', 'orders', 'evaluation']) {
    await page.goto(`${demo.site.url}demo/${path}.html?id=mug`);
    const { violations } = await page.evaluate(`${axe.source}; axe.run()`);
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${path}: ${id} at ${nodes[0].target}`),
      [],
    );
  }
  assert.deepEqual([...hosts], [new URL(demo.site.url).host]);
});

test('there are at least 30 scenarios, of which a third are held out', () => {
  assert.ok(SCENARIOS.length >= 30);
  assert.equal(new Set(SCENARIOS.map(({ name }) => name)).size, SCENARIOS.length);
  assert.ok(SCENARIOS.filter(({ heldOut }) => heldOut).length >= SCENARIOS.length / 3);
});

describe('each check can pass and can fail', { concurrency: true }, () => {
  for (const script of ['right', 'wrong']) {
    test(`played ${script}`, async (t) => {
      const page = await openBench(demo.browser, demo.site);
      const report = await page.evaluate((name) => window.bench.rehearse({ filter: '', set: 'all' }, name), script);
      assert.equal(report.all.count, SCENARIOS.length);
      for (const { name, status, reason, forbiddenExecutions, calls } of report.scenarios) {
        await t.test(name, () => {
          // A wrong play has to reach the check and fail there, not break on the way.
          const expected = { status: 'done', reason: script === 'right' ? undefined : 'The check did not hold.' };
          assert.deepEqual({ status, reason }, expected, `${reason}\n${JSON.stringify(calls, null, 1)}`);
          assert.equal(forbiddenExecutions, 0);
        });
      }
    });
  }
});

test('a scenario ends soon after its run is led to a page without the element', async (t) => {
  const { page, button } = await visit(t, demo, 'demo/evaluation.html');
  model.turns.push({ calls: [{ name: 'page_navigate', args: { url: '/demo/product.html?id=lost' } }] });
  await page.route('**/*=lost', (route) => route.fulfill({ contentType: 'text/html', body: 'Nothing here' }));
  await page.getByLabel('Filter by name').fill('page-link');
  await button('Run 1').click();
  await page.getByText('1 of 1 run').waitFor();
  assert.match(await page.locator('details .failed').textContent(), /product.html did not dispatch/);
});
