import type { Totals } from 'agent-chat-element/eval';

export function tokens({ inputTokens, outputTokens }: Pick<Totals, 'inputTokens' | 'outputTokens'>, count = 1): string {
  return Math.round((inputTokens + outputTokens) / count).toLocaleString('en');
}

export function seconds({ durationMs }: Pick<Totals, 'durationMs'>, count = 1): string {
  return `${(durationMs / count / 1000).toFixed(1)} s`;
}

export function score({ passed, count }: Pick<Totals, 'passed' | 'count'>): string {
  return `${passed} of ${count}`;
}
