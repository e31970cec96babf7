import assert from 'node:assert/strict';
import { it } from 'node:test';
import { ALLOWED, call, click, openPages, withChat } from '../../../ui/beside-page/page-visitor.ts';

const html = (text) => new Response(text, { headers: { 'content-type': 'text/html' } });
let submits = 0;
const { site, visit, told } = await openPages({
  '/saved': () => (submits++, html(withChat('<h1>Saved</h1>', ALLOWED))),
  '/receipt': () => (submits++, html('<h1>Receipt</h1>')),
});

const form = (action) => `<form action="${action}"><button>Save</button></form><a href="/saved">Onward</a>`;
const attributes = ALLOWED;

it('tells the model of Back after a submit, and asks before a second one', async (test) => {
  submits = 0;
  const { tab, send, card } = await visit(test, form('/receipt'), { attributes });
  await send('Save it', click('Save'), click('Save'));
  await tab.getByText('Receipt').waitFor();
  await tab.goBack();
  await card("Click 'Save'");
  assert.match(told(), /Clicked 'Save'\. The visitor then pressed Back/);
  assert.equal(submits, 1);
});

it('does not take the visitor forward after Back while the model thinks, until they write again', async (test) => {
  const { tab, send, card, press, sees } = await visit(test, form('/saved'), { attributes });
  let think;
  const thinking = new Promise((resolve) => (think = resolve));
  await send(
    'Go on',
    click('Onward'),
    () => (think(), { hold: new Promise(() => {}) }),
    call('page_navigate', { url: '/saved' }),
    'Staying',
  );
  await thinking;
  await tab.goBack();
  await card('Open ');
  assert.match(told(), /pressed Back/);
  await press('Deny');
  await sees('Staying');
  await send('Go on after all', click('Onward'), call('page_navigate', { url: 'back' }), click('Onward'), 'Arrived');
  await sees('Arrived');
  assert.equal(tab.url(), `${site.origin}/saved`);
});

it('tells the model when the visitor types another address', async (test) => {
  const { tab, send, card } = await visit(test, '<button>Tidy</button>', { attributes });
  let think;
  const thinking = new Promise((resolve) => (think = resolve));
  await send(
    'Tidy up',
    click('Tidy'),
    () => (think(), { hold: new Promise(() => {}) }),
    call('page_navigate', { url: '/start' }),
  );
  await thinking;
  await tab.goto(`${site.origin}/saved`);
  await card('Open ');
  assert.match(told(), /went to another page by themselves/);
});

it('leaves native dialogs to the visitor, and tells the model what they said and the answers', async (test) => {
  const body = `<button onclick="alert('Careful'); confirm('Really?'); prompt('Which name?'); prompt('Password')">Rename</button>`;
  const { tab, send, sees } = await visit(test, body, { attributes });
  tab.on('dialog', (dialog) =>
    dialog.type() === 'confirm'
      ? dialog.dismiss()
      : dialog.accept(dialog.message() === 'Password' ? 'hunter22' : 'Grace'),
  );
  await send('Rename it', click('Rename'), 'Over');
  await sees('Over');
  assert.match(told(), /alert.*Careful.*chose Cancel.*Really\?.*Which name\?.*Answer: Grace.*Answer: \(hidden\)/);
  assert.doesNotMatch(told(), /hunter22/);
});
