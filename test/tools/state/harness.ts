import { createAgent } from '../../../src/agent.ts';
import { scriptedModel } from '../../../src/testing.ts';

/** A real agent whose scripted model makes whichever call a test asks for. */
export function harness(options) {
  const model = scriptedModel();
  const agent = createAgent({ model, ...options });
  return {
    agent,
    model,
    /** Resolves to the call's `tool-result` event. */
    async call(name, args) {
      let outcome;
      const off = agent.on('tool-result', ({ detail }) => (outcome = detail));
      model.turns.push({ calls: [{ name, args }] }, 'Done.');
      await agent.send('Go');
      off();
      model.verify();
      return outcome;
    },
    /** Resolves to the tools in a new request. */
    async offered() {
      model.turns.push('Hello.');
      await agent.send('Hello');
      return model.requests.at(-1).tools?.map((tool) => tool.function) ?? [];
    },
    /** Denies every approval. Gives the list that they are added to. */
    denyAll() {
      const asked = [];
      agent.on('approval', ({ detail }) => {
        asked.push(detail);
        void agent.deny(detail.callId);
      });
      return asked;
    },
  };
}
