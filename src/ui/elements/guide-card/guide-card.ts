import { html, nothing, render, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { StepOutcome, StepTarget } from '../../../agent/tools/tool.ts';
import type { CallView } from '../../../agent/view/view.ts';
import { button, CLOSE, iconButton, notice } from '../../kit/buttons.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import { reveal } from '../../kit/readable-values.ts';
import { Callout } from './callout.ts';
import { guideCardStyles } from './guide-card.styles.ts';

/**
 * A step of a guide. It is explained in the transcript and beside its control, and is answered when the page shows how it
 * ended. Its buttons are beside the control, or here if that is not on this page.
 */
class GuideCard extends ExtraElement {
  static override styles = guideCardStyles;
  static override properties: PropertyDeclarations = { call: {}, target: { state: true } };

  declare call: CallView;
  /** Undefined while it is looked for. */
  declare private target?: StepTarget | 'missing';

  #callout = new Callout();
  #watching?: AbortController;

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.#watching) return;
    const { signal } = (this.#watching = new AbortController());
    this.#watch(signal).catch((error) => {
      if (signal.aborted) return;
      console.error(error);
      this.target = 'missing';
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // A step often opens a dialog, which the chat then moves into. That must not end the watch.
    setTimeout(() => {
      if (this.isConnected) return;
      this.#watching?.abort();
      this.#watching = undefined;
      this.#callout.hide();
    });
  }

  protected override render(): TemplateResult {
    const { strings } = this;
    const missing = html`${notice(strings.targetGone)}
      <div class="buttons">${this.#answers()}${button(strings.endGuide, () => this.#end(), 'quiet')}</div>`;
    return html`<div part="question" class="card question" role="group" aria-label=${strings.guideStep}>
      ${this.#explanation()} ${this.target === 'missing' ? missing : nothing}
    </div>`;
  }

  protected override updated(): void {
    const { strings, target } = this;
    if (!this.isConnected) return;
    if (typeof target !== 'object') return this.#callout.hide();
    const content = html`<div
      role="group"
      aria-label=${strings.guideStep}
      lang=${this.env.language}
      @keydown=${this.#onKey}
    >
      ${this.#explanation()}
      <div class="buttons">${button(strings.goToTarget, () => target.goTo())}${this.#answers()}</div>
      ${iconButton(strings.endGuide, CLOSE, () => this.#end())}
    </div>`;
    render(content, this.#callout.element, { host: this });
    this.#callout.show(this.root, target);
  }

  #explanation(): TemplateResult {
    return html`<div>
      <small class="guide-label">${this.strings.guideStep}</small>
      <p><bdi>${reveal(this.call.step!.text)}</bdi></p>
    </div>`;
  }

  #answers(): TemplateResult[] {
    // The second click of a double click may land on the next step.
    const answer = (label: string, outcome: StepOutcome): TemplateResult =>
      button(label, ({ detail: clicks }) => clicks > 1 || this.#answer(outcome), 'quiet');
    return [answer(this.strings.done, 'confirmed'), answer(this.strings.skip, 'skipped')];
  }

  async #watch(signal: AbortSignal): Promise<void> {
    await this.updateComplete;
    const { agent } = this.env;
    const { id: callId, name, step, summary } = this.call;
    // A run that only waits may not have loaded its tools on this page. Listing them does.
    if (!agent.tool(name)) await agent.permissions();
    const onTarget = (target?: StepTarget): void => {
      if (target && typeof this.target !== 'object') this.fire('announce', `${summary} ${this.strings.guideKeys}`);
      this.target = target ?? 'missing';
    };
    const guide = agent.tool(name)?.guide;
    if (guide) await this.#answer(await guide.watch(step!, { callId, signal, onTarget }));
    else onTarget();
  }

  #onKey({ key }: KeyboardEvent): void {
    if (key === 'Escape') this.#end();
  }

  async #answer(outcome: StepOutcome): Promise<void> {
    await this.attempt(this.env.agent.answer(this.call.id, outcome));
  }

  /** Stopping the run, unlike any answer, leaves the model no way to go on. */
  #end(): void {
    void this.attempt(this.env.agent.stop());
  }
}

customElements.define('agent-chat-guide-card', GuideCard);
