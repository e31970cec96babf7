import { initializeWebMCPPolyfill } from '@mcp-b/webmcp-polyfill';
import { expect } from 'chai';
import { harness } from '../state/harness.ts';

// The polyfill stands aside where the browser has WebMCP of its own. It also refuses a page that is not
// origin-keyed, which in Firefox takes a header that the test server does not send.
(document.modelContext || window.originAgentCluster === false ? it.skip : it)(
  "a tool runs once through WebMCP's polyfill, which takes JSON text",
  async () => {
    initializeWebMCPPolyfill();
    const runs = [];
    await document.modelContext.registerTool({
      name: 'double',
      description: 'Doubles',
      inputSchema: { type: 'object', properties: { n: { type: 'number' } } },
      execute: ({ n }) => runs.push(n) && n * 2,
    });
    const { result } = await harness({ allow: 'webmcp.*' }).call('webmcp_double', { n: 2 });
    expect([result.split('\n').at(-1), runs]).to.eql(['4', [2]]);
  },
);
