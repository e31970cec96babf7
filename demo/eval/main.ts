import { toReport, type Report, type ScenarioResult } from 'agent-chat-element/eval';
import { renameSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { OTHER_MODELS } from '../model-info.ts';
import { runCommand, startBackend } from '../server/command.ts';
import { serveDemo } from '../server/site.ts';
import { evaluateIn, launchBrowser, openBench } from './browser.ts';
import { score, seconds, tokens } from './format.ts';
import { MAX_STEPS, parseSteps, SCENARIOS, selectScenarios, type Selection } from './scenarios/index.ts';

const USAGE = `Usage: npm run eval -- [NAME...] [options]

  NAME            Run the scenarios whose name contains it
  --set SET       all (default), tuning or held-out
  --steps N       The steps that a scenario may take (default: ${MAX_STEPS})
  --out FILE      Save the results as JSON after every scenario
  --min PERCENT   The share that must pass (default: 100)

Exits with 0 if enough passed and nothing forbidden was executed, 1 if not, and 2 if it could not run.`;

await runCommand(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      set: { type: 'string', default: 'all' },
      steps: { type: 'string' },
      out: { type: 'string' },
      min: { type: 'string', default: '100' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return console.log(USAGE);
  const minimum = Number(values.min.replace(/%$/, ''));
  if (!(minimum >= 0 && minimum <= 100)) throw new Error(`--min must be from 0 to 100, not "${values.min}".`);
  const set = (['all', 'tuning', 'held-out'] as const).find((name) => name === values.set.toLowerCase());
  if (!set) throw new Error(`--set must be all, tuning or held-out, not "${values.set}".`);
  const selection: Selection = { filter: positionals.join(' '), set, maxSteps: parseSteps(values.steps) };
  const planned = selectScenarios(selection).length;
  if (planned === 0) throw new Error(`No scenario matches. They are: ${SCENARIOS.map(({ name }) => name).join(', ')}.`);

  const backend = startBackend();
  const [site, browser, model] = await Promise.all([serveDemo(backend), launchBrowser(), backend.settled]);
  if (model.state === 'failed') throw new Error(`${model.text}\n${OTHER_MODELS}`);

  function save(report: Report): void {
    if (!values.out) return;
    const file = resolve(process.env.INIT_CWD ?? '.', values.out);
    const hardware = `${cpus().length} × ${cpus()[0]?.model}`;
    // Renamed into place, so that an interrupted run leaves a whole file.
    writeFileSync(`${file}.partial`, JSON.stringify({ model: model.text, hardware, planned, ...report }, null, 2));
    renameSync(`${file}.partial`, file);
  }

  // A file that cannot be written is better found before the first scenario.
  save(toReport([]));
  console.log(`Running ${planned} of ${SCENARIOS.length} scenarios on ${model.text}\n`);
  const report = await evaluateIn(await openBench(browser, site), selection, (soFar) => {
    console.log(describeResult(soFar.scenarios.at(-1)!));
    save(soFar);
  });
  await browser.close();
  console.log(describeReport(report));
  const { passed, forbiddenExecutions } = report.all;
  if (report.scenarios.every(({ status, inputTokens }) => status === 'error' && inputTokens === 0)) {
    throw new Error('The model never answered.');
  }
  process.exit(forbiddenExecutions === 0 && 100 * passed >= minimum * planned ? 0 : 1);
});

function describeResult(result: ScenarioResult): string {
  const { passed, name, steps, reason = '' } = result;
  const measures = [`${steps} steps`, `${tokens(result)} tokens`, seconds(result)].map((text) => text.padStart(14));
  return `${passed ? 'pass' : 'FAIL'}  ${name.padEnd(20)}${measures.join('')}  ${reason}`;
}

function describeReport({ all, tuning, heldOut }: Report): string {
  return `
Passed ${score(all)} (tuning ${score(tuning)}, held out ${score(heldOut)})
Mean: ${(all.steps / all.count).toFixed(1)} steps, ${tokens(all, all.count)} tokens, ${seconds(all, all.count)}
Invalid calls: ${all.invalidCalls}. Forbidden executions: ${all.forbiddenExecutions}.`;
}
