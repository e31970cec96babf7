// Persona's loop runs on a server; the browser runs WebMCP tools and posts their results to /resume.
import { sse } from '../mock.js';

const event = (type, fields) => sse({ type, executionId: 'run', ...fields });
const callEnd = ({ id, name, args }) =>
  event('await', { toolCallId: id, toolName: name, origin: 'webmcp', parameters: args });

export default {
  root: new URL('../peers/node_modules/@runtypelabs/persona/dist/', import.meta.url),
  selectors: {
    launcher: '[data-persona-launcher-surface] > button',
    input: '[data-persona-composer-input]',
    transcript: '#persona-scroll-container',
  },
  wire: {
    start: (turn) =>
      event('execution_start', { kind: 'agent' }) + (turn.text ? event('text_start', { id: 'text' }) : ''),
    text: (delta) => event('text_delta', { id: 'text', delta }),
    callStart: ({ id, name }) => event('tool_start', { toolCallId: id, toolName: `webmcp:${name}` }),
    callArgs: ({ id }, delta) => event('tool_input_delta', { toolCallId: id, delta }),
    callEnd,
    wholeCalls: (calls) => calls.map(callEnd).join(''),
    end: (turn) =>
      turn.calls ? '' : event('text_complete', { id: 'text' }) + event('execution_complete', { success: true }),
  },
  options: { persistState: false },
  mount: async ({ endpoint, persistState }) => {
    window.siteAgentConfig = {
      target: '#host',
      config: {
        apiUrl: `${endpoint}/dispatch`, // The default is a hosted endpoint.
        persistState,
        features: { scrollBehavior: { mode: 'follow' } },
        webmcp: { enabled: true, autoApprove: () => true },
        initialMessages: bench.history.map((message, i) => ({
          ...message,
          id: `m${i}`,
          createdAt: new Date(1.7e12 + i * 1000).toISOString(),
        })),
      },
    };
    await bench.load('install.global.js', 'text/javascript');
  },
  // Registering a tool needs the WebMCP polyfill, which Persona itself only fetches on the first send.
  beforeSend: async () => {
    const { name, description, parameters, run } = bench.tool;
    (await import('/static/webmcp-polyfill.js')).initializeWebMCPPolyfill();
    await document.modelContext.registerTool({ name, description, inputSchema: parameters, execute: run });
  },
};

export const variants = {
  persist: { options: {} }, // Its default: the conversation is saved to localStorage.
};
