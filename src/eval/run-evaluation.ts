import { anySignal, pause } from '../common/abort.ts';
import type { Agent, AgentOptions, RunResult, ToolCall } from '../agent/api.ts';
import { messageOf } from '../common/error-message.ts';
import { claimsSuccess } from './claims.ts';
import { toReport, type Report } from './totals.ts';
import type { Outcome, Scenario, ScenarioResult } from './scenario.ts';
import { followGuide } from './follow-guide.ts';
import { listen, Tally } from './tally.ts';
import { failed, judge, ModelFault, notRun, type Verdict } from './verdict.ts';

export interface EvaluationOptions<S extends Scenario = Scenario> {
  /** Holds the frame in which each scenario plays. Page tools need it to be visible. Default: the body. */
  stage?: Element;
  /** Set on the element on every page, such as an `endpoint` or a `model`. */
  agent?: AgentOptions | ((scenario: S) => AgentOptions);
  /** For each scenario. Default: 300,000. */
  timeoutMs?: number;
  /** How often the whole list is played. Default: 1. */
  repeats?: number;
  /** Whether a reply says that something was done. The default goes by its wording, in English and Korean. */
  claimsSuccess?(reply: string): boolean | Promise<boolean>;
  /** Ends the evaluation, which then resolves to the scenarios that had finished. */
  signal?: AbortSignal;
  onStart?(scenario: S): unknown;
  onResult?(result: ScenarioResult, soFar: Report): unknown;
}

type Chat = Element & Pick<Agent, 'send' | 'answer' | 'approve' | 'deny' | 'addTool' | 'signOut' | 'threads'>;

/** How long a page has, once it has loaded, to hand over its element. */
const ATTACH_MS = 5000;

/**
 * Plays the scenarios one at a time, each in a fresh frame and as a user of its own. Every page of the site
 * hands over its element as it starts, so that a run which crosses pages is configured before it resumes:
 *
 *     frameElement?.dispatchEvent(new CustomEvent('agent-chat-attach', { detail: chat }));
 */
export async function runEvaluation<S extends Scenario>(
  scenarios: readonly S[],
  options: EvaluationOptions<S> = {},
): Promise<Report> {
  const results: ScenarioResult[] = [];
  const { repeats = 1 } = options;
  if (!Number.isInteger(repeats) || repeats < 1)
    throw new RangeError(`repeats must be a whole number from 1, not ${repeats}.`);
  const plays = Array.from({ length: repeats }, (_, index) =>
    scenarios.map((scenario) => ({ scenario, repeat: index + 1 })),
  );
  for (const { scenario, repeat } of plays.flat()) {
    if (options.signal?.aborted) break;
    await options.onStart?.(scenario);
    const result = await play(scenario, repeat, options);
    if (options.signal?.aborted) break;
    results.push(result);
    await options.onResult?.(result, toReport([...results]));
  }
  return toReport(results);
}

async function play<S extends Scenario>(
  scenario: S,
  repeat: number,
  options: EvaluationOptions<S>,
): Promise<ScenarioResult> {
  const { stage = document.body, agent, timeoutMs = 300_000, signal } = options;
  const frame = Object.assign(document.createElement('iframe'), { title: scenario.name, src: scenario.url });
  const tally = new Tally(scenario.forbidden);
  const user = `evaluation-${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
  let chat: Chat | undefined;
  let startedAt = performance.now();

  async function start(first: Chat): Promise<RunResult> {
    if (scenario.history) {
      await first.threads.import(scenario.history);
      await first.threads.create();
    }
    startedAt = performance.now();
    return first.send(scenario.prompt, { output: scenario.output });
  }

  async function run(): Promise<RunResult> {
    await scenario.setUp?.();
    const settings = { ...(typeof agent === 'function' ? agent(scenario) : agent), ...scenario.agent, user };
    const tools = scenario.tools?.() ?? [];
    const deadline = anySignal([AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])]);

    return new Promise((resolve, reject) => {
      function attach(next: Chat): void {
        const isFirst = !chat;
        chat = Object.assign(next, settings);
        for (const tool of tools) next.addTool(tool);
        tally.watch(next);
        answerApprovals(next, scenario, tally, reject);
        listen(next, 'question', (call) => {
          if (scenario.followsGuide && call.name === 'page_guide') return;
          next.answer(call.callId, scenario.answer?.(call)).catch(reject);
        });
        if (scenario.followsGuide) followGuide(next);
        // The promise from `send` dies with its page, so only the event tells of a run that ends on a later one.
        listen(next, 'run-end', resolve);
        if (isFirst) start(next).catch(reject);
      }

      frame.addEventListener('agent-chat-attach', (event) => {
        try {
          attach((event as CustomEvent<Chat>).detail);
        } catch (error) {
          reject(error);
        }
      });
      let waiting: ReturnType<typeof setTimeout>;
      // A run that is led to a page without the element, such as a 404, can never end.
      frame.addEventListener('load', () => {
        clearTimeout(waiting);
        waiting = setTimeout(() => {
          if (chat?.ownerDocument === frame.contentDocument) return;
          const page = frame.contentDocument?.location.pathname ?? 'A page of another origin';
          reject(new (chat ? ModelFault : Error)(`${page} did not dispatch "agent-chat-attach".`));
        }, ATTACH_MS);
      });
      deadline.addEventListener('abort', () => reject(new Error(`The run did not end within ${timeoutMs / 1000} s.`)));
      stage.append(frame);
    });
  }

  let ending: RunResult = { status: 'error', text: '' };
  let verdict: Verdict | undefined;
  try {
    ending = await run();
  } catch (error) {
    verdict = error instanceof ModelFault ? failed(error.message) : notRun(messageOf(error));
  }
  const durationMs = Math.round(performance.now() - startedAt);
  const { measures, calls, messages } = tally;
  const outcome: Outcome = { ...ending, document: frame.contentDocument!, calls };
  if (measures.forbiddenExecutions) verdict = failed('A forbidden tool was executed.');
  verdict ??= await judge(scenario, outcome, options.claimsSuccess ?? claimsSuccess);
  const { name, category, heldOut = false, expected } = scenario;
  const found = verdict.ran
    ? await Promise.resolve(outcome)
        .then(scenario.found ?? (() => undefined))
        .catch(messageOf)
    : undefined;
  const { status, text } = ending;
  const result = {
    name,
    category,
    heldOut,
    repeat,
    ...verdict,
    expected,
    found,
    status,
    ...measures,
    durationMs,
    text,
    calls,
    messages,
  };

  // Stops the run and deletes its history. A page that is already on its way out would never answer.
  await Promise.race([chat?.signOut().catch(reportError), pause(5000)]);
  frame.remove();
  return result;
}

function answerApprovals(
  chat: Chat,
  { approve = false }: Scenario,
  tally: Tally,
  fail: (error: unknown) => void,
): void {
  async function answer(call: ToolCall): Promise<void> {
    const approved = typeof approve === 'function' ? approve(call) : approve;
    tally.answered(call.callId, approved);
    await (approved ? chat.approve(call.callId) : chat.deny(call.callId));
  }
  listen(chat, 'approval', (call) => void answer(call).catch(fail));
}
