import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createAgent } from '../../../src/agent.ts';
import { listen, ORIGIN, raw, setUp as setUpProxy } from '../../proxy/support/harness.ts';
import { approval, calls, setUp, tool } from '../harness.ts';

const EVENTS = [
  'run-start',
  'message',
  'request',
  'response',
  'policy',
  'approval',
  'tool-call',
  'tool-result',
  'run-end',
];
const idsIn = ({ threadId, runId, traceparent }) => ({ threadId, runId, traceparent });
const runIdsIn = (agent) => agent.view.items.map(({ runId }) => runId);

test("every event and hook of a run has its ids, and the next run's differ", async () => {
  const seen = [];
  const note = (name, ids) => void seen.push([name, idsIn(ids)]);
  const hooks = {
    beforeRequest: (_, run) => note('beforeRequest', run),
    beforeCall: (call) => note('beforeCall', call),
    afterCall: (call) => note('afterCall', call),
  };
  const { agent } = setUp([calls('buy'), 'Bought', 'Bye'], { tools: [tool('buy', { destructive: true })], hooks });
  for (const name of EVENTS) agent.on(name, ({ detail }) => note(name, detail));
  const announced = new Promise((resolve) => agent.on('approval', resolve));
  const result = agent.send('Buy');
  await announced;
  await agent.approve((await approval(agent)).id);
  await result;

  const [[, ids]] = seen;
  assert.match(ids.runId, /^[\da-f]{32}$/);
  assert.match(ids.traceparent, new RegExp(`^00-${ids.runId}-[\\da-f]{16}-01$`));
  assert.deepEqual(new Set(seen.map(([name]) => name)), new Set([...EVENTS, ...Object.keys(hooks)]));
  for (const [name, other] of seen) assert.deepEqual(other, ids, name);

  await agent.send('Thanks');
  const { runId: next } = seen.at(-1)[1];
  assert.notEqual(next, ids.runId);
  assert.deepEqual(runIdsIn(agent), [ids.runId, ids.runId, ids.runId, next, next]);
});

test("a run's id is stored with it, and a regenerated reply has its own", async () => {
  const { agent } = setUp(['One', 'Two']);
  await agent.send('Hello');
  await agent.regenerate(agent.view.items.at(-1).entryId);
  assert.equal(new Set(runIdsIn(agent)).size, 2);

  const { agent: other } = setUp([]);
  const [id] = await other.threads.import(JSON.stringify(await agent.threads.export()));
  await other.threads.open(id);
  assert.deepEqual(runIdsIn(other), runIdsIn(agent));
});

test("the proxy's log has the ids, also for a request that it refuses", async (t) => {
  const { endpoint, logs, upstream } = await setUpProxy(t, { limits: { visitorTokensPerDay: 8400 } }, [
    raw('data: {"choices":[{"delta":{"content":"Hi"},"finish_reason":"stop"}],"usage":{"prompt_tokens":900}}\n\n'),
  ]);
  const agent = createAgent({ endpoint, origin: ORIGIN, headers: { origin: ORIGIN } });
  const runs = [];
  agent.on('run-start', ({ detail }) => runs.push(detail));
  await agent.send('One');
  await agent.send('Two');
  assert.deepEqual(logs.map(idsIn), runs);
  assert.deepEqual(
    logs.map(({ limit }) => limit),
    [undefined, 'visitorTokensPerDay'],
  );
  assert.doesNotMatch(JSON.stringify(upstream.requests), new RegExp(runs[0].runId));
});

test("a site's own traceparent is kept", async (t) => {
  const { endpoint, logs } = await setUpProxy(t);
  const traceparent = `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01`;
  const agent = createAgent({ endpoint, origin: ORIGIN, headers: { origin: ORIGIN, traceparent } });
  await agent.send('Hello');
  assert.deepEqual(idsIn(logs[0]), { threadId: agent.view.threadId, runId: runIdsIn(agent)[0], traceparent });
});

test('another server is sent no id, even if it has a policy', async (t) => {
  let sent;
  const endpoint = await listen(t, (request, response) => {
    if (request.method === 'GET') return response.end('{}');
    sent = Object.keys(request.headers);
    raw('data: {"choices":[{"delta":{"content":"Hi"},"finish_reason":"stop"}]}\n\n')(response);
  });
  assert.equal((await createAgent({ endpoint }).send('Hello')).text, 'Hi');
  assert.deepEqual(
    sent.filter((name) => /trace|agent-chat/.test(name)),
    [],
  );
});
