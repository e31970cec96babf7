import assert from 'node:assert/strict';
import { it } from 'node:test';
import { ASKING, call, click, fill, openPages, PHONE, withChat } from '../../../ui/beside-page/page-visitor.ts';

const pages = {};
const { visit, told, clickLast } = await openPages(pages);

const row = (number, customer) =>
  `<tr><td>Invoice ${number}<td>${customer}<td><button onclick="document.title = ${number}">Delete</button>`;
const table = (...rows) => `<table>${rows.join('')}</table>`;
const INVOICES = table(row(1041, 'Initech'), row(1042, 'Acme'));
const PROFILE = `<label>Name <input id="who" value="Ada"></label>
  <label>Role <select id="role"><option value="1">Viewer<option value="3">Admin</select></label>
  <fieldset><legend>Size</legend><label><input type="radio" name="size" checked>Small</label>
    <label><input type="radio" name="size" id="large">Large</label></fieldset>
  <label><input type="checkbox" id="news">Newsletter</label><label>Password <input type="password" value="old-secret"></label>`;
const STEPS = ['One', 'Two', 'Three'].map((name) => `<button onclick="this.append('!')">${name}</button>`).join('');

it('names the row, and after a reload finds it again though it has moved', async (test) => {
  const { tab, send, card, press, sees, part } = await visit(test, INVOICES);
  await send('Delete the Acme invoice', clickLast('Delete'), 'Deleted');
  await card("Click 'Delete' in the row 'Invoice 1042, Acme'");
  pages['/start'] = withChat(table(row(1042, 'Acme'), row(1041, 'Initech')));
  await tab.reload();
  await card("Click 'Delete' in the row 'Invoice 1042, Acme'");
  await tab.locator('agent-chat-highlight').waitFor();
  assert.doesNotMatch(await part('approval').innerText(), /\be\d+\b|Ref/);
  await press('Approve');
  await sees('Deleted');
  assert.equal(await tab.title(), '1042');
});

for (const [what, rows] of Object.entries({
  gone: [row(1041, 'Initech')],
  'in doubt': [row(1042, 'Acme'), row(1042, 'Acme')],
})) {
  it(`offers no Approve for a target that is ${what} after a reload`, async (test) => {
    const { tab, send, card, press, sees } = await visit(test, INVOICES);
    await send('Delete the Acme invoice', clickLast('Delete'), 'I could not');
    await card('Invoice 1042');
    pages['/start'] = withChat(table(...rows));
    await tab.reload();
    await card('no longer on the page');
    assert.equal(await tab.getByRole('button', { name: 'Approve' }).count(), 0);
    await press('Deny');
    await sees('I could not');
    assert.match(told(), /no longer on the page/);
  });
}

it('lists a fill by labels with old and new values, and edits it with fitting inputs', async (test) => {
  const { tab, send, card, press, sees, part } = await visit(test, PROFILE);
  await send(
    'Update me',
    fill({ Name: 'Grace', Role: '3', Small: 'Large', Newsletter: true, Password: 'hunter22' }),
    'Updated',
  );
  await card('Grace');
  assert.equal(
    (await part('approval').locator('dl').innerText()).replace(/\s+/g, ' '),
    'Name Ada Grace Role Viewer Admin Size Small Large Newsletter No Yes Password (hidden)',
  );
  await part('approval').getByRole('button', { name: 'Edit' }).click();
  await part('approval').getByLabel('Name').fill('Joan');
  await part('approval').getByLabel('Role').selectOption('Viewer');
  await press('Approve');
  await sees('Updated');
  const values = await Promise.all([
    tab.inputValue('#who'),
    tab.inputValue('#role'),
    tab.isChecked('#large'),
    tab.inputValue('[type=password]'),
  ]);
  assert.deepEqual(values, ['Joan', '1', true, 'hunter22']);
});

it("asks in the chat's language", async (test) => {
  const { send, card } = await visit(test, INVOICES, { attributes: `${ASKING} lang="ko"` });
  await send('지워 줘', clickLast('Delete'));
  await card('‘Invoice 1042, Acme’ 행의 ‘Delete’ 클릭');
});

