import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

const DEBIAN = '/usr/lib/postgresql';
const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
const programs = [
  ...versions.map((version) => join(DEBIAN, version, 'bin')),
  ...process.env.PATH.split(delimiter),
].find((folder) => existsSync(join(folder, 'initdb')));

/** For the `skip` option of a test: false, or the reason. */
export const withoutPostgres = !programs && 'PostgreSQL is not installed (apt-get install postgresql)';

/** A server of its own, on a socket in a temporary folder. Unless `durable`, it does not wait for the disk. */
export async function startPostgres({ durable = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'agent-chat-pg-'));
  const data = join(folder, 'data');
  // It refuses to run as root.
  const idOf = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  const as = { cwd: folder, ...(process.getuid() === 0 && { uid: idOf('-u'), gid: idOf('-g') }) };
  if (as.uid) chownSync(folder, as.uid, as.gid);
  const setup = ['-D', data, '-U', 'test', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'];
  execFileSync(join(programs, 'initdb'), setup, { ...as, stdio: 'pipe' });

  let server;
  async function start() {
    const settings = ['-D', data, '-k', folder, '-h', '', '-c', `fsync=${durable ? 'on' : 'off'}`];
    server = spawn(join(programs, 'postgres'), settings, { ...as, stdio: ['ignore', 'ignore', 'pipe'] });
    let log = '';
    await new Promise((resolve, reject) => {
      const read = (text) =>
        (log += text).includes('ready to accept') && resolve(server.stderr.off('data', read).resume());
      server.stderr.on('data', read);
      server.once('exit', () => reject(new Error(`PostgreSQL did not start:\n${log}`)));
    });
  }
  /** As a crash would, with no checkpoint. */
  async function stop() {
    if (server.exitCode === null && server.kill('SIGQUIT')) await once(server, 'exit');
  }
  process.once('exit', () => server.kill('SIGQUIT'));
  await start();
  return {
    url: `postgres://test@localhost/postgres?host=${encodeURIComponent(folder)}`,
    start,
    stop,
    async close() {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
