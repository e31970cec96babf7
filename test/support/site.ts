import { mkdtempSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { build } from 'vite';
import { scriptedModel } from '../../src/testing.ts';
import { CHROMIUM_FLAGS, findBrowser } from './browsers.js';
import { listen } from './server.ts';

// `npm test` builds once for all its files, and names the folder here.
let built = process.env.TEST_WIDGET_BUILD;

/** Builds the script-tag bundle from the current source, once for each process. Resolves to its folder. */
export function buildWidget() {
  return (built ??= (async () => {
    const outDir = mkdtempSync(join(tmpdir(), 'agent-chat-build-'));
    process.on('exit', () => rmSync(outDir, { recursive: true, force: true }));
    const configFile = fileURLToPath(new URL('../../vite.config.ts', import.meta.url));
    await build({ configFile, logLevel: 'error', build: { outDir } });
    return outDir;
  })());
}

export function launchChromium(options = {}) {
  return chromium.launch({
    executablePath: findBrowser(),
    ...options,
    args: [...CHROMIUM_FLAGS, ...(options.args ?? [])],
  });
}

/**
 * A real site on loopback: the widget at /agent-chat/agent-chat.js, a scripted model at /api, and `pages`, which maps
 * each path to HTML or to a `(Request) => Response`. `http://any.test:${port}` reaches it as a plain-HTTP host.
 */
export async function startSite(pages, turns = []) {
  const widget = await buildWidget();
  const model = scriptedModel(turns);
  const server = await listen(async (request) => {
    const { pathname } = new URL(request.url);
    const page = pages[pathname];
    if (typeof page === 'function') return page(request);
    if (page !== undefined) return new Response(page, { headers: { 'content-type': 'text/html; charset=utf-8' } });
    if (pathname.startsWith('/api/')) return model.fetch(request);
    const script = /^\/agent-chat\/([\w.-]+\.js)$/.exec(pathname)?.[1];
    if (!script) return new Response(null, { status: 404 });
    const headers = { 'content-type': 'text/javascript', 'access-control-allow-origin': '*' };
    return new Response(await readFile(join(widget, script)), { headers });
  });
  return { ...server, model };
}