it('approves routine actions for one request, and still asks for the rest', async (test) => {
  const weighty = {
    Save: '<form onsubmit="return false"><button>Save</button></form>',
    Publish: '<button data-agent-confirm>Publish</button>',
    'Pay now': '<button>Pay now</button>',
    삭제: '<button>삭제</button>',
    OK: '<div role="dialog"><p>Delete invoice 1042 for good?</p><button>OK</button></div>',
    Keep: '<form><button type="button">Keep</button></form>',
    Order: '<button>Order</button>',
    'Get Pro ₹499': '<button>Get Pro ₹499</button>',
    Usuń: '<button lang="pl">Usuń</button>',
    Done: '<button hx-delete="/x">Done</button>',
    cog: '<button><i class="fa fa-cog"></i></button>',
    Elsewhere: '<a href="http://127.0.0.1:1/">Elsewhere</a>',
  };
  const names = Object.keys(weighty);
  const { tab, send, card, press, sees, part } = await visit(test, STEPS + Object.values(weighty).join(''));
  const sign = part('notice').getByText('without asking');
  await send('Do it all', click('One'), click('Two'), ...names.map(click), 'Finished');
  await press('Approve for this request');
  for (const name of names) {
    await card(`Click '${name}'`);
    assert.ok(await sign.isVisible());
    assert.equal(await tab.getByRole('button', { name: 'Approve for this request' }).count(), 0);
    await press('Deny');
  }
  await sees('Finished');
  await sign.waitFor({ state: 'hidden' });
  assert.ok(await tab.getByText('Two!').isVisible());
  await send('One more', click('Three'));
  await card("Click 'Three'");
});

const SENDING = `<form action="/sent" onsubmit="sent.push('event'); return false">
  <label>Sort <select name="sort"><option>Name<option>Price</select></label></form><script>
  const sent = [], [form] = document.forms, [select] = form;</script>`;
const sortByPrice = fill({ Sort: 'Price' });
const clickHeldForm = () => click(/page_click with the ref (e\d+)/.exec(told())[1]);

for (const [how, script] of Object.entries({
  'requestSubmit()': 'form.requestSubmit()',
  'an event': "form.dispatchEvent(new Event('submit', { bubbles: true, cancelable: true }))",
  'a timer': 'setTimeout(() => form.requestSubmit(), 300)',
  'submit()': 'form.submit()',
})) {
  it(`holds back a submit by ${how} that the run's approval does not cover, and asks for it`, async (test) => {
    pages['/sent'] = withChat('<h1>Sorted</h1><script>const sent = [location.search]</script>');
    const listener = `<script>select.addEventListener('change', () => ${script})</script>`;
    const { tab, send, card, press, sees } = await visit(test, STEPS + SENDING + listener);
    const wait = how === 'a timer' ? [call('page_wait', { seconds: 0.5 })] : [];
    await send('Sort it', click('One'), sortByPrice, ...wait, clickHeldForm, 'It is sorted');
    await press('Approve for this request');
    await card("Submit the form 'Sort'");
    assert.match(told(), /It was not sent/);
    assert.deepEqual(await tab.evaluate('sent'), []);
    await press('Approve');
    await sees('It is sorted');
    assert.deepEqual(await tab.evaluate('sent'), [how === 'submit()' ? '?sort=Price' : 'event']);
  });
}

it('tells the model when an approved action made the page submit a form', async (test) => {
  const listener = "<script>select.addEventListener('change', () => form.requestSubmit())</script>";
  const { tab, send, press, sees } = await visit(test, SENDING + listener);
  await send('Sort it', sortByPrice, 'It is sorted');
  await press('Approve');
  await sees('It is sorted');
  assert.match(told(), /made the page submit a form/);
  assert.deepEqual(await tab.evaluate('sent'), ['event']);
});

it("lets a site's tool submit just after a covered action", async (test) => {
  const tool = `<script type="module">document.querySelector('agent-chat').tools = [
    { name: 'save', description: 'Save', inputSchema: { type: 'object' }, execute: () => form.requestSubmit() }]</script>`;
  const attributes = 'allow="page.read save" ask="page.act"';
  const { tab, send, press, sees } = await visit(test, SENDING + tool, { attributes });
  await send('Sort it', sortByPrice, call('save', {}), 'Saved');
  await press('Approve for this request');
  await sees('Saved');
  assert.deepEqual(await tab.evaluate('sent'), ['event']);
});

