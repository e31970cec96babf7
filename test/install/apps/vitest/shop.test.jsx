// @vitest-environment jsdom
import { act, cleanup, fireEvent, render, screen, waitFor } from '@testing-library/react';
import { AgentChat, useAgentTool } from 'agent-chat-element/react';
import { scriptedModel } from 'agent-chat-element/testing';
import { useState } from 'react';
import { afterEach, expect, test } from 'vitest';
import { addToCart } from '../tool.js';

afterEach(cleanup);

function Shop(props) {
  const [cart, setCart] = useState('');
  useAgentTool({ ...addToCart, execute: ({ sku }) => setCart(cart + sku) });
  return (
    <>
      <output>{cart}</output>
      <AgentChat {...props} />
    </>
  );
}

const buyTea = () =>
  scriptedModel([
    { calls: [{ name: 'add_to_cart', args: { sku: 'tea' } }] },
    'It is **in your cart**.\n\n```js\ntea()\n```',
  ]);

test("the assistant runs a component's tool", async () => {
  const model = buyTea();
  render(<Shop model={model} allow="add_to_cart" history="memory" />);
  const { text } = await act(() => document.querySelector('agent-chat').send('I want tea'));
  expect(text).toContain('in your cart');
  expect(screen.getByRole('status').textContent).toBe('tea');
  model.verify();
});

test('a visitor opens the chat, writes, approves and reads the reply', async () => {
  render(<Shop model={buyTea()} ask="add_to_cart" allow="page.*" />);
  const { shadowRoot } = document.querySelector('agent-chat');
  const find = (selector) =>
    waitFor(() => shadowRoot.querySelector(selector) ?? expect.fail(selector), { timeout: 10_000 });
  fireEvent.click(await find('[part~=launcher]'));
  fireEvent.input(await find('[part~=input]'), { target: { value: 'I want tea' } });
  fireEvent.keyDown(await find('[part~=input]'), { key: 'Enter' });
  fireEvent.click(await find('.answers .primary[aria-disabled=false]'));
  expect((await find('[data-status=idle] p > strong')).textContent).toBe('in your cart');
  expect(screen.getByRole('status').textContent).toBe('tea');
}, 30_000);
