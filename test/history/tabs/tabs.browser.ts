import { expect } from 'chai';
import { whenAborted } from '../../../src/common/abort.ts';
import { randomId } from '../../../src/common/random-id.ts';
import { joinBrowserTabs } from '../../../src/history/tabs/browser-tabs.ts';
import { failureOf, until } from '../support.ts';

describe('tabs', () => {
  let tab, other, stranger, heard;
  beforeEach(() => {
    const name = randomId();
    [tab, other, stranger] = [name, name, randomId()].map((prefix) => joinBrowserTabs(prefix));
    heard = { tab: [], other: [], stranger: [] };
    for (const [key, each] of Object.entries({ tab, other, stranger })) each.subscribe((news) => heard[key].push(news));
  });
  afterEach(() => [tab, other, stranger].forEach((each) => each.close()));

  it("tell the user's other tabs, and nobody else", async () => {
    const news = [
      { type: 'thread', threadId: 't' },
      { type: 'live-turn', threadId: 't', turn: { text: 'He' } },
    ];
    news.forEach(tab.tell);
    await until(() => heard.other.length === 2);
    expect(heard).to.eql({ tab: [], other: news, stranger: [] });
  });

  it("sign out one user without touching another's notes", async () => {
    tab.notes.set('draft', 'x');
    expect([other.notes.get('draft'), stranger.notes.get('draft')]).to.eql(['x', undefined]);
    stranger.notes.set('draft', 'y');
    tab.signOut();
    await until(() => heard.other.some(({ type }) => type === 'sign-out'));
    expect([other.notes.get('draft'), stranger.notes.get('draft')]).to.eql([undefined, 'y']);
  });

  it('let one tab drive at a time, and let a waiter give up', async () => {
    const log = [];
    const [first, second, third] = [1, 2, 3].map(() => new AbortController());
    const drive = (each, { signal }, name) =>
      each.drive('t', { signal, began: true }, async (held) => {
        log.push(`${name} starts`);
        await whenAborted(held);
        log.push(`${name} ends`);
      });
    const drives = [drive(tab, first, 'first'), drive(other, second, 'second'), drive(other, third, 'third')];
    await until(() => log.length);
    second.abort();
    await drives[1];
    first.abort();
    await until(() => log.length === 3);
    third.abort();
    await Promise.all(drives);
    expect(log).to.eql(['first starts', 'first ends', 'third starts', 'third ends']);
  });

  it('free a thread whose work failed, and report the failure', async () => {
    const options = { signal: new AbortController().signal, began: true };
    expect(await failureOf(tab.drive('t', options, () => Promise.reject(new Error('oops'))))).to.equal('oops');
    let drove = false;
    await other.drive('t', options, async () => void (drove = true));
    expect(drove).to.equal(true);
  });
});
