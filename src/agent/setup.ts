import type { AgentOptions } from './api.ts';
import type { Host } from './host.ts';

const NOTE = 'setup';
const WAIT_MS = 2500;
/** A page's scripts may set these some time after the element exists, as when a framework hydrates. */
const LATE_OPTIONS = ['policy', 'hooks', 'headers', 'states', 'sources'] as const;

/** Notes which tools and options the site has given, for the next page to wait for. */
export function noteSetup({ store, options }: Host): void {
  const setup = setupOf(options()).join(' ');
  if (setup !== (store.note(NOTE) ?? '')) store.setNote(NOTE, setup);
}

/** Gives a page that has just loaded a moment to set up what a run was using, and the tools that it has called. */
export async function awaitSetup(host: Host, calledTools: readonly string[]): Promise<void> {
  const { store, toolbox, allowlist } = host;
  const wanted = [...(store.note(NOTE)?.match(/\S+/g) ?? []), ...calledTools];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<boolean>((resolve) => (timer = setTimeout(resolve, WAIT_MS, true)));
  for (;;) {
    const reconfigured = host.nextOptions();
    const tools = await toolbox.all(await allowlist.access());
    const present = new Set([...setupOf(host.options()), ...tools.map(({ name }) => name)]);
    if (wanted.every((name) => present.has(name)) || (await Promise.race([late, reconfigured]))) break;
  }
  clearTimeout(timer);
}

function setupOf(options: AgentOptions): string[] {
  const given = LATE_OPTIONS.filter((key) => (Array.isArray(options[key]) ? options[key].length : options[key]));
  // No tool's name holds a dot.
  return [...given.map((key) => `.${key}`), ...(options.tools ?? []).map(({ name }) => name)];
}
