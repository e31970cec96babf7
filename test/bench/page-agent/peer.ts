// Runs in the evaluation page and in its frame, so that page-agent gets the same stage, start and check as we do.
import { PageAgent } from 'page-agent';
import { SINGLE_PAGE_SCENARIOS } from '../../../demo/eval/scenarios/page.ts';

const loaded = (frame) => new Promise((resolve) => frame.addEventListener('load', resolve, { once: true }));

window.createPageAgent = (config) => new PageAgent(config);

window.playPeer = async ({ name, model, maxSteps, timeoutMs }) => {
  const scenario = SINGLE_PAGE_SCENARIOS.find((other) => other.name === name);
  await scenario.setUp();
  const frame = Object.assign(document.createElement('iframe'), { src: scenario.url });
  document.querySelector('.stage').append(frame);
  await loaded(frame);
  frame.contentDocument.querySelector('agent-chat').remove();

  const agent = frame.contentWindow.createPageAgent({
    model,
    maxSteps,
    // Never reached: every request goes through `complete`, which counts its tokens.
    baseURL: location.origin,
    async customFetch(_, { body }) {
      const { status, text } = await window.complete(body);
      return new Response(text, { status });
    },
    // The mask's animation takes a core from the model.
    enableMask: false,
    // Nobody is there to answer, as in our own runs.
    customTools: { ask_user: null },
  });
  const startedAt = performance.now();
  // page-agent ends with its page, so arriving at another ends its attempt. Only the page's state is judged.
  const ending = await Promise.race([
    agent.execute(scenario.prompt).then(({ data }) => data, String),
    loaded(frame).then(() => 'Left the page.'),
    new Promise((resolve) => setTimeout(resolve, timeoutMs, 'Ran out of time.')),
  ]);
  const durationMs = Math.round(performance.now() - startedAt);
  const passed = await scenario.check({ status: 'done', text: ending, calls: [], document: frame.contentDocument });
  frame.remove();
  return { passed, durationMs, ending };
};
