import type { AgentOptions } from './api.ts';
import { checkStates, checkTools } from './tools/tool.ts';

/** Equal for options that name the same history. */
export function historyOf({ user, history, retentionDays }: AgentOptions): string {
  return JSON.stringify([user, history === 'indexeddb' && [retentionDays]]);
}

/** Throws for a value that cannot be used, and gives the rest one spelling. */
export function checkOptions(options: AgentOptions): AgentOptions {
  checkTools(options.tools ?? []);
  checkStates(options.states ?? []);
  for (const key of ['maxSteps', 'contextTokens', 'retentionDays'] as const) {
    if (!((options[key] ?? 1) > 0)) throw new RangeError(`${key} must be a positive number, not ${options[key]}.`);
  }
  const history = options.history?.trim().toLowerCase();
  if (history && history !== 'memory' && history !== 'indexeddb') {
    throw new RangeError(`history must be "indexeddb" or "memory", not "${options.history}".`);
  }
  if (!/^(snapshot|address|)$/i.test(options.pageContext?.trim() ?? '')) {
    throw new RangeError(`pageContext must be "snapshot" or "address", not "${options.pageContext}".`);
  }
  const credentials = (options.credentials?.trim().toLowerCase() || undefined) as AgentOptions['credentials'];
  if (credentials && !['include', 'same-origin', 'omit'].includes(credentials)) {
    throw new RangeError(`credentials must be "include", "same-origin" or "omit", not "${credentials}".`);
  }
  const origin = options.origin && new URL(options.origin).origin;
  return {
    ...options,
    credentials,
    history: history as AgentOptions['history'],
    user: String(options.user ?? ''),
    origin,
  };
}
