import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
};

export const packagePath = (path) => fileURLToPath(new URL(`../node_modules/${path}`, import.meta.url));

/** Serves a folder on loopback. `files` maps URL paths to bodies that take precedence. */
export async function serve(folder, files = {}) {
  const server = createServer(async (request, response) => {
    try {
      const path = posix.normalize(decodeURIComponent(request.url.split('?')[0]));
      const body = files[path] ?? (await readFile(join(folder, path)));
      response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
