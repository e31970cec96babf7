import { css, type PropertyDeclarations } from 'lit';
import type { CallView } from '../../../agent/view/view.ts';
import { notice } from '../../kit/buttons.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import { titleOf } from '../../kit/titles.ts';
import { failureWords } from '../call-outcome/failure-words.ts';

/** Under a reply, what did not happen. The cards that say so may be out of sight, and the reply may claim success. */
class FailedCalls extends ExtraElement {
  static override styles = css`
    agent-chat-failed-calls {
      display: grid;
      gap: 0.3em;
    }
  `;
  static override properties: PropertyDeclarations = { calls: {} };

  declare calls: CallView[];

  protected override render(): unknown {
    return this.calls.map((call) =>
      notice(`${call.summary ?? titleOf(this.env.agent, call.name)} — ${this.strings[failureWords(call)!]}`),
    );
  }
}

customElements.define('agent-chat-failed-calls', FailedCalls);
