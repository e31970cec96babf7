// Loads real OpenAPI descriptions through the built widget in Chromium, and scores tool search on GitHub's.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { toJsonSchema, validate } from '../../../src/agent/tools/schema/schema.ts';
import { openapiSource } from '../../../src/openapi.ts';
import { launchChromium, startSite } from '../../support/site.ts';
import { scoreSearch } from './search.ts';

const packages = join(import.meta.dirname, 'node_modules');
const github = JSON.parse(readFileSync(join(packages, '@octokit/openapi/generated/api.github.com.json'), 'utf8'));
// Calls are not made here, but the attribute offers only operations on the description's own origin.
const local = { ...github, servers: [{ url: '/' }] };
const examples = ['3.0/json', '3.0/yaml', '3.1/json', '3.1/yaml'].flatMap((folder) =>
  readdirSync(join(packages, '@readme/oas-examples', folder))
    .filter((name) => name.includes('.'))
    .map((name) => `/${folder}/${name}`),
);
const serve = (text) => () => new Response(text);
const page = (url) => `<!doctype html><script type="module" src="/agent-chat/agent-chat.js"></script>
<agent-chat endpoint="/api" allow="api.*" openapi="${url}"></agent-chat>`;
const site = await startSite({
  '/json': page('/github.json'),
  '/yaml': page('/github.yaml'),
  '/github.json': serve(JSON.stringify(local, null, 2)),
  '/github.yaml': serve(stringify(local, { aliasDuplicateObjects: false })),
  ...Object.fromEntries(
    examples.map((path) => [path, serve(readFileSync(join(packages, '@readme/oas-examples', path)))]),
  ),
});

const browser = await launchChromium();
for (const form of ['json', 'yaml']) {
  site.model.turns.push({ calls: [{ name: 'tool_search', args: { query: 'open a pull request' } }] }, 'Done.');
  const tab = await browser.newPage();
  await tab.goto(`${site.origin}/${form}`);
  const measured = await tab.evaluate(async () => {
    const tasks = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: 'longtask' });
    const { agent } = document.querySelector('agent-chat');
    const start = performance.now();
    const { status } = await agent.send('Open a pull request');
    const ms = Math.round(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 100));
    const longTasks = tasks.map(({ duration }) => duration);
    return { status, ms, longTasks, tools: (await agent.permissions()).length };
  });
  console.log(`GitHub, as ${form}:`, measured);
  await tab.close();
}
await browser.close();

const toolsOf = (path) => openapiSource({ name: 'api', url: site.origin + path, baseUrl: '/' }).tools();
const tools = await toolsOf('/github.json');
for (const file of ['tuning.txt', 'held-out.txt']) console.log(file, await scoreSearch(tools, file));

const refusals = [];
console.warn = (message) => refusals.push(...message.split('\n').slice(1));
const offered = [...tools];
for (const path of examples) offered.push(...(await toolsOf(path)));
for (const { name, inputSchema } of offered) {
  await validate(await toJsonSchema(inputSchema), {}).catch((error) => {
    if (error.code !== 'invalid_arguments') console.log(`The schema of ${name} cannot be used: ${error.message}`);
  });
}
console.log(
  `${examples.length} example descriptions give ${offered.length - tools.length} tools. Not offered:`,
  new Set(refusals),
);
await site.close();
