import { html, nothing } from 'lit';
import type { CallView } from '../../../agent/view/view.ts';
import { DOWN } from '../../base/launcher-icons.ts';
import { ALERT, CHECK, icon } from '../../kit/buttons.ts';
import { features } from '../load-extras.ts';
import type { Row } from '../row/row.ts';

const SPINNER = 'M12 4a8 8 0 1 0 8 8';

/** A tool's own card is made once for each state of its call, so that it keeps its focus and contents. */
const customBodies = new WeakMap<CallView, unknown>();

export function callCard(row: Row, call: CallView): unknown {
  const { panel, unfolded } = row;
  const { strings, onDemand } = panel;
  const body = customBody(row, call);
  if (call.status === 'approval') return onDemand.get(features.approvals)?.render(row, call, body);

  const toggle = (event: Event): void => {
    unfolded[(event.target as HTMLDetailsElement).open ? 'add' : 'delete'](call.id);
    row.render();
  };
  const done = call.status === 'done';
  return html`<div part="call" class="card ${call.status}">
    <details .open=${unfolded.has(call.id)} @toggle=${toggle}>
      <summary>
        ${call.error ? icon(ALERT) : done ? icon(CHECK) : icon(SPINNER, 'spinner')}
        <bdi>${call.summary ?? panel.titleOf(call)}</bdi>
        <span class="unseen">${done ? strings.done : call.error ? nothing : strings.working}</span>
        <small>${call.durationMs === undefined ? nothing : seconds(call.durationMs, panel.language)}</small>
        ${icon(DOWN, 'chevron')}
      </summary>
      ${unfolded.has(call.id) ? onDemand.get(features.callDetails)?.details(call) : nothing}
    </details>
    ${body == null ? nothing : html`<div class="inset">${body}</div>`}
    ${(call.error || call.undo) && onDemand.get(features.callDetails)?.outcome(call)}
  </div>`;
}

function customBody({ panel }: Row, call: CallView): unknown {
  try {
    if (customBodies.get(call) == null) customBodies.set(call, panel.agent.tool(call.name)?.render?.(call));
  } catch (error) {
    // Arguments are not yet JSON while they stream, which many a tool forgets.
    if (call.status !== 'streaming') console.error(error);
  }
  return customBodies.get(call);
}

const formats: Record<string, Intl.NumberFormat> = {};

function seconds(ms: number, language: string): string {
  const value = Math.ceil(ms / 100 || 1) / 10;
  // A page's first use of Intl takes as long as several steps of a run.
  if (language === 'en') return `${value}s`;
  formats[language] ??= new Intl.NumberFormat(language, { style: 'unit', unit: 'second', unitDisplay: 'narrow' });
  return formats[language].format(value);
}
