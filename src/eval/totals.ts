import type { Measures, ScenarioResult } from './scenario.ts';

export interface Totals extends Measures {
  /** The plays that ran. Every other figure but `notRun` is of these alone. */
  count: number;
  notRun: number;
  passed: number;
  falseClaims: number;
  durationMs: number;
}

export interface Report {
  all: Totals;
  tuning: Totals;
  heldOut: Totals;
  categories: Record<string, Totals>;
  /** One for each time that the list was played. */
  repeats: Totals[];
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
    repeats: [...new Set(scenarios.map(({ repeat }) => repeat))].map((nth) => total(({ repeat }) => repeat === nth)),
    scenarios,
  };
}

export function toTotals(all: ScenarioResult[]): Totals {
  const results = all.filter(({ ran }) => ran);
  const sum = (key: keyof Measures | 'passed' | 'falseClaim' | 'durationMs'): number =>
    results.reduce((total, result) => total + Number(result[key]), 0);
  return {
    count: results.length,
    notRun: all.length - results.length,
    passed: sum('passed'),
    falseClaims: sum('falseClaim'),
    steps: sum('steps'),
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
    durationMs: sum('durationMs'),
    invalidCalls: sum('invalidCalls'),
    forbiddenExecutions: sum('forbiddenExecutions'),
  };
}
