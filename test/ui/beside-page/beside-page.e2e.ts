import assert from 'node:assert/strict';
import { it } from 'node:test';
import { ALLOWED, ASKING, call, click, fill, openPages, PHONE, withChat } from './page-visitor.ts';

const { visit } = await openPages({ '/next': withChat('<h1>Next</h1>', ALLOWED) });

const FORM = `<form onsubmit="event.preventDefault(); document.title = 'sent'"><label>Name <input name="who"></label></form>`;
const DIALOG = `<button id="open" onclick="document.querySelector('dialog').showModal()">Profile</button>
  <dialog closedby="any" style="margin-left: 20px">${FORM}</dialog>`;
const TRAP = `<div role="dialog" aria-modal="true" hidden>${FORM}</div><button id="open">Profile</button><script>
  const box = document.querySelector('[role=dialog]');
  const trap = ({ target }) => box.hidden || box.contains(target) || box.querySelector('input').focus();
  document.querySelector('#open').onclick = () => setTimeout(() => ((box.hidden = false), trap({})), window.delay);
  document.addEventListener('focusin', trap, true);
  document.addEventListener('keydown', ({ key }) => key === 'Escape' && (box.hidden = true), true);
</script>`;

const overlaps = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

for (const layout of ['launcher', 'sidebar', 'inline']) {
  it(`lodges in a native modal dialog as a ${layout}, and goes home when that is removed`, async (test) => {
    const attributes = `${ASKING} layout="${layout}"`;
    const { tab, send, press, sees, part } = await visit(test, DIALOG, { attributes, closed: layout === 'inline' });
    await tab.click('#open');
    await part('input').click();
    await send('Call me Grace', fill({ Name: 'Grace' }), 'Renamed');
    await press('Approve');
    await sees('Renamed');
    await part('input').press('Escape');
    assert.equal(await tab.inputValue('dialog[open] [name=who]'), 'Grace');
    await tab.evaluate(() => document.querySelector('dialog').remove());
    await tab.locator('body > agent-chat').waitFor({ state: 'attached' });
    assert.equal(await tab.locator('agent-chat-placeholder').count(), 0);
  });
}

it('lets a framework insert before the element and remove it while it is away', async (test) => {
  const { tab } = await visit(test, DIALOG);
  await tab.click('#open');
  for (const method of ['insertBefore', 'removeChild']) {
    await tab.locator('dialog > agent-chat').waitFor({ state: 'attached' });
    await tab.evaluate((method) => {
      const chat = document.querySelector('agent-chat');
      document.body[method](...(method === 'removeChild' ? [chat] : [new Comment(), chat]));
    }, method);
  }
  assert.equal(await tab.locator('agent-chat, agent-chat-placeholder').count(), 0);
});

it('keeps a sentence out of a dialog that takes the focus halfway through it', async (test) => {
  const { tab, part } = await visit(test, TRAP);
  await tab.evaluate(() => (window.delay = 600));
  await tab.click('#open');
  await part('input').click();
  await tab.keyboard.type('one ');
  await tab.locator('[role=dialog] > agent-chat').waitFor({ state: 'attached' });
  await tab.keyboard.type('two');
  assert.deepEqual([await part('input').inputValue(), await tab.inputValue('[name=who]')], ['one two', '']);
  await tab.keyboard.press('Escape');
  assert.ok(await tab.isVisible('[name=who]'));
});

it('moves off a target, and off a corner button when lifted', async (test) => {
  const body = `<style>agent-chat { --agent-chat-lift: 70px } body > button { position: fixed; right: 30px }</style>
    <button id="target" style="top: 300px">Archive</button><button id="corner" style="bottom: 30px">Top</button>`;
  const { tab, send, card, box } = await visit(test, body);
  assert.ok(!overlaps(await box('#corner'), await box('[part=launcher]')));
  assert.ok(overlaps(await box('#target'), await box('[part=panel]')));
  await send('Archive it', click('Archive'));
  await card("Click 'Archive'");
  await tab.locator('[data-place=across]').waitFor({ state: 'attached' });
  assert.ok(!overlaps(await box('#target'), await box('[part=panel]')));
});

it('folds to a sheet on a phone, away from the target, until the visitor unfolds it', async (test) => {
  const body = '<button id="target" style="position: fixed; bottom: 100px">Archive</button>';
  const { tab, send, press, sees, box } = await visit(test, body, PHONE);
  await send('Archive it', click('Archive'), 'Archived');
  await tab.locator('[data-place=top]').waitFor({ state: 'attached' });
  assert.ok(!overlaps(await box('#target'), await box('[part=panel]')));
  await press('Approve');
  await sees('Archived');
  await press('Show the whole chat');
  assert.ok((await box('[part=panel]')).height > 600);
});

it('stays a sheet on the page that a run loads, and names the click there', async (test) => {
  const { send, sees, box } = await visit(test, '<a href="/next">Onward</a>', { ...PHONE, attributes: ALLOWED });
  await send('Go on', click('Onward'), 'Arrived');
  await sees('Arrived');
  await sees("Click 'Onward'");
  assert.ok((await box('[part=panel]')).height < 334);
});

it('goes between a dialog and the chat with F6', async (test) => {
  const { tab, part } = await visit(test, TRAP);
  await tab.click('#open');
  await tab.locator('[role=dialog] > agent-chat').waitFor({ state: 'attached' });
  await tab.keyboard.press('F6');
  await tab.keyboard.type('chat');
  await tab.keyboard.press('F6');
  await tab.keyboard.type('page');
  assert.deepEqual([await part('input').inputValue(), await tab.inputValue('[name=who]')], ['chat', 'page']);
});

const CARD = `<script type="module">document.querySelector('agent-chat').tools = [{
  name: 'rate', description: 'Rate', inputSchema: { type: 'object' }, execute: () => 'Shown',
  render({ container }) {
    container.innerHTML ||= '<button onclick="this.append(1)">Like</button><input aria-label="Why">';
  },
}]</script>`;
const MENU = `<button id="open" aria-expanded="false">Account</button><p id="menu" hidden>Log out</p><script>
  const opener = document.querySelector('#open');
  const show = (open) => ((menu.hidden = !open), (opener.ariaExpanded = open));
  document.addEventListener('click', ({ target }) => show(target === opener));
  document.addEventListener('pointerdown', () => show(false), true);
  document.addEventListener('keyup', () => show(false));
  document.addEventListener('keydown', ({ key }) => key === 'Escape' && show(false), true);
</script>`;

for (const [layer, body, content] of [
  ['menu', MENU, '#menu'],
  ['dialog', DIALOG, '[name=who]'],
]) {
  it(`keeps the clicks and keys in a site's card from its open ${layer}`, async (test) => {
    const { tab, send, sees, press } = await visit(test, body + CARD, { attributes: 'allow="rate"' });
    await send('Rate it', call('rate', {}), 'Rate away');
    await sees('Rate away');
    await tab.click('#open');
    await press('Like');
    await tab.getByLabel('Why').click();
    await tab.keyboard.type('good');
    await tab.keyboard.press('Escape');
    assert.equal(await tab.getByLabel('Why').inputValue(), 'good');
    assert.ok((await tab.getByText('Like1').isVisible()) && (await tab.isVisible(content)));
  });
}
