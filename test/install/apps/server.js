import { readFileSync } from 'node:fs';

const { exports } = JSON.parse(readFileSync(new URL(import.meta.resolve('agent-chat-element/package.json'))));
for (const [path, target] of Object.entries(exports)) {
  if (target.default) await import(`agent-chat-element${path.slice(1)}`);
}

const { createElement } = await import('react');
const { renderToString } = await import('react-dom/server');
const { AgentChat } = await import('agent-chat-element/react');
console.log(renderToString(createElement(AgentChat, { endpoint: '/api/agent' })));
