import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { build } from 'vite';
import { listen } from '../../support/server.ts';
import { launchChromium } from '../../support/site.ts';

test('a page calls a server on another origin that allows the documented headers', async (t) => {
  const entry = fileURLToPath(new URL('../../../src/mcp.ts', import.meta.url));
  const lib = { entry, formats: ['es'], fileName: 'mcp' };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, minify: false, lib },
  });
  const site = await listen(({ url }) => {
    const chunk = output.find(({ fileName }) => url.endsWith(`/${fileName}`));
    return new Response(chunk?.code, { headers: { 'content-type': chunk ? 'text/javascript' : 'text/html' } });
  });
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'shop', version: '1' });
    server.registerTool('hours', {}, () => ({ content: [{ type: 'text', text: 'Nine to five' }] }));
    return server;
  });
  const allowHeaders = ['Content-Type', 'Mcp-Protocol-Version', 'Mcp-Method', 'Mcp-Name', 'Mcp-Session-Id'];
  const app = new Hono().use(cors({ origin: site.origin, allowHeaders })).all('*', ({ req }) => handler.fetch(req.raw));
  const server = await listen(app.fetch);
  const browser = await launchChromium();
  t.after(() => browser.close().then(handler.close).then(server.close).then(site.close));

  const page = await browser.newPage();
  await page.goto(site.origin);
  const result = await page.evaluate(`import('/mcp.js').then(async ({ mcpSource }) => {
    const [tool] = await mcpSource({ name: 'shop', url: '${server.origin}/mcp' }).tools();
    return tool.execute({}, {});
  })`);
  assert.match(result, /Nine to five$/);
});
