import { assembleAgent } from '../../src/agent/create-agent.ts';
import { createAgent } from '../../src/agent.ts';
import { scriptedModel } from '../../src/testing.ts';

/** An agent that may use every tool, and the scripted model behind it. */
export function setUp(turns, options = {}) {
  const model = scriptedModel(turns);
  return { model, agent: createAgent({ model, allow: '*', ...options }) };
}

/** An agent on a store of the test's choosing, as one tab among several would be. */
export function openTab(store, options) {
  const parts = { openStore: () => store, createModel: ({ model }) => model, builtIns: () => () => [] };
  return assembleAgent(parts, { allow: '*', ...options });
}

/** A tool that records the arguments of each execution in `runs`. */
export function tool(name, fields = {}) {
  const runs = [];
  const { execute = () => `${name} ok` } = fields;
  return {
    name,
    description: `Call to ${name}.`,
    inputSchema: { type: 'object' },
    ...fields,
    runs,
    execute(args, context) {
      runs.push(args);
      return execute(args, context);
    },
  };
}

export const calls = (...list) => ({
  calls: list.map((call) => (typeof call === 'string' ? { name: call } : { name: call[0], args: call[1] })),
});

/** The contents of the results in a request, the last one by default. */
export const results = (model, index = -1) =>
  model.requests
    .at(index)
    .messages.filter(({ role }) => role === 'tool')
    .map(({ content }) => content);

export const failureOf = (content) => (content.startsWith('{"is_error":true') ? JSON.parse(content) : undefined);

export const codes = (model) => results(model).map((content) => failureOf(content)?.code ?? 'ok');

export const callViews = (agent) => agent.view.items.flatMap((item) => item.calls ?? []);

export function until(agent, condition) {
  return new Promise((resolve) => {
    const check = () => {
      const value = condition(agent.view);
      if (!value) return;
      unsubscribe();
      resolve(value);
    };
    const unsubscribe = agent.subscribe(check);
    check();
  });
}

export const approval = (agent) => until(agent, () => callViews(agent).find(({ status }) => status === 'approval'));

export function deferred() {
  const parts = {};
  parts.promise = new Promise((resolve) => (parts.resolve = resolve));
  return parts;
}

export const never = new Promise(() => {});

/** What providers demand of a request: each call is followed at once by one result, and ids are distinct. */
export function checkPairing({ messages }) {
  const ids = new Set();
  let open = [];
  for (const message of messages) {
    if (message.role === 'tool') {
      if (open.shift() !== message.tool_call_id) throw new Error(`Result ${message.tool_call_id} is out of place.`);
      continue;
    }
    if (open.length) throw new Error(`Call ${open[0]} has no result.`);
    open = (message.tool_calls ?? []).map(({ id }) => id);
    for (const id of open)
      if (!id || ids.size === ids.add(id).size) throw new Error(`Id "${id}" is empty or repeated.`);
  }
  if (open.length || messages.at(-1).role === 'assistant') throw new Error('The request ends with the assistant.');
}