it('shows the values of the reloaded page, so that one Approve is enough', async (test) => {
  const { tab, send, card, press, sees } = await visit(test, PROFILE);
  await tab.fill('#who', 'Typed');
  await send('Rename me', fill({ Name: 'Grace' }), 'Renamed');
  await card('Typed');
  pages['/start'] = withChat(`${PROFILE}<script>setTimeout(() => (who.value = 'Fetched'), 700)</script>`);
  await tab.reload();
  await card('Fetched');
  await press('Approve');
  await sees('Renamed');
  assert.equal(await tab.inputValue('#who'), 'Grace');
});

it("asks in the site's own words, with one ring at a time", async (test) => {
  const { tab, send, card, press } = await visit(test, STEPS);
  await tab.evaluate(() => (document.querySelector('agent-chat').strings = { actions: { clickOn: 'Tap {0}' } }));
  await send('Press two', click('One'), click('Two'));
  await press('Approve');
  await card("Tap 'Two'");
  assert.equal(await tab.locator('agent-chat-highlight').count(), 1);
});

it('keeps the scroll-down button off the answers, and the composer off the notice, on a phone', async (test) => {
  const { tab, send, card, press, part, box } = await visit(test, `${STEPS}<button>Remove</button>`, PHONE);
  await send('Do it all', click('One'), click('Remove'));
  await press('Approve for this request');
  await card("Click 'Remove'");
  const [notice, composer] = [await part('notice').boundingBox(), await box('[part=composer]')];
  assert.ok(composer.y - (notice.y + notice.height) > 10);
  await part('approval').hover();
  await tab.mouse.wheel(0, -20);
  await tab.locator('.jump').waitFor({ state: 'attached' });
  await tab.locator('.jump button').waitFor({ state: 'hidden' });
  await tab.mouse.wheel(0, -2000);
  await tab.locator('.jump button').waitFor();
});

it('ends that approval with a message sent during the run', async (test) => {
  const { send, card, press } = await visit(test, `${STEPS}<button>Remove</button>`);
  await send('Do it all', click('One'), click('Remove'));
  await press('Approve for this request');
  await card("Click 'Remove'");
  await send('Wait', click('Two'));
  await press('Deny');
  await card("Click 'Two'");
});

it('does not offer it on a site that has switched it off', async (test) => {
  const { tab, send, press, sees } = await visit(test, STEPS, { attributes: `${ASKING} without-run-approval` });
  await send('Press one', click('One'), 'Pressed');
  await tab.getByRole('button', { name: 'Approve' }).first().waitFor();
  assert.equal(await tab.getByRole('button', { name: 'Approve' }).count(), 1);
  await press('Approve');
  await sees('Pressed');
});

it('sends the keys that follow a fill to the chat, until the visitor goes into the page', async (test) => {
  const form = `<form onsubmit="document.title = 'sent'; return false"><label>Name <input id="who" value="Ada"></label></form>`;
  const { tab, send, press, sees, part } = await visit(test, form);
  await send('Rename me', fill({ Name: 'Grace' }), 'Renamed', 'Welcome');
  await press('Approve');
  await sees('Renamed');
  await tab.keyboard.type('thanks');
  assert.equal(await part('input').inputValue(), 'thanks');
  await tab.keyboard.press('Enter');
  await sees('Welcome');
  assert.notEqual(await tab.title(), 'sent');
  await tab.click('#who');
  await tab.keyboard.type('!');
  assert.equal(await tab.inputValue('#who'), 'Grace!');
});

it('shows a card from its top once a phone has folded the chat to a sheet', async (test) => {
  const { tab, send, card } = await visit(test, PROFILE, PHONE);
  await send('Update me', fill({ Name: 'Grace', Role: '3' }));
  await card('Grace');
  await tab.waitForFunction(() => {
    const { shadowRoot } = document.querySelector('agent-chat');
    const [approval, transcript] = ['approval', 'transcript'].map((name) =>
      shadowRoot.querySelector(`[part~=${name}]`).getBoundingClientRect(),
    );
    return transcript.height < 300 && Math.abs(approval.top - transcript.top) < 20;
  });
});
