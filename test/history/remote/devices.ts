import { createAgent } from '../../../src/agent.ts';
import { deferRecords } from '../../../src/agent/store.ts';
import { memoryRecords } from '../../../src/history/memory/memory-records.ts';
import { scriptedModel } from '../../../src/testing.ts';

/** A device's way to the server's records, which can be cut, held, or made to lose the answers to writes. */
export function wireTo(server) {
  const wire = { isCut: false, losesAnswers: false, held: undefined, calls: [] };
  const methods = Object.keys(deferRecords()).map((name) => [
    name,
    async (...args) => {
      wire.calls.push(name);
      await wire.held;
      if (wire.isCut) throw new Error('The wire is cut.');
      const result = await server[name](...args);
      if (name === 'write' && result && wire.losesAnswers) throw new Error('The answer was lost.');
      return result;
    },
  ]);
  return Object.assign(wire, { records: Object.fromEntries(methods) });
}

/** One account, with agents on as many devices as a test opens. */
export function openAccount(t) {
  const server = memoryRecords();
  const executed = [];
  t.mock.method(console, 'warn', () => {});
  return {
    server,
    executed,
    /** The latest thread's entries as the server has them. */
    async stored() {
      const [thread] = await server.threads();
      return thread ? server.entries(thread.id, 0, thread.size) : [];
    },
    device(name, turns = [], options = {}) {
      const wire = wireTo(server);
      const model = scriptedModel(turns);
      const tool = (tool, details) => ({
        name: tool,
        description: tool,
        inputSchema: { type: 'object' },
        execute: () => (executed.push(`${tool} on ${name}`), 'ok'),
        ...details,
      });
      const tools = [
        tool('look_up', { readOnly: true }),
        tool('ship'),
        tool('pay'),
        tool('press', { capability: 'page.press' }),
      ];
      const agent = createAgent({
        model,
        tools,
        allow: 'look_up ship',
        ask: 'pay page.press',
        user: 'ana',
        history: wire.records,
        ...options,
      });
      t.after(() => agent.close());
      return {
        agent,
        wire,
        model,
        texts: () => agent.view.items.flatMap(({ text }) => text || []),
        question: () => agent.view.items.at(-1)?.calls?.find(({ status }) => status === 'approval'),
        openLatest: async () => agent.threads.open((await agent.threads.list())[0].id),
      };
    },
  };
}
