import { html, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { CallView } from '../../../agent/view/view.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import { otherBranchesStyles } from './other-branches.styles.ts';

/** The world does not fork with the conversation, so what other branches did shows here too, with its Undo. */
class OtherBranches extends ExtraElement {
  static override styles = otherBranchesStyles;
  static override properties: PropertyDeclarations = { calls: {} };

  declare calls: CallView[];

  protected override render(): TemplateResult {
    const label = this.strings.otherBranch;
    return html`<div class="other-branches" role="group" aria-label=${label}>
      <small aria-hidden="true">${label}</small>
      ${this.calls.map((call) => html`<agent-chat-call-card .env=${this.env} .call=${call}></agent-chat-call-card>`)}
    </div>`;
  }
}

customElements.define('agent-chat-other-branches', OtherBranches);
