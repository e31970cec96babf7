import { css, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { CallView } from '../../agent/view/view.ts';
import type { Feature } from '../elements/load-extras.ts';
import type { Row } from '../elements/row/row.ts';
import { ApprovalCard } from '../elements/approval-card/approval-card.ts';
import { argumentFormStyles } from '../elements/argument-form/argument-form.ts';
import { formStyles, WordedFeature } from '../kit/form.styles.ts';
import { valueStyles } from '../kit/readable-values.ts';

const SETTLE_MS = 500;

/** The calls that wait for the visitor: their cards, their marks on the page and the launcher, and telling screen readers. */
export default class Approvals extends WordedFeature implements Feature {
  readonly styles = [formStyles, valueStyles, argumentFormStyles, styles];
  #cards = new WeakMap<Row, Map<string, ApprovalCard>>();
  #highlights = new Map<string, (() => void) | undefined>();
  #announced = '';
  #shown = '';
  #settling?: ReturnType<typeof setTimeout>;

  /** An answer was just given, and the next card may have moved under the pointer unread. */
  get settling(): boolean {
    return !!this.#settling;
  }

  answered(): void {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#settling = undefined;
      this.panel.refresh();
    }, SETTLE_MS);
    this.panel.refresh();
  }

  render(row: Row, call: CallView, preview: unknown): TemplateResult {
    const cards = this.#cards.get(row) ?? new Map<string, ApprovalCard>();
    const card = cards.get(questionOf(call)) ?? new ApprovalCard(row, call, this);
    this.#cards.set(row, cards.set(questionOf(call), card));
    return keyed(card, card.render(preview)) as TemplateResult;
  }

  updated(): void {
    const { panel } = this;
    const turn = panel.view.status === 'approval' ? panel.view.items.findLast(({ type }) => type === 'turn') : null;
    const waiting = turn?.type === 'turn' ? turn.calls.filter(({ status }) => status === 'approval') : [];
    const inView = panel.showing && !panel.screen;
    this.#highlight(inView ? waiting : []);
    const elsewhere = panel.view.waitingThreads.some((id) => id !== panel.view.threadId);
    const mark = (part: string, needed: unknown): void => {
      panel.find(`[part=${part}]`)!.ariaDescription = needed ? this.strings.approvalNeeded : null;
    };
    mark('launcher', (waiting.length || elsewhere) && !panel.showing);
    mark('threads-button', elsewhere);
    const questions = waiting.map(questionOf).join();
    if (questions && questions !== this.#announced) {
      const names = waiting.map((call) => call.summary ?? panel.titleOf(call));
      panel.link.announce(`${this.strings.approvalNeeded}: ${names.join(', ')}`);
    }
    this.#announced = questions;
    if (!inView) return;
    if (questions && questions !== this.#shown) requestAnimationFrame(() => this.#showFromTop());
    this.#shown = questions;
  }

  /** Following the end would show a tall card's buttons without the question that they answer. */
  #showFromTop(): void {
    const scroller = this.panel.find('[part=transcript]')!;
    const card = this.panel.find('[part=approval]');
    if (!card || card.offsetHeight <= scroller.clientHeight) return;
    this.panel.transcript.hold();
    scroller.scrollTop += card.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  }

  #highlight(calls: CallView[]): void {
    const wanted = new Map(calls.map((call) => [questionOf(call), call]));
    for (const [question, remove] of this.#highlights) {
      if (wanted.has(question)) continue;
      this.#highlights.delete(question);
      guarded(() => remove?.());
    }
    for (const [question, call] of wanted) {
      // After a page load, the tool may be registered later than its approval shows.
      const tool = this.panel.agent.tool(call.name);
      if (!tool || this.#highlights.has(question)) continue;
      this.#highlights.set(
        question,
        guarded(() => tool.highlight?.(JSON.parse(call.arguments))),
      );
    }
  }
}

/** A call that is asked about again, because something changed, starts with a fresh card. */
function questionOf({ id, arguments: args, summary, approval }: CallView): string {
  return JSON.stringify([id, args, summary, approval]);
}

/** A fault in a site's highlight must not hide the question. */
function guarded<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch (error) {
    console.error(error);
  }
}

const styles = css`
  [part='launcher'][aria-description]::after {
    content: '!';
    position: absolute;
    inset: -4px -4px auto auto;
    width: 18px;
    border: 2px solid #fff;
    border-radius: 50%;
    font: 700 12px/18px system-ui;
    color: #fff;
    background: #d92d20;
  }
  [part='threads-button'][aria-description] {
    position: relative;
  }
  [part='threads-button'][aria-description]::after {
    content: '';
    position: absolute;
    inset: 0.25em 0.25em auto auto;
    border: 0.28em solid #d92d20;
    border-radius: 50%;
  }
  .approval [aria-disabled='true'] {
    opacity: 0.6;
  }
  .card.approval {
    display: grid;
    grid-template-columns: 100%;
    gap: 0.7em;
    padding: 0.9em 0.9em 0.5em;
    border-color: color-mix(in srgb, var(--_link) 55%, var(--_surface));
  }
  .approval-label {
    display: flex;
    align-items: center;
    gap: 0.35em;
    margin-bottom: 0.3em;
    font-weight: 600;
    color: var(--_link);
  }
  .approval h3 {
    font-size: 1.1em;
    font-weight: 600;
  }
  .approval .muted {
    color: var(--_muted);
  }
  .approval .notice {
    border-radius: calc(var(--_radius) * 0.7);
  }
  .answers .button {
    flex: 1;
    padding-block: 0.55em;
    font-size: 1em;
  }
  .extras {
    justify-content: center;
    margin-top: -0.3em;
  }
`;
