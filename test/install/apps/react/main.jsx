import { AgentChat, useAgentTool } from 'agent-chat-element/react';
import { StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { addToCart } from '../tool.js';

function App() {
  const [cart, setCart] = useState('');
  useAgentTool({ ...addToCart, execute: ({ sku }) => setCart(cart + sku) });
  return (
    <StrictMode>
      <output>{cart}</output>
      <AgentChat endpoint="/api/agent" allow="add_to_cart" />
    </StrictMode>
  );
}

createRoot(document.querySelector('#app')).render(<App />);
