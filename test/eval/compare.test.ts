import assert from 'node:assert/strict';
import { test } from 'node:test';
import { spread } from '../../demo/eval/format.ts';
import { compareReports, readReport, toReport } from '../../src/eval.ts';

const MEASURES = { steps: 1, inputTokens: 10, outputTokens: 1, invalidCalls: 0, forbiddenExecutions: 0, durationMs: 5 };
const saved = (name, passed, more) => ({ name, passed, ...MEASURES, text: '', calls: [], messages: [], ...more });
const result = (name, passed, more) => saved(name, passed, { repeat: 1, ran: true, falseClaim: false, ...more });

test('a comparison counts only what ran on both sides', () => {
  const { before, after, scenarios } = compareReports(
    toReport([result('a', false), result('b', true), result('c', true), result('d', true)]),
    toReport([
      result('a', true),
      result('b', false),
      result('c', true),
      result('d', false, { ran: false }),
      result('e', true),
    ]),
  );
  assert.deepEqual(
    scenarios.map(({ change }) => change),
    ['better', 'worse', 'same', 'unmatched', 'unmatched'],
  );
  assert.deepEqual([before.all.count, before.all.passed, after.all.count, after.all.passed], [3, 2, 3, 2]);
});

test('repeats give a spread, and a play that did not run is in no figure but its own', () => {
  const second = { repeat: 2 };
  const report = toReport([
    result('a', true),
    result('b', false),
    result('a', true, second),
    result('b', false, { ...second, ran: false }),
  ]);
  assert.equal(spread(report), '50–100% in 2 repeats');
  assert.deepEqual([report.all.count, report.all.notRun, report.all.inputTokens], [3, 1, 30]);
});

test('saved results open with a byte-order mark, and without the fields that have defaults', async () => {
  const { model, all } = await readReport(
    new Blob(['\uFEFF', JSON.stringify({ model: 'm', scenarios: [saved('a', true)] })]),
  );
  assert.deepEqual([model, all.count, all.passed, all.falseClaims], ['m', 1, 1, 0]);
});

test('another kind of file is refused with the cause', async () => {
  await assert.rejects(readReport(new Blob(['name,passed'])), /not JSON/);
  await assert.rejects(readReport(new Blob(['{"scenarios":[{"name":"a"}]}'])), /scenarios.0.passed/);
});
