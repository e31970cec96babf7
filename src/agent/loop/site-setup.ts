import type { AgentOptions } from '../api.ts';
import type { Host } from '../services.ts';

const NOTE = 'setup';
/** A page's scripts may set these some time after the element exists, as when a framework hydrates. */
const LATE_OPTIONS = ['policy', 'hooks', 'headers', 'states', 'sources'] as const;

/** Notes which tools and options the site has given, for the next page to wait for. */
export function noteSetup({ store, options }: Host): void {
  const setup = setupOf(options()).join(' ');
  if (setup !== (store.note(NOTE) ?? '')) store.setNote(NOTE, setup);
}

export function notedSetup({ store }: Host): string[] {
  return store.note(NOTE)?.match(/\S+/g) ?? [];
}

export function setupOf(options: AgentOptions): string[] {
  const given = LATE_OPTIONS.filter((key) => (Array.isArray(options[key]) ? options[key].length : options[key]));
  // No tool's name holds a dot.
  return [...given.map((key) => `.${key}`), ...(options.tools ?? []).map(({ name }) => name)];
}
