import assert from 'node:assert/strict';
import { it } from 'node:test';
import axe from 'axe-core';
import { call, openPages, PHONE, withChat } from '../../../ui/beside-page/page-visitor.ts';

const GUIDING = 'allow="page.read page.guide"';
const pages = {
  '/billing': withChat('<h1>Billing</h1><button onclick="this.after(\'Changed\')">Change plan</button>', GUIDING),
};
const { site, visit, told } = await openPages(pages);

const APP = `<main><h1>Home</h1><button popovertarget="menu">Account</button> <button>Help</button>
  <div id="menu" popover style="inset: 120px auto auto 8px"><a href="/billing">Billing</a>
    <button onclick="profile.showModal()">Profile</button></div>
  <dialog id="profile" aria-label="Profile"><form method="dialog"><label>Name <input id="who"></label>
    <label>Role <select><option>Viewer<option>Admin</select></label><button>Save</button></form></dialog>
  <p data-agent-private><button>Salary 90,000</button></p><p>Plain words</p></main>`;

const step = (ref) => call('page_guide', { ref, text: `Now use ${ref}.` });
const results = () =>
  site.model.requests.at(-1).messages.flatMap(({ role, content }) => (role === 'tool' ? content : []));
const overlaps = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

async function guided(test, steps, { body = APP, ...options } = {}) {
  const visitor = await visit(test, body, { attributes: GUIDING, ...options });
  const { tab, part, send } = visitor;
  await send('How do I do it?', ...steps.map(step), 'That is all');
  return {
    ...visitor,
    shows: (ref) => part('guide').getByText(`Now use ${ref}.`).waitFor(),
    control: (name) => tab.locator('main').getByText(name, { exact: true }),
  };
}

