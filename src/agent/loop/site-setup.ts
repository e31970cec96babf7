import type { AgentOptions } from '../api.ts';
import type { Services } from '../services.ts';

export const SETUP_NOTE = 'setup';
/** A page's scripts may set these some time after the element exists, as when a framework hydrates. */
const LATE_OPTIONS = ['policy', 'hooks', 'headers', 'states', 'sources'] as const;

/** Notes which tools and options the site has given, for the next page to wait for. */
export function noteSetup({ tabs, options }: Services): void {
  const setup = setupOf(options()).join(' ');
  if (setup !== (tabs.notes.get(SETUP_NOTE) ?? '')) tabs.notes.set(SETUP_NOTE, setup);
}

export function setupOf(options: AgentOptions): string[] {
  const given = LATE_OPTIONS.filter((key) => (Array.isArray(options[key]) ? options[key].length : options[key]));
  // The dot keeps an option apart from a tool of the same name.
  return [...given.map((key) => `.${key}`), ...(options.tools ?? []).map(({ name }) => name)];
}
