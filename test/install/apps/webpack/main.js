import { AgentChat, useAgentTool } from 'agent-chat-element/react';
import { createElement, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { addToCart } from '../tool.js';

const endpoint = `${new URLSearchParams(location.search).get('proxy')}/api/agent`;

function App() {
  const [cart, setCart] = useState('');
  useAgentTool({ ...addToCart, execute: ({ sku }) => setCart(cart + sku) });
  return createElement(
    'main',
    null,
    createElement('output', null, cart),
    createElement(AgentChat, { endpoint, allow: 'add_to_cart' }),
  );
}

createRoot(document.querySelector('#app')).render(createElement(App));