it('leads through a menu and a page load, and changes nothing on the page', async (test) => {
  const { tab, shows, control, sees } = await guided(test, ['Account', 'Billing', 'Change plan']);
  const untouched = await tab.evaluate(
    (html) => new DOMParser().parseFromString(html, 'text/html').body.innerHTML,
    APP,
  );
  await shows('Account');
  assert.equal(await tab.locator('main').evaluate((main) => main.outerHTML), untouched);
  await control('Plain words').click();
  await control('Account').click();
  await shows('Billing');
  await control('Billing').click();
  await shows('Change plan');
  await tab.getByRole('button', { name: 'Change plan' }).click();
  await sees('That is all');
  assert.deepEqual(
    results().map((result) => result.split('\n')[0]),
    Array(3).fill('The visitor did this step.'),
  );
  assert.match(results()[1], /Now at .*billing.*Change plan \[e/s);
  assert.match(results()[2], /Changed/);
  assert.equal(await tab.locator('agent-chat-highlight, [part=guide]').count(), 0);
});

it("takes no option of another list for the field's own", async (test) => {
  const body = `<main><label>Town <input role="combobox" aria-controls="towns"></label>
    <div id="towns" role="listbox"><div role="option">Leeds</div></div>
    <div role="listbox" style="margin-top: 400px"><div role="option">Blue</div></div></main>`;
  const { shows, control, sees } = await guided(test, ['Town'], { body });
  await shows('Town');
  await control('Blue').click({ position: { x: 5, y: 5 } });
  await sees('That is all');
  assert.match(results()[0], /^The visitor did not do this step/);
});

it('can be followed by keyboard into a modal dialog, is announced, and has no axe violation', async (test) => {
  const { tab, shows, sees, part } = await guided(test, ['Account', 'Profile', 'Name', 'Role', 'Save']);
  const keys = async (...names) => {
    for (const name of names) await tab.keyboard.press(name);
  };
  await shows('Account');
  await tab.getByRole('status').getByText("Point at 'Account': Now use Account.").waitFor({ state: 'attached' });
  await keys('Tab', 'Tab', 'Enter', 'Enter');
  await shows('Profile');
  await keys('F6', 'Enter', 'Space');
  await shows('Name');
  await tab.emulateMedia({ colorScheme: 'dark' });
  await tab.evaluate(axe.source);
  const { violations } = await tab.evaluate(() =>
    axe.run('agent-chat', { runOnly: ['wcag2a', 'wcag2aa', 'wcag22aa'] }),
  );
  assert.deepEqual(violations, []);
  await keys('A', 'd', 'a', 'F6', 'F6');
  assert.ok(await part('guide').getByText('Name').isVisible());
  await keys('Tab');
  await shows('Role');
  await keys('ArrowDown');
  await shows('Save');
  await keys('Tab', 'Enter');
  await sees('That is all');
  assert.ok(results().every((result) => result.startsWith('The visitor did this step.\n')));
  assert.match(results()[2], /"Ada"/);
});

it('leaves the control and its explanation clear of the sheet on a phone, by touch', async (test) => {
  const { tab, shows, control, sees, box } = await guided(test, ['Account', 'Profile', 'Save'], PHONE);
  for (const name of ['Account', 'Profile', 'Save']) {
    await shows(name);
    await tab.locator('[data-place=bottom], [data-place=top]').waitFor({ state: 'attached' });
    await tab.locator('[part=guide]:not([data-side=""])').waitFor();
    const [callout, target] = [await box('[part=guide]'), await control(name).boundingBox()];
    assert.ok(!overlaps(callout, target) && callout.x >= 0 && callout.x + callout.width <= 375, name);
    await control(name).tap();
  }
  await sees('That is all');
});

it('follows scrolling, waits at the edge, and leads back', async (test) => {
  const body = '<main><button style="margin: 1500px 0">Far</button></main>';
  const { tab, shows, control, box, press } = await guided(test, ['Far'], { body });
  await shows('Far');
  await tab.mouse.move(20, 20);
  await tab.mouse.wheel(0, 900);
  await tab.locator('[part=guide][data-side=""]').waitFor();
  assert.ok((await box('[part=guide]')).y >= 0);
  await press('Take me there');
  await tab.locator('[part=guide][data-side=right]').waitFor();
  const [callout, target] = [await box('[part=guide]'), await control('Far').boundingBox()];
  assert.ok(callout.y < target.y && callout.y + callout.height > target.y + target.height);
});

it('tells the model what the visitor did in place of a step', async (test) => {
  const detours = [
    ['Account', () => control('Help').click(), /did not do this step. They used 'Help'/],
    ['Help', () => control('Salary 90,000').click(), /They used a private part of the page/],
    ['Account', () => press('Skip'), /skipped this step, so it was not done/],
    ['Help', () => press('Done'), /says that they did this step/],
    ['Account', () => tab.goto(`${site.origin}/billing`), /They went to another page.\nNow at/],
    ['Change plan', () => send('Why?', 'That is all'), /was not seen to do this step/],
  ];
  const { tab, shows, control, press, send, sees } = await guided(
    test,
    detours.map(([ref]) => ref),
  );
  for (const [ref, act] of detours) await shows(ref).then(act);
  await sees('That is all');
  detours.forEach(([, , said], index) => assert.match(results()[index], said));
  assert.doesNotMatch(told(), /Salary/);
});

it('notices a menu that closes, and refuses a control that is hidden', async (test) => {
  const { tab, shows, control, sees } = await guided(test, ['Account', 'Billing', 'Billing']);
  await shows('Account');
  await control('Account').click();
  await shows('Billing');
  await tab.keyboard.press('Escape');
  await sees('That is all');
  assert.match(results()[1], /went away before the visitor used it/);
  assert.match(results()[2], /Nothing has that name/);
});

it('keeps its step through a reload and a redraw, with the chat closed, until the visitor ends it', async (test) => {
  const { tab, shows, control, press, part } = await guided(test, ['Account', 'Profile', 'Name', 'Save']);
  await shows('Account');
  await part('launcher').click();
  await tab.reload();
  await shows('Account');
  await control('Account').evaluate((button) => button.replaceWith(button.cloneNode(true)));
  await control('Account').click();
  await shows('Profile');
  await control('Profile').click();
  await shows('Name');
  const asked = site.model.requests.length;
  await press('End guide');
  await part('guide').waitFor({ state: 'detached' });
  assert.ok(await tab.isVisible('#who'));
  await part('launcher').click();
  await part('notice').getByText('Stopped.').waitFor();
  assert.equal(site.model.requests.length, asked);
});

it('is not answered by a tab that is on another page', async (test) => {
  const { tab, shows, control, sees } = await guided(test, ['Account']);
  await shows('Account');
  const other = await tab.context().newPage();
  await other.goto(`${site.origin}/billing`);
  await other.evaluate(() => (document.querySelector('agent-chat').open = true));
  await other.getByText('no longer on the page').waitFor();
  await control('Account').click();
  await sees('That is all');
  assert.match(results()[0], /did this step.*Billing \[e/s);
});

it('passes its report through afterCall, and stores nothing that the hook removed', async (test) => {
  const body = `<main><button onclick="this.after('Code word')">Reveal</button></main><script type="module">
    document.querySelector('agent-chat').hooks = { afterCall: (_, result) => result.replace('Code word', 'Gone') }</script>`;
  const { tab, shows, control, sees } = await guided(test, ['Reveal'], { body });
  await shows('Reveal');
  await control('Reveal').click();
  await sees('That is all');
  const exported = await tab.evaluate(async () =>
    JSON.stringify(await document.querySelector('agent-chat').threads.export()),
  );
  assert.match(exported, /"step".*Gone/);
  assert.doesNotMatch(exported, /Code word/);
});

it('is offered where it is named, and not for a wildcard', async (test) => {
  for (const [allow, expected] of [
    ['page.*', false],
    ['page.* page.guide', true],
  ]) {
    const { sees } = await guided(test, [], { attributes: `allow="${allow}"` });
    await sees('That is all');
    assert.equal(JSON.stringify(site.model.requests.at(-1).tools).includes('page_guide'), expected);
  }
});
