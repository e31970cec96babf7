import { describeStatus, type ModelStatus } from './status.ts';

/** Shows a status on standard error: progress in place on a terminal, and in tenths in a log. */
export function printStatus(status: ModelStatus): void {
  const { stderr } = process;
  const percent = 'done' in status ? Math.floor((status.done / (status.total ?? 1e9)) * 100) : 100;
  if (stderr.isTTY) {
    stderr.clearLine(0);
    stderr.write(describeStatus(status) + (percent === 100 ? '\n' : '\r'));
  } else if (percent % 10 === 0) {
    stderr.write(`${describeStatus(status)}\n`);
  }
}
