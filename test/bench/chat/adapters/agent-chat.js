// Default settings, so history is on. The tool has a JSON Schema, as it has for the peers, which loads the validator.
export default {
  root: new URL('../dist/', import.meta.url),
  selectors: {
    launcher: 'agent-chat >>> [part~=launcher]',
    input: 'agent-chat >>> [part~=input]',
    transcript: 'agent-chat >>> [part~=transcript]',
  },
  mount: async ({ endpoint }) => {
    const { name, description, parameters, run } = bench.tool;
    await bench.load('agent-chat.js');
    const tools = [{ name, description, inputSchema: parameters, execute: run, readOnly: true }];
    const chat = Object.assign(document.createElement('agent-chat'), { endpoint, allow: name, tools });
    document.querySelector('#host').append(chat);
  },
  seed: (page, messages) =>
    page.evaluate(
      async (json) => {
        const { threads } = document.querySelector('agent-chat');
        const [id] = await threads.import(json);
        await threads.open(id);
      },
      JSON.stringify([{ title: 'History', messages }]),
    ),
};
