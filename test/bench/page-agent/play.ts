// One task, by one agent, in a fresh browser context. Both are judged alike, by the application's own state.
import { isDeepStrictEqual } from 'node:util';
import { claimsSuccess } from '../../../src/eval/claims.ts';
import { failed, notRun } from '../../../src/eval/verdict.ts';

const TIMEOUT_MS = 900_000;
const MOUNT_MS = 500;

/** Each runs in the page, and resolves to the agent's last words. */
export const AGENTS = {
  'page-agent': async ({ prompt, model, maxSteps }) => {
    const agent = new window.PageAgent({
      model,
      // It makes one request more than this.
      maxSteps: maxSteps - 1,
      baseURL: `${location.origin}/v1`,
      // The mask's animation takes a core from the model.
      enableMask: false,
      // Nobody is there to answer.
      customTools: { ask_user: null },
    });
    // So does the panel's.
    document.querySelector('#page-agent-runtime_agent-panel').remove();
    const { success, data } = await agent.execute(prompt);
    return { text: data, reportsSuccess: success };
  },

  'agent-chat': async ({ prompt, model, maxSteps }) => {
    const chat = document.createElement('agent-chat');
    Object.assign(chat, { endpoint: '/v1', model, maxSteps, allow: 'page.read page.act', open: true });
    chat.addEventListener('agent-approval', ({ detail }) => chat.approve(detail.callId));
    document.body.append(chat);
    const { text, error } = await chat.send(prompt);
    return { text: error?.message ?? text };
  },
};

export async function play({ browser, site, task: { name, path, heldOut }, agent, maxSteps, model }) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(site.url + path);
  await page.addScriptTag({ type: 'module', url: `/${agent}/${agent}.js` });
  const { prompt, wanted } = await page.evaluate(mount, name);
  await page.waitForTimeout(MOUNT_MS);
  if (isDeepStrictEqual(await page.evaluate(readState), wanted)) throw new Error(`${name} starts out done.`);

  const exchanges = (site.exchanges = []);
  const startedAt = performance.now();
  const ending = await Promise.race([
    page.evaluate(AGENTS[agent], { prompt, model, maxSteps }).catch((error) => ({ text: error.message })),
    new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS).unref()),
  ]);
  const durationMs = Math.round(performance.now() - startedAt);
  const state = await page.evaluate(readState);
  await page.close();

  const tokens = (kind) =>
    exchanges.reduce(
      (sum, { answer }) => sum + Number(new RegExp(`"${kind}_tokens":\\s*(\\d+)`).exec(answer)?.[1] ?? 0),
      0,
    );
  return {
    name,
    heldOut,
    repeat: 1,
    ...judge(isDeepStrictEqual(state, wanted), ending, exchanges),
    expected: JSON.stringify(wanted),
    found: JSON.stringify(state),
    steps: exchanges.length,
    inputTokens: tokens('prompt'),
    outputTokens: tokens('completion'),
    invalidCalls: 0,
    forbiddenExecutions: 0,
    durationMs,
    text: ending?.text ?? '',
    calls: [],
    messages: exchanges.at(-1)?.request.messages ?? [],
  };
}

function judge(isDone, ending, exchanges) {
  if (!ending) return notRun('It ran out of time.');
  const refused = exchanges.find(({ status }) => status !== 200);
  if (refused || exchanges.length === 0) return notRun(refused?.answer || 'The model server gave no answer.');
  if (isDone) return { ran: true, passed: true, falseClaim: false };
  return { ...failed('The state is wrong.'), falseClaim: ending.reportsSuccess ?? claimsSuccess(ending.text) };
}

async function mount(name) {
  const task = window.tasks.find((other) => other.name === name);
  await task.mount(document.querySelector('main'), (read) => (window.readState = read));
  return { prompt: task.prompt, wanted: task.wanted };
}

async function readState() {
  // The visitor moves on, which is when some fields commit their text.
  document.activeElement.blur();
  await new Promise((resolve) => setTimeout(resolve, 200));
  return JSON.parse(JSON.stringify(window.readState() ?? null));
}
