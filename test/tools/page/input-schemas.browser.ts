import { expect } from 'chai';
import { harness } from '../state/harness.ts';

it('built-in tools refuse arguments that they do not know, and name them', async () => {
  const count = { name: 'count', description: 'A count', schema: { type: 'number' }, get: () => 1, set() {} };
  const { call } = harness({ allow: 'page.* state.*', states: [count] });
  const calls = {
    page_read: { url: '/other' },
    page_fill: { fields: [{ ref: 'e1', value: 'a', url: '/other' }] },
    state_read: { name: 'count', url: '/other' },
    state_write: { name: 'count', value: 2, url: '/other' },
  };
  for (const [name, args] of Object.entries(calls)) {
    const { error, result } = await call(name, args);
    expect(error, name).to.equal('invalid_arguments');
    expect(result, name).to.include('url');
  }
});
