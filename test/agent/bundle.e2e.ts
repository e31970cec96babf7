import assert from 'node:assert/strict';
import { it } from 'node:test';
import { launchChromium, startSite } from '../support/site.ts';
import { calls, codes } from './harness.ts';

it('checks string formats in the script-tag build', async (t) => {
  const page = `<!doctype html><script type="module" src="/agent-chat/agent-chat.js"></script>
    <agent-chat endpoint="/api" allow="mail"></agent-chat>`;
  const site = await startSite({ '/': page }, [
    calls(['mail', { to: 'nobody' }], ['mail', { to: 'a@example.com' }]),
    'sent',
  ]);
  const browser = await launchChromium();
  t.after(() => Promise.all([browser.close(), site.close()]));
  const tab = await browser.newPage();
  await tab.goto(site.origin);
  await tab.evaluate(`{
    const chat = document.querySelector('agent-chat');
    const inputSchema = { type: 'object', properties: { to: { type: 'string', format: 'email' } } };
    chat.addTool({ name: 'mail', description: 'Sends mail.', inputSchema, execute: () => 'ok' });
    chat.send('go');
  }`);
  assert.deepEqual(codes(site.model), ['invalid_arguments', 'ok']);
});
