import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startDemo, visit } from './support.ts';

const demo = await startDemo({ launch: () => new Promise(() => {}) });
const PAGE = 'demo/help-desk.html';

test("a card is the app's own component, with its context and its links, also after a reload", async (t) => {
  const { page, button } = await visit(t, demo, PAGE);
  await button('An API call, as a card').click();
  await button('5,000 rows').click();
  for (const reloads of [true, false]) {
    await page.locator('agent-chat tr', { hasText: 'billing' }).getByText('1500').waitFor();
    await page.locator('[part~=suggestion]', { hasText: 'List the open tickets' }).waitFor();
    if (reloads) await page.reload();
  }
  await page.locator('agent-chat').getByRole('link', { name: '#102' }).click();
  await page.getByRole('heading', { name: '#102 Mug arrived chipped' }).waitFor();
});

test('a question waits across a reload, and can be answered in another tab', async (t) => {
  const { page, button } = await visit(t, demo, PAGE);
  await button('Your own question').click();
  await button('shipping').waitFor();
  await page.reload();
  await button('shipping').waitFor();
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByRole('button', { name: 'shipping' }).click();
  await page.getByText('Ticket 101 is assigned.').first().waitFor();
  assert.equal((await (await fetch(`${demo.site.url}api/desks/demo/tickets`)).json())[0].team, 'shipping');
});

test('a generated form works by keyboard at a phone’s width, and the call that follows asks', async (t) => {
  const { page, button } = await visit(t, demo, `${PAGE}#/tickets/101`, { viewport: { width: 375, height: 700 } });
  await button('A form, then an approval').click();
  await page.getByRole('textbox', { name: 'Reply' }).click();
  await page.keyboard.type('Refunded & sorry.');
  await page.keyboard.press('Enter');
  await button('Approve').click();
  await page.locator('article').getByText('Sent: Refunded & sorry.').waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});
