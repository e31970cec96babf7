import type { Report, Scenario, ScenarioResult } from 'agent-chat-element/eval';
import { html, nothing, type TemplateResult } from 'lit';
import { figuresOf, score, seconds, tokens, transcriptOf, verdictOf } from './format.ts';

const MEASURES = ['Steps', 'Tokens', 'Time', 'Invalid', 'Forbidden'];

export function figures(report: Report): TemplateResult {
  return html`<dl class="figures card">
    ${Object.entries(figuresOf(report)).map(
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
          <span class="bar"><i style="width: ${(100 * totals.passed) / (totals.count || 1)}%"></i></span>
          <span class="amount">${score(totals)}</span>
        </li>`,
    )}
  </ul>`;
}

export function table(scenarios: Scenario[], report: Report, playing?: Scenario): TemplateResult {
  function rows(scenario: Scenario): TemplateResult | TemplateResult[] {
    const results = report.scenarios.filter(({ name }) => name === scenario.name);
    return results.length > 0 ? results.map((result) => row(scenario, result)) : row(scenario);
  }

  function row(scenario: Scenario, result?: ScenarioResult): TemplateResult {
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
        ${scenarios.map(rows)}
      </tbody>
    </table>
  </div>`;
}

/** A failure starts open, with what was expected beside what happened. */
function details({ prompt }: Scenario, result: ScenarioResult): TemplateResult {
  const { passed, reason, expected, found, text } = result;
  return html`<details ?open=${!passed}>
    <summary>${prompt}</summary>
    <p class="failed">${reason}</p>
    <dl class="outcome">
      ${Object.entries({ Expected: expected, Found: found, Reply: text }).map(
        ([name, words]) =>
          words &&
          html`<div>
            <dt class="muted">${name}</dt>
            <dd>${words}</dd>
          </div>`,
      )}
    </dl>
    <details>
      <summary>Transcript</summary>
      <pre>${transcriptOf(result)}</pre>
    </details>
  </details>`;
}

function cells(result: ScenarioResult): TemplateResult {
  const colour = result.passed ? 'passed' : result.ran ? 'failed' : '';
  const values = [result.steps, tokens(result), seconds(result), result.invalidCalls, result.forbiddenExecutions];
  return html`<td><span class="badge ${colour}">${verdictOf(result)}</span></td>
    ${values.map((value) => html`<td class="amount">${value}</td>`)}`;
}
