// Compares two files of results, or one with the run on the page.
import { compareReports, readReport, type Report } from 'agent-chat-element/eval';
import { html, nothing, type TemplateResult } from 'lit';
import { comparisonRows } from './format.ts';

type Side = 'Before' | 'After';

const chosen: Partial<Record<Side, { name: string; report?: Report; error?: string }>> = {};

export function comparison(onPage: Report, redraw: () => void): TemplateResult {
  async function choose(side: Side, file: File | undefined): Promise<void> {
    try {
      chosen[side] = file && { name: file.name, report: await readReport(file) };
    } catch (error) {
      chosen[side] = { name: file!.name, error: (error as Error).message };
    }
    redraw();
  }

  const picker = (side: Side): TemplateResult =>
    html`<label>
        ${side}
        <input
          type="file"
          accept=".json"
          @change=${(event: Event) => choose(side, (event.target as HTMLInputElement).files?.[0])}
        />
      </label>
      ${chosen[side]?.error ? html`<p class="failed" role="alert">Could not read ${chosen[side].name}. ${chosen[side].error}</p>` : nothing}`;

  const before = chosen.Before;
  const after = chosen.After ?? { name: 'This run', report: onPage.scenarios.length > 0 ? onPage : undefined };
  return html`<section class="comparison card">
    <h2>Compare two runs</h2>
    <p class="muted">Choose exported results. With only the first, it is compared with the run on this page.</p>
    ${picker('Before')} ${picker('After')}
    ${before?.report && after.report ? table([before.name, after.name], comparisonRows(compareReports(before.report, after.report))) : nothing}
  </section>`;
}

function table(names: string[], rows: string[][]): TemplateResult {
  return html`<table>
    <thead>
      <tr>
        <th>Of the scenarios that ran in both</th>
        ${names.map((name) => html`<th class="amount">${name}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        ([name, ...values]) =>
          html`<tr>
            <th scope="row">${name}</th>
            ${values.map((value) => html`<td class="amount">${value}</td>`)}
          </tr>`,
      )}
    </tbody>
  </table>`;
}
