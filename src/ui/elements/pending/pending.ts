import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { Message } from '../../../agent/journal/entries.ts';
import type { View } from '../../../agent/view/view.ts';
import { button, notice } from '../../kit/buttons.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import { pendingStyles } from './pending.styles.ts';

/** What follows the last item: the offer to continue an interrupted run, and messages that wait their turn. */
class Pending extends ExtraElement {
  static override styles = pendingStyles;
  static override properties: PropertyDeclarations = { view: {} };

  declare view: View;

  protected override render(): TemplateResult {
    const { env, strings, view } = this;
    const resume = button(view.elsewhere ? strings.continueHere : strings.continue, () =>
      this.attempt(env.agent.resume()),
    );
    const queued = ({ text, attachments = [] }: Message): TemplateResult =>
      html`<div class="user queued">
        <div class="bubble" dir="auto" .textContent=${text || attachments.map(({ name }) => name).join(', ')}></div>
        <small>${strings.queued}</small>
      </div>`;
    return html`<div class="row">
      ${view.status === 'interrupted' ? notice(view.elsewhere ? strings.elsewhere : strings.interrupted, resume) : nothing}
      ${view.queue.map(queued)}
    </div>`;
  }
}

customElements.define('agent-chat-pending', Pending);
