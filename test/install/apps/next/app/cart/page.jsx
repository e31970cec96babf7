'use client';

import { useAgentTool } from 'agent-chat-element/react';
import { useState } from 'react';
import { addToCart } from '../../../tool.js';

export default function Cart() {
  const [cart, setCart] = useState('');
  useAgentTool({ ...addToCart, execute: ({ sku }) => setCart(cart + sku) });
  return <output>{cart}</output>;
}
