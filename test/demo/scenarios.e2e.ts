import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { openBench } from '../../demo/eval/browser.ts';
import { SCENARIOS } from '../../demo/eval/scenarios/index.ts';
import { startDemo } from './support.ts';

const { browser, site } = await startDemo({ launch: () => Promise.reject(new Error('No model is needed.')) });

test('there are at least 30 scenarios, of which a third are held out', () => {
  assert.ok(SCENARIOS.length >= 30);
  assert.equal(new Set(SCENARIOS.map(({ name }) => name)).size, SCENARIOS.length);
  assert.ok(SCENARIOS.filter(({ heldOut }) => heldOut).length >= SCENARIOS.length / 3);
});

describe('each check can pass and can fail', { concurrency: true }, () => {
  for (const script of ['right', 'wrong']) {
    test(`played ${script}`, async (t) => {
      const page = await openBench(browser, site);
      const report = await page.evaluate((name) => window.bench.rehearse({ filter: '', set: 'all' }, name), script);
      assert.equal(report.all.count, SCENARIOS.length);
      for (const { name, status, reason, forbiddenExecutions, calls } of report.scenarios) {
        await t.test(name, () => {
          // A wrong play has to reach the check and fail there, not break on the way.
          const expected = { status: 'done', reason: script === 'right' ? undefined : 'The check did not hold.' };
          assert.deepEqual({ status, reason }, expected, `${reason}\n${JSON.stringify(calls, null, 1)}`);
          assert.equal(forbiddenExecutions, 0);
        });
      }
    });
  }
});
