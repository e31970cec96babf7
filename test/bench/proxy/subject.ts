// The process under test. It reports its use of CPU and memory when asked.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';

const [name, configFile] = process.argv.slice(2);
const { port, ...options } = JSON.parse(readFileSync(configFile, 'utf8'));

function pipe(incoming, outgoing) {
  const forward = request(options.baseURL + incoming.url, { method: 'POST', headers: incoming.headers }, (reply) =>
    reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
  );
  incoming.pipe(forward);
}

/** `createProxy` in a site's own server, with Node's `fetch` and heap settings as they come. */
async function mounted() {
  const { createProxy } = await import('../../../src/proxy.ts');
  const { toNodeListener } = await import('../../../src/node.ts');
  return toNodeListener(createProxy(options));
}

if (name === 'pipe' || name === 'mounted') {
  const server = createServer({ keepAliveTimeout: 75_000 }, name === 'pipe' ? pipe : await mounted());
  await once(server.listen({ port, host: '127.0.0.1', backlog: 4096 }), 'listening');
} else {
  process.argv.splice(2, 2, '--config', configFile);
  await import('../../../src/cli.ts');
}

process.on('disconnect', () => process.exit());
process.on('message', (collect) => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  if (collect) gc();
  const { heapUsed, rss } = process.memoryUsage();
  process.send({ cpuMs: (userCPUTime + systemCPUTime) / 1000, peak: maxRSS * 1024, heapUsed, rss });
});
process.send('ready');
