import { html, nothing, render, type TemplateResult } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import type { CallSpan, RequestSpan, RunTrace, Span } from './trace.ts';

/** One run: a row for each request and call, on one time axis, so that overlap shows. */
export function timeline(run: RunTrace, now: number): TemplateResult {
  const end = run.end ?? now;
  const requests = run.spans.filter((span) => span.type === 'request');
  const tokens = requests.reduce((sum, { usage }) => sum + (usage ? usage.inputTokens + usage.outputTokens : 0), 0);
  const percent = (ms: number): string => `${(100 * ms) / Math.max(end - run.start, 1)}%`;

  function bar(kind: string, from: number, to: number): TemplateResult {
    return html`<i
      class=${kind}
      style=${styleMap({ left: percent(from - run.start), width: percent(to - from) })}
    ></i>`;
  }

  function row(span: Span): TemplateResult {
    const isRequest = span.type === 'request';
    const to = span.end ?? end;
    const from = isRequest ? span.start : (span.executedAt ?? to);
    return html`<details @toggle=${(event: Event) => showData(event.target as HTMLDetailsElement, span)}>
      <summary>
        <b>${isRequest ? `Request ${requests.indexOf(span) + 1}` : span.name}</b>
        <span class="time">${duration(to - span.start)}</span>
        <span class="track">
          ${from > span.start ? bar('waiting', span.start, from) : nothing}
          ${isRequest || span.executedAt ? bar(span.type, from, to) : nothing}
        </span>
        <span class="facts">${isRequest ? requestFacts(span) : callFacts(span)}</span>
      </summary>
      <pre tabindex="0"></pre>
    </details>`;
  }

  return html`<section>
    <h3>${run.prompt ?? 'Continued run'}</h3>
    <p class="facts">
      ${run.status ?? 'running'} ·
      ${duration(end - run.start)}${tokens ? ` · ${tokens.toLocaleString('en')} tokens` : ''}
    </p>
    <p class="facts">Run <code>${run.runId}</code></p>
    ${run.error ? html`<p class="deny">${run.error.message}</p>` : nothing} ${run.spans.map(row)}
  </section>`;
}

/** A request can be very long, so it is written out only when its row is opened. */
function showData(row: HTMLDetailsElement, span: Span): void {
  render(row.open ? JSON.stringify(span, null, 2) : nothing, row.querySelector('pre')!);
}

function requestFacts({ request, usage, firstTokenMs }: RequestSpan): string {
  return [
    `${request.tools?.length ?? 0} tools`,
    usage && `${usage.inputTokens} in, ${usage.outputTokens} out`,
    firstTokenMs !== undefined && `first token ${duration(firstTokenMs)}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

function callFacts({ decisions, asked, error }: CallSpan): TemplateResult {
  return html`${decisions.map(
    ({ capability, verdict, rule }) =>
      html`<span><b class=${verdict}>${verdict}</b> ${capability}</span
        ><span>${rule ? `by rule ${rule}` : 'as no rule matched'}</span>`,
  )}
  ${asked ? html`<span>The visitor was asked</span>` : nothing} ${error ? html`<b class="deny">${error}</b>` : nothing}`;
}

function duration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}
