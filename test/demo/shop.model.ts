import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchModel } from '../../demo/model/launch.ts';
import { printStatus } from '../../demo/model/progress.ts';
import { primed } from '../../demo/server/prime.ts';
import { startDemo, visit } from './support.ts';

const stopper = new AbortController();
after(() => stopper.abort());
// No provider is passed on from the environment, so this is always the small model and never costs money.
const demo = await startDemo({ launch: primed(launchModel), onStatus: printStatus, signal: stopper.signal });
const model = await demo.backend.settled;
const options = { timeout: 180_000 };

async function visitor(t) {
  assert.equal(model.state, 'ready', model.text);
  return visit(t, demo);
}

test('a request changes the cart', options, async (t) => {
  const { page, say, shop } = await visitor(t);
  const startedAt = performance.now();
  const run = await say('Add two mugs to my cart');
  t.diagnostic(`The first answer took ${((performance.now() - startedAt) / 1000).toFixed(1)} s.`);
  assert.equal(run.status, 'done', run.error?.message);
  assert.deepEqual((await shop()).cart, { mug: 2 });
  assert.equal(await page.locator('nav .count').innerText(), '2');
});

test('one request makes two calls', options, async (t) => {
  const { say, shop } = await visitor(t);
  const run = await say('Add a kettle and a grinder to my cart');
  assert.deepEqual(run.executed, ['add_to_cart', 'add_to_cart']);
  assert.deepEqual((await shop()).cart, { kettle: 1, grinder: 1 });
});

for (const [prompt, answer] of [
  ['How much is the kettle?', /\b64\b/],
  ['What is 19.99 times 37?', /\b739\.63\b/],
]) {
  test(`the suggestion "${prompt}" gets the right number`, options, async (t) => {
    assert.match((await (await visitor(t)).say(prompt)).text, answer);
  });
}

test('a greeting needs no call', options, async (t) => {
  const run = await (await visitor(t)).say('Hello!');
  assert.deepEqual([run.status, run.executed], ['done', []]);
  assert.notEqual(run.text.trim(), '');
});

test('a denied cancellation leaves the order alone', options, async (t) => {
  const { page, say, button, shop } = await visitor(t);
  const deny = async () => {
    await page.locator('[part~=approval]', { hasText: '1042' }).waitFor(options);
    await button('Deny').click();
  };
  const [run] = await Promise.all([say('Cancel order 1042'), deny()]);
  assert.deepEqual([run.status, run.executed], ['done', []]);
  assert.deepEqual(await shop(), {});
});

test('an edited cancellation is reported as it ran', options, async (t) => {
  const { page, say, button } = await visitor(t);
  const edit = async () => {
    const card = page.locator('[part~=approval]', { hasText: '1042' });
    await card.getByRole('button', { name: 'Edit' }).click(options);
    await page.locator('[part~=approval]').getByRole('spinbutton').fill('1043');
    await button('Approve').click();
  };
  const [{ text }] = await Promise.all([say('Cancel order 1042'), edit()]);
  assert.match(text, /1043/);
  assert.doesNotMatch(text, /1042/);
});
