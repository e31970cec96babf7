import { createContext, createElement as h, StrictMode, use, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { AgentChat, useAgentTool } from '../../../src/react.ts';
import { describe, settings, tools } from './total.js';

const Currency = createContext();
const render = (card) => h(Total, { card });

function Total({ card }) {
  const [count, setCount] = useState(0);
  return h('button', { className: 'total', onClick: () => setCount(count + 1) }, describe(card, use(Currency), count));
}

function Route() {
  useAgentTool({ ...tools[0], render });
}

const app = h(
  Currency,
  { value: 'EUR' },
  tools[0] && h(Route),
  h(AgentChat, { ...settings, renderers: { total: render } }),
);
createRoot(document.getElementById('app')).render(h(StrictMode, null, app));
