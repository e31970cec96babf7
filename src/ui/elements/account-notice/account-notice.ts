import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { AccountProblem, AccountStatus, LocalThreads } from '../../../agent/store.ts';
import { button, notice } from '../../kit/buttons.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import type { Translation } from '../../strings/en.ts';
import { fillIn } from '../../strings/placeholders.ts';

const PROBLEMS: Record<AccountProblem, keyof Translation> = {
  unreachable: 'accountUnreachable',
  rate_limited: 'accountUnreachable',
  signed_out: 'accountSignedOut',
  full: 'accountFull',
};

/** Says when chats are not reaching the visitor's account, and asks whether this browser's should go there. */
class AccountNotice extends ExtraElement {
  static override styles = css`
    agent-chat-account-notice .notice {
      flex-wrap: wrap;
    }
    agent-chat-account-notice .notice > .buttons {
      flex-basis: 100%;
      margin: 0;
    }
  `;
  static override properties: PropertyDeclarations = { account: {}, choosing: { state: true } };

  declare account: AccountStatus;
  declare private choosing: boolean;

  protected override render(): TemplateResult {
    const { problem, localThreads } = this.account;
    return html`<div role="status">
      ${problem ? notice(`${this.strings[PROBLEMS[problem]]} ${this.strings.accountUnsent}`) : nothing}
      ${localThreads ? this.#offer(localThreads) : nothing}
    </div>`;
  }

  #offer(threads: LocalThreads): TemplateResult {
    const { strings, choosing } = this;
    const choices = html`<span class="buttons">
      ${button(strings.moveThreads, () => this.#choose(() => this.#move(threads)), '', !!choosing)}
      ${button(strings.leaveThreads, () => this.#choose(threads.leave), 'quiet', !!choosing)}
    </span>`;
    return notice(fillIn(strings.localThreads, { count: threads.ids.length }), choices);
  }

  async #choose(act: () => Promise<void>): Promise<void> {
    if (this.choosing) return;
    this.choosing = true;
    await this.attempt(act());
    this.choosing = false;
    this.fire('return-focus');
  }

  /** The visitor may have signed in halfway through the latest, so an empty panel goes on with it. */
  async #move({ ids, move }: LocalThreads): Promise<void> {
    const { agent } = this.env;
    await move();
    if (!agent.view.items.length) await agent.threads.open(ids[0]!);
  }
}

customElements.define('agent-chat-account-notice', AccountNotice);
