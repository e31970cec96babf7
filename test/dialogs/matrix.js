// Uses the chat beside each library's dialog and menu, in each layout, with a real pointer and keyboard.
// Usage: npm run test:dialogs -- [library...]
import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { build } from 'esbuild';
import { launchChromium, startSite } from '../support/site.ts';
import { file, page, SCRIPT } from '../ui/visitor.ts';

const ALL = [
  'native',
  'bootstrap4',
  'bootstrap5',
  'focus-trap',
  'radix',
  'mui',
  'headless-ui',
  'react-aria',
  'antd',
  'mantine',
  'ark-ui',
  'element-plus',
];
const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
const SETUPS = [
  { name: 'launcher', layout: 'launcher' },
  { name: 'sidebar', layout: 'sidebar' },
  { name: 'inline', layout: 'inline' },
  { name: 'phone', layout: 'launcher', device: PHONE },
];

const browser = await launchChromium();
after(() => browser.close());

async function serve(library) {
  const { outputFiles } = await build({
    entryPoints: [new URL(`libraries/${library}.jsx`, import.meta.url).pathname],
    bundle: true,
    write: false,
    outfile: 'page.js',
    jsx: 'automatic',
    define: { 'process.env.NODE_ENV': '"production"' },
    loader: { '.png': 'dataurl' },
    logLevel: 'error',
  });
  const built = (type) => outputFiles.find(({ path }) => path.endsWith(type))?.text ?? '';
  return startSite({
    '/': page('<main></main><script src="/page.js"></script>', `<link rel="stylesheet" href="/page.css">${SCRIPT}`),
    '/page.js': file('text/javascript; charset=utf-8', built('.js')),
    '/page.css': file(
      'text/css',
      `${built('.css')} main { padding: 40px 40px 120px } agent-chat { --agent-chat-height: 480px }`,
    ),
  });
}

async function visit(test, site, { layout, device }) {
  const context = await browser.newContext(device);
  const tab = await context.newPage();
  const faults = [];
  tab.setDefaultTimeout(6000);
  tab.on('pageerror', (error) => faults.push(error.message));
  test.after(async () => {
    if (process.env.SCREENSHOTS)
      await tab.screenshot({ path: `${process.env.SCREENSHOTS}/${test.fullName ?? test.name}.png` });
    await context.close();
    assert.deepEqual(faults, []);
  });
  await tab.goto(`${site.origin}/?layout=${layout}`);
  const part = (name) => tab.locator(`agent-chat [part~=${name}]`);
  const press = (locator) => (device ? locator.tap() : locator.click());
  const button = (name) => tab.locator('agent-chat').getByRole('button', { name, exact: true });
  const say = async (text, ...turns) => {
    site.model.turns.splice(0, Infinity, ...turns);
    await press(part('input'));
    await tab.keyboard.type(text);
    await tab.keyboard.press('Enter');
    await part('user-message').getByText(text).waitFor({ state: 'attached' });
  };
  const sees = (text) => part('transcript').getByText(text).last().waitFor();
  const tabTo = async (name) => {
    await button(name).and(tab.locator('[aria-disabled=false]')).waitFor();
    for (let presses = 0; presses < 15; presses++) {
      if (await button(name).evaluate((element) => element.matches(':focus'))) return;
      await tab.keyboard.press('Tab', { delay: 30 });
    }
    assert.fail(`Tab does not reach ${name}.`);
  };
  const state = () => tab.evaluate(() => window.site);
  const open = () => layout === 'inline' || press(part('launcher'));
  return { tab, press, button, say, sees, tabTo, state, open, part };
}

const call = (name, args) => ({ calls: [{ name, args }] });
const click = (ref) => call('page_click', { ref });
const guide = (ref) => call('page_guide', { ref, text: `Now use ${ref}.` });
const fillName = (value) => call('page_fill', { fields: [{ ref: 'Name', value }] });

for (const library of process.argv.length > 2 ? process.argv.slice(2) : ALL) {
  const site = await serve(library);
  describe(library, () => {
    after(() => site.close());
    for (const setup of SETUPS) {
      it(`${library}, ${setup.name}: types, denies, stops and approves beside a dialog`, async (test) => {
        const { tab, press, button, say, sees, tabTo, state, open, part } = await visit(test, site, setup);
        const field = tab.locator('input[name=name]');
        await press(tab.getByText('Profile'));
        await field.click();
        await open();
        await say('Rename me', fillName('Eve'), 'Left alone', fillName('Mal'));
        await press(button('Deny'));
        await sees('Left alone');
        await say('Try again', fillName('Mal'));
        await part('approval').waitFor();
        await press(part('stop'));
        await sees('Stopped.');
        assert.deepEqual([await field.inputValue(), (await state()).saved], ['Ada', []]);

        await say('Call me Grace', fillName('Grace'), click('Save'), 'All saved');
        await press(button('Approve'));
        await part('approval').getByText("Click 'Save'").waitFor();
        await field.focus();
        await tabTo('Approve');
        await tab.keyboard.press('Enter');
        await sees('All saved');
        assert.deepEqual((await state()).saved, ['Grace']);
        assert.ok(await field.isVisible());

        await field.press('Escape');
        await field.waitFor({ state: 'hidden' });
        await say('Still there?', 'Still here');
        await sees('Still here');
        await tab.locator(':is(main, body) > agent-chat').waitFor({ state: 'attached' });
      });

      it(`${library}, ${setup.name}: guides through a menu and a dialog`, async (test) => {
        const { tab, press, button, say, sees, state, open, part } = await visit(test, site, setup);
        const follow = async (ref, act = () => press(tab.getByText(ref, { exact: true }))) => {
          await part('guide').getByText(`Now use ${ref}.`).waitFor();
          await press(button('Take me there'));
          if (process.env.SCREENSHOTS)
            await tab.screenshot({ path: `${process.env.SCREENSHOTS}/${library}, ${setup.name}, ${ref}.png` });
          await act();
        };
        await open();
        await say('How?', ...['Account', 'Log out', 'Profile', 'Name', 'Save'].map(guide), 'That is all');
        for (const ref of ['Account', 'Log out', 'Profile']) await follow(ref);
        await follow('Name', async () => {
          await tab.locator('input[name=name]').fill('Grace');
          await tab.keyboard.press('Tab');
        });
        await follow('Save');
        await sees('That is all');
        const results = site.model.requests.at(-1).messages.filter(({ role }) => role === 'tool');
        assert.deepEqual(
          results.map(({ content }) => content.split('\n')[0]),
          Array(5).fill('The visitor did this step.'),
        );
        assert.deepEqual(await state(), { saved: ['Grace'], chosen: ['Log out'] });
      });

      for (const by of setup.device ? ['pointer'] : ['pointer', 'keyboard']) {
        it(`${library}, ${setup.name}: approves a menu and then its item, by ${by}`, async (test) => {
          const { tab, press, button, say, sees, tabTo, state, open, part } = await visit(test, site, setup);
          await open();
          await say('Log me out', click('Account'), click('Log out'), 'Goodbye');
          await press(button('Approve'));
          await part('approval').getByText("Click 'Log out'").waitFor();
          if (by === 'pointer') await press(button('Approve'));
          else await tabTo('Approve').then(() => tab.keyboard.press('Enter'));
          await sees('Goodbye');
          assert.deepEqual((await state()).chosen, ['Log out']);
        });
      }
    }
  });
}
