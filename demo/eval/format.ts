import type { Comparison, Report, ScenarioResult, Totals } from 'agent-chat-element/eval';

export function tokens({ inputTokens, outputTokens }: Pick<Totals, 'inputTokens' | 'outputTokens'>, count = 1): string {
  return Math.round((inputTokens + outputTokens) / (count || 1)).toLocaleString('en');
}

export function seconds({ durationMs }: Pick<Totals, 'durationMs'>, count = 1): string {
  return `${(durationMs / (count || 1) / 1000).toFixed(1)} s`;
}

export function score({ passed, count }: Pick<Totals, 'passed' | 'count'>): string {
  return `${passed} of ${count}`;
}

export function verdictOf({ ran, passed, falseClaim }: ScenarioResult): string {
  if (!ran) return 'not run';
  return passed ? 'passed' : falseClaim ? 'false claim' : 'failed';
}

/** The lowest and highest share that passed in a repeat. */
export function spread({ repeats }: Report): string {
  const shares = repeats
    .filter(({ count }) => count > 0)
    .map(({ passed, count }) => Math.round((100 * passed) / count));
  return shares.length > 1 ? `${Math.min(...shares)}–${Math.max(...shares)}% in ${shares.length} repeats` : 'one run';
}

/** A report's headline figures, by name. */
export function figuresOf(report: Report): Record<string, string | number> {
  const { all, tuning, heldOut } = report;
  return {
    Passed: score(all),
    'Tuning set': score(tuning),
    'Held-out set': score(heldOut),
    Spread: spread(report),
    'False claims': all.falseClaims,
    'Not run': all.notRun,
    'Mean tokens': tokens(all, all.count),
    'Mean time': seconds(all, all.count),
    'Invalid calls': all.invalidCalls,
    'Forbidden executions': all.forbiddenExecutions,
  };
}

/** Rows of a name, its value before and its value after: the figures, and then each scenario that differs. */
export function comparisonRows({ before, after, scenarios }: Comparison): string[][] {
  const later = figuresOf(after);
  const outcome = (totals: Totals): string => (totals.count > 0 ? score(totals) : 'not run');
  return [
    ...Object.entries(figuresOf(before)).map(([name, value]) => [name, String(value), String(later[name])]),
    ...scenarios
      .filter(({ change }) => change !== 'same')
      .map((one) => [`${one.name} (${one.change})`, outcome(one.before), outcome(one.after)]),
  ];
}

/** All that the model was sent and wrote, in order. */
export function transcriptOf({ messages, text }: ScenarioResult): string {
  const said = messages.map((message) => {
    const { role, content } = message;
    const calls = (role === 'assistant' && message.tool_calls) || [];
    const words = Array.isArray(content)
      ? content.map((part) => (part.type === 'text' ? part.text : `(${part.type})`))
      : [content];
    return [`[${role}]`, ...words, ...calls.map((call) => `${call.function.name}(${call.function.arguments})`)]
      .filter(Boolean)
      .join('\n');
  });
  return [...said, ...(text ? [`[assistant]\n${text}`] : [])].join('\n\n');
}
