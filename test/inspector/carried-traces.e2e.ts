import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { openSite, page, script } from '../ui/visitor.ts';

const configFile = fileURLToPath(new URL('../../vite.inspector.config.ts', import.meta.url));
const [{ output }] = await build({ configFile, logLevel: 'error', build: { write: false } });
const chat = (user) => `<agent-chat endpoint="/api" user="${user}"></agent-chat>`;
const INSPECTOR = '<agent-chat-inspector></agent-chat-inspector><script type="module" src="/inspector.js"></script>';
const { site, visit } = await openSite({
  '/inspector.js': script(output[0].code),
  '/ada': page(chat('ada') + INSPECTOR),
  '/bob': page(chat('bob') + INSPECTOR),
  '/unknown': page(chat('') + INSPECTOR),
  '/plain': page(chat('ada')),
});

/** Ada has one finished run, and the page has been loaded again since. */
async function traced(test) {
  const { tab } = await visit(test, '/ada');
  const act = (action) => tab.locator('agent-chat').evaluate(action);
  const prompts = () => tab.locator('agent-chat-inspector').evaluate(({ runs }) => runs.map(({ prompt }) => prompt));
  site.model.turns.splice(0, Infinity, 'Noted');
  await act((element) => element.send('My secret'));
  await tab.reload();
  return { tab, act, prompts, go: (path) => tab.goto(site.origin + path) };
}

describe('the inspector’s traces', () => {
  it('outlive page loads, also where the site sets the user late', async (test) => {
    const { act, prompts, go } = await traced(test);
    assert.deepEqual(await prompts(), ['My secret']);
    await go('/unknown');
    assert.deepEqual(await prompts(), []);
    await act((element) => (element.user = 'ada'));
    assert.deepEqual(await prompts(), ['My secret']);
  });

  for (const [change, leave] of Object.entries({
    'a change of user': ({ act }) => act((element) => (element.user = 'bob')),
    'a sign-out': ({ act }) => act((element) => element.signOut()),
    'a page for another user': ({ go }) => go('/bob'),
    'a sign-out on a page with no inspector': async ({ go, act }) => {
      await go('/plain');
      await act((element) => element.signOut());
      await go('/ada');
    },
  })) {
    it(`are gone from memory and storage after ${change}`, async (test) => {
      const visitor = await traced(test);
      await leave(visitor);
      assert.deepEqual(await visitor.prompts(), []);
      await visitor.go('/plain');
      assert.doesNotMatch(await visitor.tab.evaluate(() => JSON.stringify(sessionStorage)), /My secret/);
    });
  }
});
