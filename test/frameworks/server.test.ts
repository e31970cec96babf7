import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { AgentChat, useAgentTool } from '../../src/react.ts';

test('a server renders a placeholder, so that no run resumes with half of its options', () => {
  function App() {
    useAgentTool({ name: 'add', description: 'Adds', inputSchema: { type: 'object' }, execute() {} });
    return createElement(AgentChat, { endpoint: '/api', allow: '*', className: 'chat' });
  }
  assert.equal(renderToString(createElement(App)), '<div class="chat" data-agent-chat=""></div>');
});
