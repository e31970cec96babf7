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
});
