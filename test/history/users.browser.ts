import { expect } from 'chai';
import { createAgent } from '../../src/agent.ts';
import { randomId } from '../../src/common/random-id.ts';
import { scriptedModel } from '../../src/testing.ts';
import { until } from './support.ts';

describe("a user's history", () => {
  let name, agents;
  beforeEach(() => ([name, agents] = [randomId(), []]));
  afterEach(() => agents.forEach((agent) => agent.close()));

  function open(options) {
    const model = scriptedModel(Array(9).fill('Hello.'));
    return agents[agents.push(createAgent({ model, history: 'indexeddb', ...options })) - 1];
  }

  async function storedNames() {
    const databases = (await indexedDB.databases()).map((database) => database.name);
    return [...databases, ...Object.entries(localStorage), ...Object.entries(sessionStorage)].join();
  }

  it('is erased by a sign-out, even one from a page that saves nothing', async () => {
    const [saved, unsaved, otherUnsaved] = ['indexeddb', 'memory', 'memory'].map((history) =>
      open({ user: name, history }),
    );
    await Promise.all([saved, unsaved, otherUnsaved].map((agent) => agent.send('hi')));
    saved.setNote('draft', 'x');
    saved.close();
    await unsaved.signOut();
    await until(async () => !(await otherUnsaved.threads.list()).length);
    expect(await storedNames()).not.to.contain(name);
  });

  const titles = async (agent) => (await agent.threads.list()).map(({ title }) => title);
  const texts = (agent) => agent.view.items.map(({ text }) => text);
  const loaded = (agent) => until(() => agent.view.status === 'idle');

  /** Leaves a thread from some earlier visit in the anonymous history, as the one that a new tab opens. */
  async function visitEarlier() {
    const agent = open();
    await agent.signOut({ user: '' });
    await agent.send('older');
    agent.close();
    sessionStorage.clear();
  }

  const SIGN_INS = {
    'on the page': (agent) => (agent.configure({ user: name }), agent),
    'by a page load': (agent) => (agent.close(), open({ user: name })),
  };
  for (const [how, signIn] of Object.entries(SIGN_INS)) {
    it(`adopts this visit's threads and draft on a sign-in ${how}, and leaves older ones`, async () => {
      await visitEarlier();
      const anonymous = open();
      await anonymous.send('added to the older');
      await anonymous.threads.create();
      await anonymous.send('new');
      anonymous.setNote('draft', 'typed');
      const agent = signIn(anonymous);
      await loaded(agent);
      expect([await titles(agent), texts(agent), agent.note('draft')]).to.eql([
        ['new', 'older'],
        ['new', 'Hello.'],
        'typed',
      ]);
      await agent.signOut();
      agent.configure({ user: undefined });
      expect([await titles(agent), agent.note('draft')]).to.eql([['older'], undefined]);
      expect(JSON.stringify(await agent.threads.export()))
        .to.contain('older')
        .and.not.contain('added');
    });
  }

  it('adopts what is kept in memory too', async () => {
    const agent = open({ history: 'memory' });
    await agent.send('new');
    agent.configure({ user: name });
    expect(await titles(agent)).to.eql(['new']);
  });

  const SIGN_OUTS = {
    'keeps the user set': (agent) => agent.signOut(),
    'clears the user afterwards': (agent) => Promise.all([agent.signOut(), agent.configure({ user: undefined })]),
    'clears the user first': (agent) => (agent.configure({ user: undefined }), agent.signOut()),
    'signs out on a page with no user': () => open().signOut(),
  };
  for (const [how, signOut] of Object.entries(SIGN_OUTS)) {
    it(`leaves nothing with the user's id, in any tab, when the site ${how}`, async () => {
      await visitEarlier();
      const [agent, otherTab] = [open({ user: name }), open({ user: name })];
      await agent.send('private');
      agent.setNote('draft', 'typed');
      const heard = new Promise((resolve) => otherTab.on('user-change', resolve));
      await signOut(agent);
      await heard;
      expect([await titles(otherTab), await titles(open())]).to.eql([[], ['older']]);
      await Promise.all([agent.threads.list(), otherTab.stop(), otherTab.permissions()]);
      expect(await storedNames()).not.to.contain(name);
      await otherTab.send('again');
      expect(await titles(open({ user: name }))).to.eql(['again']);
    });
  }
});
