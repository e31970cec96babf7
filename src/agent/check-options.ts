import type { AgentOptions } from './api.ts';
import type { AccountRecords } from './journal/records.ts';
import { checkStates, checkTools } from './tools/tool.ts';

const KEYWORDS = {
  history: ['indexeddb', 'memory'],
  pageContext: ['snapshot', 'address'],
  credentials: ['include', 'same-origin', 'omit'],
};

export function isOnServer({ history, historyUrl }: AgentOptions): boolean {
  return typeof history === 'object' || !!historyUrl?.trim();
}

export function isSameHistory(a: AgentOptions, b: AgentOptions): boolean {
  const [first, second] = [a, b].map(({ user, history = 'memory', historyUrl, retentionDays }) => [
    user,
    historyUrl,
    // A framework may make the records again for every render.
    (history as AccountRecords).url ?? history,
    (historyUrl || history !== 'memory') && retentionDays,
  ]);
  return first!.every((value, index) => value === second![index]);
}

/** Throws for a value that cannot be used, and gives the rest one spelling. */
export function checkOptions(options: AgentOptions): AgentOptions {
  checkTools(options.tools ?? []);
  checkStates(options.states ?? []);
  for (const key of ['maxSteps', 'contextTokens', 'retentionDays'] as const) {
    if (!((options[key] ?? 1) > 0)) throw new RangeError(`${key} must be a positive number, not ${options[key]}.`);
  }
  const keywords = Object.entries(KEYWORDS).map(([key, known]) => {
    const given = options[key as keyof typeof KEYWORDS];
    if (given && typeof given === 'object') return [key, given];
    const keyword = given?.trim().toLowerCase() || undefined;
    if (keyword && !known.includes(keyword))
      throw new RangeError(`${key} must be "${known.join('" or "')}", not "${given}".`);
    return [key, keyword];
  });
  const origin = options.origin && new URL(options.origin).origin;
  return {
    ...options,
    ...Object.fromEntries(keywords),
    user: String(options.user ?? ''),
    origin,
  };
}
