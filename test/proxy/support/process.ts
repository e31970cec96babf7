import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { until } from './harness.ts';

/** Runs a program until the test ends. */
export function run(t, command, args, options) {
  const child = spawn(command, args, options);
  const program = { child, output: '', exited: once(child, 'close').then(([code]) => code) };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (program.output += text));
  t.after(() => child.kill('SIGKILL'));
  return Object.assign(program, {
    async printed(pattern) {
      await until(() => pattern.test(program.output) || child.exitCode !== null);
      return pattern.exec(program.output) ?? Promise.reject(new Error(program.output));
    },
  });
}
