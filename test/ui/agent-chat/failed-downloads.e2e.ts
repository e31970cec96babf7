import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { openSite } from '../visitor.ts';

const { visit } = await openSite();
const faultsExpected = true;
const unavailable = (route) => route.fulfill({ status: 503 });

describe('a failed download', () => {
  it('is tried again at a new address, for browsers that remember a failure, whichever chunk it is', async (test) => {
    const { tab, press, part, askToBuy, approve } = await visit(test, '/', { faultsExpected });
    await tab.route(/agent-chat\/[^?]+$/, unavailable);
    await askToBuy();
    await approve();
    await press('Chats');
    await part('threads').getByRole('searchbox').fill('bought');
    await part('threads').getByText('Bought').waitFor();
  });

  it('loses no first message that is sent offline', async (test) => {
    const { tab, press, send, sees } = await visit(test, '/', { faultsExpected });
    await tab.context().setOffline(true);
    await press('Chat');
    await send('Look', { calls: [{ name: 'look' }] }, '**Seen**');
    await tab.getByRole('button', { name: 'Retry' }).waitFor();
    await tab.context().setOffline(false);
    await sees('Seen');
    assert.equal(await tab.evaluate(() => localStorage.look), '1');
  });

  it('does not keep a run from being retried when the network goes after the chat has opened', async (test) => {
    const { tab, press, send, sees } = await visit(test, '/', { faultsExpected });
    await press('Chat');
    await tab.locator('[data-status=idle]').waitFor();
    await tab.context().setOffline(true);
    await send('Buy it', { calls: [{ name: 'buy' }] }, 'Bought');
    await sees('Check your internet');
    await tab.context().setOffline(false);
    await press('Retry');
    await press('Approve');
    await sees('Bought');
  });

  for (const name of ['panel', 'extras']) {
    it(`of the ${name} offers Retry for as long as it fails`, async (test) => {
      const { tab, press, send, approve } = await visit(test, '/', { faultsExpected });
      const chunk = new RegExp(`agent-chat/${name}-`);
      await tab.route(chunk, unavailable);
      await press('Chat');
      await send('Buy it', { calls: [{ name: 'buy' }] }, 'Bought');
      await press('Retry');
      await tab.getByText('did not load').waitFor();
      await tab.unroute(chunk);
      await press('Retry');
      await approve();
      assert.equal(await tab.getByText('did not load').count(), 0);
    });
  }
});
