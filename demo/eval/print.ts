// Results as text, for a terminal.
import type { Comparison, Report, ScenarioResult } from 'agent-chat-element/eval';
import { stripVTControlCharacters } from 'node:util';
import { comparisonRows, figuresOf, seconds, tokens, transcriptOf, verdictOf } from './format.ts';

/** Replies and page text must not be able to drive the terminal. */
function print(text: string): void {
  console.log(stripVTControlCharacters(text));
}

export function printResult(result: ScenarioResult): void {
  const { passed, name, steps, reason, expected, found, text } = result;
  const measures = [`${steps} steps`, `${tokens(result)} tokens`, seconds(result)].map((cell) => cell.padStart(14));
  print(`${verdictOf(result).padEnd(13)}${name.padEnd(20)}${measures.join('')}  ${reason ?? ''}`);
  if (passed || !result.ran) return;
  for (const [label, words] of Object.entries({ Expected: expected, Found: found, Reply: text })) {
    if (words) print(`${' '.repeat(13)}${`${label}:`.padEnd(10)}${words.replaceAll(/\s+/g, ' ')}`);
  }
}

export function printTranscript(result: ScenarioResult): void {
  printResult(result);
  print(`\n${transcriptOf(result)}\n`);
}

export function printReport(report: Report): void {
  printTable(Object.entries(figuresOf(report)).map(([name, value]) => [name, String(value)]));
}

export function printComparison(comparison: Comparison, before: string, after: string): void {
  printTable([['', before, after], ...comparisonRows(comparison)]);
}

function printTable(rows: string[][]): void {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]!.length)) + 3;
  print(
    `\n${rows
      .map((row) =>
        row
          .map((cell, column) => cell.padEnd(widthOf(column)))
          .join('')
          .trimEnd(),
      )
      .join('\n')}`,
  );
}
