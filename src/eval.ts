export { compareReports, type Comparison, type Difference } from './eval/compare.ts';
export { readReport } from './eval/read-report.ts';
export { runEvaluation, type EvaluationOptions } from './eval/run-evaluation.ts';
export type { CallRecord, Outcome, Scenario, ScenarioResult } from './eval/scenario.ts';
export { toReport, type Report, type Totals } from './eval/totals.ts';
