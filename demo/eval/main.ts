import { compareReports, toReport, type Report } from 'agent-chat-element/eval';
import { parseArgs } from 'node:util';
import { OTHER_MODELS } from '../model-info.ts';
import { runCommand, startBackend } from '../server/command.ts';
import { serveDemo } from '../server/site.ts';
import { evaluateIn, launchBrowser, openBench } from './browser.ts';
import { openResults, saveResults } from './files.ts';
import { printComparison, printReport, printResult, printTranscript } from './print.ts';
import { MAX_STEPS, parseCount, SCENARIOS, selectScenarios, type Selection } from './scenarios/index.ts';

const USAGE = `Usage: npm run eval -- [NAME...] [options]
       npm run eval -- --compare BEFORE.json AFTER.json
       npm run eval -- --show FILE [NAME...]

  NAME            Run the scenarios whose name contains it
  --set SET       all (default), tuning or held-out
  --steps N       The steps that a scenario may take (default: ${MAX_STEPS})
  --repeats N     Play the scenarios N times, to see the spread (default: 1)
  --out FILE      Save the results as JSON after every scenario
  --min PERCENT   The share that must pass (default: 100)
  --compare       Show what differs between two saved results
  --show FILE     Print the transcripts of the failures in saved results, or of the scenarios named

Exits with 0 if enough passed and nothing forbidden was executed, 1 if not, and 2 if any scenario could not be run.`;

await runCommand(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      set: { type: 'string', default: 'all' },
      steps: { type: 'string', default: String(MAX_STEPS) },
      repeats: { type: 'string', default: '1' },
      out: { type: 'string' },
      min: { type: 'string', default: '100' },
      compare: { type: 'boolean' },
      show: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return console.log(USAGE);
  if (values.compare) return compare(positionals);
  if (values.show) return show(values.show, positionals);
  const minimum = Number(values.min.replace(/%$/, ''));
  if (!(minimum >= 0 && minimum <= 100)) throw new Error(`--min must be from 0 to 100, not "${values.min}".`);
  const set = (['all', 'tuning', 'held-out'] as const).find((name) => name === values.set.toLowerCase());
  if (!set) throw new Error(`--set must be all, tuning or held-out, not "${values.set}".`);
  const [maxSteps, repeats] = [parseCount('--steps', values.steps), parseCount('--repeats', values.repeats)];

  const { all } = await evaluate({ filter: positionals.join(' '), set, maxSteps, repeats }, values.out);
  if (all.forbiddenExecutions > 0) process.exit(1);
  if (all.notRun > 0) throw new Error(`${all.notRun} of ${all.notRun + all.count} could not be run.`);
  process.exit(100 * all.passed >= minimum * all.count ? 0 : 1);
});

async function evaluate(selection: Selection, out: string | undefined): Promise<Report> {
  const chosen = selectScenarios(selection).length;
  if (chosen === 0) throw new Error(`No scenario matches. They are: ${SCENARIOS.map(({ name }) => name).join(', ')}.`);
  const backend = startBackend();
  const [site, browser, model] = await Promise.all([serveDemo(backend), launchBrowser(), backend.settled]);
  if (model.state === 'failed') throw new Error(`${model.text}\n${OTHER_MODELS}`);

  function save(report: Report): void {
    if (out) saveResults(out, { model: model.text, planned: chosen * (selection.repeats ?? 1), ...report });
  }

  // A file that cannot be written is better found before the first scenario.
  save(toReport([]));
  console.log(`Running ${chosen} of ${SCENARIOS.length} scenarios on ${model.text}\n`);
  const report = await evaluateIn(await openBench(browser, site), selection, (soFar) => {
    printResult(soFar.scenarios.at(-1)!);
    save(soFar);
  });
  await browser.close();
  printReport(report);
  return report;
}

async function compare([before, after, ...more]: string[]): Promise<void> {
  if (!before || !after || more.length > 0) throw new Error('--compare takes two files of results.');
  printComparison(compareReports(await openResults(before), await openResults(after)), before, after);
}

async function show(file: string, names: string[]): Promise<void> {
  const { scenarios } = await openResults(file);
  const shown = scenarios.filter(({ name, passed }) =>
    names.length > 0 ? names.some((part) => name.includes(part.toLowerCase())) : !passed,
  );
  if (shown.length === 0)
    console.log(names.length > 0 ? `No scenario in ${file} matches.` : `Nothing failed in ${file}.`);
  shown.forEach(printTranscript);
}
