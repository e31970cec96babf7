import { watchPage } from '../dom/settle.ts';
import { describeAddress } from '../privacy/describe-address.ts';
import { readPage } from '../read/reading.ts';

const LOAD_MS = 3000;

let arrivedAt: string | undefined;

/** Whether a call opened the current address. If so, its result has already shown the model this page. */
export const wasLedHere = (): boolean => arrivedAt === location.href;

export async function reportArrival(): Promise<string> {
  arrivedAt = location.href;
  const view = await readPage();
  return `Now at ${describeAddress(location)}\n${view}`;
}

export async function reportLoadedPage(): Promise<string> {
  if (document.readyState !== 'complete') {
    await new Promise((resolve) => {
      addEventListener('load', resolve, { once: true });
      setTimeout(resolve, LOAD_MS);
    });
  }
  const watch = watchPage([document]);
  // An application may start with an empty shell.
  await watch.settled(() => !!document.body.innerText.trim()).finally(watch.stop);
  return reportArrival();
}
