// Serves each task's page, and relays both agents' requests to the model server, counting them in the same way.
import { readdirSync } from 'node:fs';
import { request as send } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import express from 'express';
import { BUNDLING } from '../../gallery/bundling.js';

const HERE = import.meta.dirname;
const GALLERY = join(HERE, '../../gallery');
const { build } = createRequire(join(GALLERY, 'package.json'))('esbuild');

async function bundle(contents) {
  const { outputFiles } = await build({
    ...BUNDLING,
    stdin: { contents, resolveDir: HERE },
    // One copy of each library, the gallery's.
    absWorkingDir: GALLERY,
    plugins: [librariesFromGallery],
  });
  return Object.fromEntries(outputFiles.map(({ path, text }) => [path.split('.').at(-1), text]));
}

const librariesFromGallery = {
  name: 'libraries-from-gallery',
  setup({ onResolve, resolve }) {
    onResolve({ filter: /^[^.]/ }, ({ path, kind, resolveDir }) => {
      const isOurs = resolveDir.startsWith(join(HERE, 'tasks'));
      return isOurs ? resolve(path, { kind, resolveDir: GALLERY }) : undefined;
    });
  },
};

export async function serveTasks({ baseURL }, sets) {
  const app = express();
  const site = { pages: [], exchanges: [] };
  for (const set of sets) {
    for (const file of readdirSync(join(HERE, 'tasks', set))) {
      const path = `/${set}/${file}/`;
      const { js, css = '' } = await bundle(`import tasks from './tasks/${set}/${file}'; window.tasks = tasks;`);
      site.pages.push({ path, heldOut: set === 'held-out' });
      app.get(`${path}page.js`, (_, response) => response.type('js').send(js));
      app.get(`${path}page.css`, (_, response) => response.type('css').send(css));
      app.get(path, (_, response) =>
        response.send(`<!doctype html><html lang="en"><meta charset="utf-8"><title>Workspace</title>
          <link rel="stylesheet" href="page.css"><body><main style="width:620px;margin:40px"></main><script src="page.js"></script>`),
      );
    }
  }
  const peer = await bundle(`import { PageAgent } from 'page-agent'; window.PageAgent = PageAgent;`);
  app.get('/page-agent/page-agent.js', (_, response) => response.type('js').send(peer.js));
  app.use('/agent-chat', express.static(join(HERE, '../../../dist/browser')));

  app.post('/v1/chat/completions', express.json({ limit: '1mb' }), ({ body }, response) => {
    const exchange = { request: body, answer: '' };
    site.exchanges.push(exchange);
    const headers = { 'content-type': 'application/json' };
    const relayed = send(`${baseURL}/chat/completions`, { method: 'POST', headers }, (answer) => {
      exchange.status = answer.statusCode;
      response.writeHead(answer.statusCode, { 'content-type': answer.headers['content-type'] });
      answer
        .setEncoding('utf8')
        .on('data', (text) => (exchange.answer += text))
        .pipe(response);
    });
    relayed.on('error', () => response.destroy());
    response.on('close', () => relayed.destroy());
    relayed.end(JSON.stringify(body));
  });

  const server = await new Promise((resolve) => {
    const listening = app.listen(0, '127.0.0.1', () => resolve(listening));
  });
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}` });
}
