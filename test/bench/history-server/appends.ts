import { once } from 'node:events';
import { Agent, createServer, request } from 'node:http';
import { text } from 'node:stream/consumers';
import pg from 'pg';
import { toNodeListener } from '../../../src/node.ts';
import { createCorpus } from '../history/corpus.js';
import { median, rounded } from './statistics.ts';

const VISITORS = 200;
const ROUNDS = 3;
const ENTRIES_PER_THREAD = 100;
const THREADS_PER_ACCOUNT = 5;

const corpus = createCorpus('latin');
const TEXTS = corpus.threads(1, 1000)[0].messages.map(({ content }) => content);

/** Fills the handler's tables with other visitors' threads, and copies the entries to a table for bare inserts. */
export async function seed(url, entries) {
  const client = new pg.Client(url);
  await client.connect();
  const threads = entries / ENTRIES_PER_THREAD;
  await client.query(
    `insert into agent_chat_accounts (id) select 'seed' || n from generate_series(0, ${threads / THREADS_PER_ACCOUNT}) n`,
  );
  await client.query(`insert into agent_chat_threads (account, id, revision, size, updated_at, entry_bytes, body)
    select 'seed' || n / ${THREADS_PER_ACCOUNT}, n, 1, ${ENTRIES_PER_THREAD}, 0, 0, '{}' from generate_series(1, ${threads}) n`);
  await client.query(`insert into agent_chat_entries (thread, id, words, body)
    select key, n, ' ' || md5(n::text) || ' ', json_build_object('type', 'user', 'id', n, 'text', repeat(md5(n::text), 6))
    from agent_chat_threads, generate_series(0, ${ENTRIES_PER_THREAD - 1}) n`);
  await client.query('create table bare as select thread, id, body from agent_chat_entries');
  await client.query('alter table bare add primary key (thread, id)');
  for (const upkeep of ['vacuum analyze', 'checkpoint']) await client.query(upkeep);
  const { rows } = await client.query('show server_version');
  await client.end();
  return rows[0].server_version.split(' ')[0];
}

const entryOf = (id) => ({
  type: 'user',
  text: TEXTS[id % TEXTS.length],
  id,
  parent: id ? id - 1 : null,
  at: Date.now(),
});

function callOf(threadId, id) {
  const thread = { id: threadId, title: 'A chat', createdAt: 1, updatedAt: Date.now(), head: id, forks: [], queue: [] };
  return JSON.stringify({ method: 'write', args: [{ ...thread, revision: id + 1, size: id + 1 }, [entryOf(id)]] });
}

/** Each visitor appends to a thread of their own, and waits for each answer before the next. */
async function load(append, seconds) {
  const start = performance.now();
  const visitor = async (_, number) => {
    let id = 0;
    while (performance.now() - start < seconds * 1000) await append(number, id++);
    return id;
  };
  const count = (await Promise.all(Array.from({ length: VISITORS }, visitor))).reduce((sum, own) => sum + own);
  return { count, rate: (count * 1000) / (performance.now() - start) };
}

/**
 * A bare insert is one row, through a pool like the handler's. Each side is measured called in this process, and behind
 * the same HTTP server, which this process also loads.
 */
export async function measureAppends(url, history, { seconds }) {
  const pool = new pg.Pool({ connectionString: url });
  const insert = (values) => pool.query('insert into bare values ($1, $2, $3)', values);
  const bareHandler = async (incoming) => Response.json({ result: !!(await insert(await incoming.json())) });
  const server = createServer(
    toNodeListener((incoming) => (incoming.url.endsWith('/bare') ? bareHandler : history)(incoming)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const agent = new Agent({ keepAlive: true });

  const headersOf = (visitor, body) => ({
    'content-type': 'application/json',
    'content-length': Buffer.byteLength(body),
    cookie: `account=visitor${visitor}`,
  });
  const check = (answer) => {
    if (answer !== '{"result":true}') throw new Error(`An append was answered with ${answer}`);
  };
  async function overHttp(path, visitor, body) {
    const options = { agent, host: '127.0.0.1', port: server.address().port, path, method: 'POST' };
    const [response] = await once(request({ ...options, headers: headersOf(visitor, body) }).end(body), 'response');
    check(await text(response));
  }
  async function inProcess(visitor, body) {
    const response = await history(
      new Request('http://localhost/', { method: 'POST', headers: headersOf(visitor, body), body }),
    );
    check(await response.text());
  }

  let pass = 0;
  const rowOf = (visitor, id) => [-(pass * VISITORS + visitor), id, JSON.stringify(entryOf(id))];
  const ways = {
    'in process': {
      bare: (visitor, id) => insert(rowOf(visitor, id)),
      handler: (visitor, id) => inProcess(visitor, callOf(`t${pass}`, id)),
    },
    'over HTTP': {
      bare: (visitor, id) => overHttp('/bare', visitor, JSON.stringify(rowOf(visitor, id))),
      handler: (visitor, id) => overHttp('/', visitor, callOf(`t${pass}`, id)),
    },
  };
  const stored = async () => {
    const { rows } = await pool.query(
      'select count(*)::integer from agent_chat_entries join agent_chat_threads owner on key = thread where owner.id = $1',
      [`t${pass}`],
    );
    return rows[0].count;
  };

  const table = [];
  for (const [called, sides] of Object.entries(ways)) {
    const rates = { bare: [], handler: [] };
    let lost = 0;
    for (let round = 0; round < ROUNDS; round++) {
      for (const [side, append] of Object.entries(sides)) {
        pass++;
        const { count, rate } = await load(append, seconds);
        rates[side].push(rate);
        if (side === 'handler') lost += count - (await stored());
      }
    }
    const [bare, handler] = [median(rates.bare), median(rates.handler)];
    table.push({
      called,
      'bare inserts': Math.round(bare),
      handler: Math.round(handler),
      share: rounded(handler / bare, 2),
      lost,
    });
  }
  agent.destroy();
  server.close();
  await pool.end();
  return table;
}
