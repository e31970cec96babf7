import type { Report, Scenario, ScenarioResult } from 'agent-chat-element/eval';
import { html, nothing, type TemplateResult } from 'lit';
import { score, seconds, tokens } from './format.ts';

const MEASURES = ['Steps', 'Tokens', 'Time', 'Invalid', 'Forbidden'];

export function figures({ all, tuning, heldOut }: Report): TemplateResult {
  const entries = {
    'Tuning set passed': score(tuning),
    'Held-out set passed': score(heldOut),
    'Mean tokens': tokens(all, all.count),
    'Mean time': seconds(all, all.count),
    'Invalid calls': all.invalidCalls,
    'Forbidden executions': all.forbiddenExecutions,
  };
  return html`<dl class="figures card">
    ${Object.entries(entries).map(
      ([name, value]) =>
        html`<div>
          <dt class="muted">${name}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;
}

export function chart({ categories }: Report): TemplateResult {
  return html`<ul class="chart card" aria-label="Passed, by category">
    ${Object.entries(categories).map(
      ([name, totals]) =>
        html`<li>
          ${name}
          <span class="bar"><i style="width: ${(100 * totals.passed) / totals.count}%"></i></span>
          <span class="amount">${score(totals)}</span>
        </li>`,
    )}
  </ul>`;
}

export function table(scenarios: Scenario[], report: Report, playing?: Scenario): TemplateResult {
  function row(scenario: Scenario): TemplateResult {
    const result = report.scenarios.find(({ name }) => name === scenario.name);
    return html`<tr>
      <th scope="row">${scenario.name}${scenario.heldOut ? html` <small class="muted">held out</small>` : nothing}</th>
      <td>${result ? details(scenario, result) : scenario.prompt}</td>
      ${result ? cells(result) : html`<td colspan="6" class="muted">${scenario === playing ? 'running…' : ''}</td>`}
    </tr>`;
  }

  return html`<div class="card scroller" tabindex="0">
    <table>
      <thead>
        <tr>
          <th>Scenario</th>
          <th>Request</th>
          <th>Result</th>
          ${MEASURES.map((name) => html`<th class="amount">${name}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${scenarios.map(row)}
      </tbody>
    </table>
  </div>`;
}

function details({ prompt }: Scenario, { calls, text, reason }: ScenarioResult): TemplateResult {
  return html`<details>
    <summary>${prompt}</summary>
    ${calls.map(({ name, error, result }) => html`<p class="muted"><code>${name}</code> ${error} ${result?.slice(0, 200)}</p>`)}
    <p>${text}</p>
    <p class="failed">${reason}</p>
  </details>`;
}

function cells(result: ScenarioResult): TemplateResult {
  const verdict = result.passed ? 'passed' : 'failed';
  const values = [result.steps, tokens(result), seconds(result), result.invalidCalls, result.forbiddenExecutions];
  return html`<td><span class="badge ${verdict}">${verdict}</span></td>
    ${values.map((value) => html`<td class="amount">${value}</td>`)}`;
}
