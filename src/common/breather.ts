import { pause } from './abort.ts';

const TASK_MS = 20;

/** Returns a function to await often during long work. It lets the page breathe whenever a task has run long enough. */
export function breather(): () => Promise<void> | undefined {
  let taskEnd = performance.now() + TASK_MS;
  return () => {
    if (performance.now() < taskEnd) return;
    return pause(0).then(() => void (taskEnd = performance.now() + TASK_MS));
  };
}
