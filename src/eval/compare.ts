import type { ScenarioResult } from './scenario.ts';
import { toReport, toTotals, type Report, type Totals } from './totals.ts';

export interface Difference {
  name: string;
  before: Totals;
  after: Totals;
  /** By the share of plays that passed. A scenario that ran on one side only is `unmatched`. */
  change: 'better' | 'worse' | 'same' | 'unmatched';
}

export interface Comparison {
  /** Of the scenarios that ran on both sides, so that the totals are of the same tasks. */
  before: Report;
  after: Report;
  scenarios: Difference[];
}

/** What a change of model or instructions did, scenario by scenario. */
export function compareReports(before: Report, after: Report): Comparison {
  const names = new Set([...before.scenarios, ...after.scenarios].map(({ name }) => name));
  const scenarios = [...names].map((name): Difference => {
    const totalsIn = (report: Report): Totals => toTotals(report.scenarios.filter((result) => result.name === name));
    const sides = { before: totalsIn(before), after: totalsIn(after) };
    return { name, ...sides, change: changeOf(sides.before, sides.after) };
  });
  const matched = new Set(scenarios.filter(({ change }) => change !== 'unmatched').map(({ name }) => name));
  const isMatched = ({ name }: ScenarioResult): boolean => matched.has(name);
  return {
    before: toReport(before.scenarios.filter(isMatched)),
    after: toReport(after.scenarios.filter(isMatched)),
    scenarios,
  };
}

function changeOf(before: Totals, after: Totals): Difference['change'] {
  if (before.count === 0 || after.count === 0) return 'unmatched';
  const gain = after.passed / after.count - before.passed / before.count;
  return gain > 0 ? 'better' : gain < 0 ? 'worse' : 'same';
}
