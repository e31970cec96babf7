import type { AgentOptions } from '../api.ts';
import type { CallRecord } from '../journal/run.ts';
import type { Services } from '../services.ts';

const NOTE = 'setup';
const WAIT_MS = 2500;
/** A page's scripts may set these some time after the element exists, as when a framework hydrates. */
const LATE_OPTIONS = ['policy', 'hooks', 'headers', 'states', 'sources'] as const;

/** Notes which tools and options the site has given, for the next page to wait for. */
export function noteSetup({ tabs, options }: Services): void {
  const setup = setupOf(options()).join(' ');
  if (setup !== (tabs.notes.get(NOTE) ?? '')) tabs.notes.set(NOTE, setup);
}

/** Gives a page that has just loaded a moment to set up what a run was using, and the tools that it has called. */
export async function awaitSetup(services: Services, open: readonly CallRecord[]): Promise<void> {
  const noted = services.tabs.notes.get(NOTE)?.match(/\S+/g) ?? [];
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

function setupOf(options: AgentOptions): string[] {
  const given = LATE_OPTIONS.filter((key) => (Array.isArray(options[key]) ? options[key].length : options[key]));
  // The dot keeps an option apart from a tool of the same name.
  return [...given.map((key) => `.${key}`), ...(options.tools ?? []).map(({ name }) => name)];
}
