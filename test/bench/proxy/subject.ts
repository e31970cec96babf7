// The process under test: the command's server, or a bare pipe. It reports its use of CPU and memory when asked.
import { once } from 'node:events';
import { createServer, request } from 'node:http';

const [provider, baseURL] = process.argv.slice(2);

async function startPipe() {
  const server = createServer((incoming, outgoing) => {
    const forward = request(baseURL + incoming.url, { method: 'POST', headers: incoming.headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(forward);
  });
  server.keepAliveTimeout = 75_000;
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

async function startProxy() {
  const { startServer } = await import('../../../src/proxy/command/server.ts');
  // Every guard runs and the log is written. Only the site's budget is raised, to let the whole run through.
  const policy = { 'localhost:*': { '*': 'allow' } };
  const proxy = { provider, model: 'm', baseURL, policy, trustedProxies: 1, limits: { tokensPerDay: 1e12 } };
  return (await startServer({ host: '127.0.0.1', port: 0, shutdownSeconds: 0, proxy }, '')).url;
}

process.on('disconnect', () => process.exit());
process.on('message', (collect) => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  if (collect) gc();
  const { heapUsed, rss } = process.memoryUsage();
  process.send({ cpuMs: (userCPUTime + systemCPUTime) / 1000, peak: maxRSS * 1024, heapUsed, rss });
});
process.send(await (provider === 'pipe' ? startPipe() : startProxy()));
