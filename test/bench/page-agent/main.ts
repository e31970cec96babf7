// npm run bench:page-agent -- [NAME...] [--set tuning|more-tuning|held-out] [--steps N] [--only AGENT] [--out FOLDER]
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { launchBrowser } from '../../../demo/eval/browser.ts';
import { saveResults } from '../../../demo/eval/files.ts';
import { printComparison, printReport, printResult } from '../../../demo/eval/print.ts';
import { parseCount } from '../../../demo/eval/scenarios/index.ts';
import { launchModel } from '../../../demo/model/launch.ts';
import { printStatus } from '../../../demo/model/progress.ts';
import { compareReports, toReport } from '../../../src/eval.ts';
import { AGENTS, play } from './play.ts';
import { serveTasks } from './site.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    set: { type: 'string' },
    steps: { type: 'string', default: '8' },
    only: { type: 'string' },
    out: { type: 'string', default: '.cache/page-agent' },
  },
});
const maxSteps = parseCount('--steps', values.steps);
const agents = Object.keys(AGENTS).filter((name) => name === (values.only ?? name));
const server = await modelServer();
const site = await serveTasks(server, values.set ? [values.set] : ['held-out', 'tuning']);
const browser = await launchBrowser();
const tasks = (await listTasks()).filter(
  ({ name }) => positionals.length === 0 || positionals.some((part) => name.includes(part)),
);
const results = Object.fromEntries(agents.map((agent) => [agent, []]));

mkdirSync(values.out, { recursive: true });
// Turn about, so that both meet the machine in the same state. The server keeps a cache for each.
for (const task of tasks) {
  for (const agent of agents) {
    const result = await play({ browser, site, task, agent, maxSteps, model: server.model });
    results[agent].push(result);
    printResult({ ...result, name: `${task.name}, ${agent}`.padEnd(34) });
    saveResults(join(values.out, `${agent}.json`), {
      model: server.model,
      planned: tasks.length,
      ...toReport(results[agent]),
    });
  }
}
const [first, second] = agents.map((agent) => toReport(results[agent]));
if (second) printComparison(compareReports(first, second), ...agents);
else printReport(first);
await browser.close();
process.exit(0);

async function listTasks() {
  const page = await browser.newPage();
  const found = [];
  for (const { path, heldOut } of site.pages) {
    await page.goto(site.url + path);
    for (const name of await page.evaluate(() => window.tasks.map((task) => task.name)))
      found.push({ name, path, heldOut });
  }
  await page.close();
  return found;
}

async function modelServer() {
  const { AGENT_CHAT_BASE_URL: baseURL, AGENT_CHAT_MODEL: model = 'default' } = process.env;
  if (!baseURL) return launchModel({ onStatus: printStatus });
  if (!['127.0.0.1', 'localhost', '[::1]'].includes(new URL(baseURL).hostname)) {
    throw new Error('AGENT_CHAT_BASE_URL must be a server on loopback.');
  }
  return { baseURL: baseURL.replace(/\/$/, ''), model };
}
