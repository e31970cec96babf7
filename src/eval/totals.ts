import type { Measures, ScenarioResult } from './scenario.ts';

export interface Totals extends Measures {
  count: number;
  passed: number;
  durationMs: number;
}

export interface Report {
  all: Totals;
  tuning: Totals;
  heldOut: Totals;
  categories: Record<string, Totals>;
  scenarios: ScenarioResult[];
}

export function toReport(scenarios: ScenarioResult[]): Report {
  const categories = [...new Set(scenarios.flatMap(({ category }) => category ?? []))];
  const total = (keep: (result: ScenarioResult) => boolean): Totals => toTotals(scenarios.filter(keep));
  return {
    all: toTotals(scenarios),
    tuning: total(({ heldOut }) => !heldOut),
    heldOut: total(({ heldOut }) => heldOut),
    categories: Object.fromEntries(categories.map((name) => [name, total(({ category }) => category === name)])),
    scenarios,
  };
}

function toTotals(results: ScenarioResult[]): Totals {
  const sum = (key: Exclude<keyof Totals, 'count'>): number =>
    results.reduce((total, result) => total + Number(result[key]), 0);
  return {
    count: results.length,
    passed: sum('passed'),
    steps: sum('steps'),
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
    durationMs: sum('durationMs'),
    invalidCalls: sum('invalidCalls'),
    forbiddenExecutions: sum('forbiddenExecutions'),
  };
}
