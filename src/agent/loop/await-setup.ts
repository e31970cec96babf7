import type { CallRecord } from '../journal/run.ts';
import type { Services } from '../services.ts';
import { SETUP_NOTE, setupOf } from './site-setup.ts';

const WAIT_MS = 2500;

/** Gives a page that has just loaded a moment to set up what a run was using, and the tools that it has called. */
export async function awaitSetup(services: Services, open: readonly CallRecord[]): Promise<void> {
  const noted = services.tabs.notes.get(SETUP_NOTE)?.match(/\S+/g) ?? [];
  const wanted = [...noted, ...open.map(({ call }) => call.name)];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<boolean>((resolve) => (timer = setTimeout(resolve, WAIT_MS, true)));
  for (;;) {
    const reconfigured = services.nextOptions();
    const tools = await services.toolbox.all(await services.access());
    const present = new Set([...setupOf(services.options()), ...tools.map(({ name }) => name)]);
    if (wanted.every((name) => present.has(name)) || (await Promise.race([late, reconfigured]))) break;
  }
  clearTimeout(timer);
}
