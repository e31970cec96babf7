import { nothing, type PropertyDeclarations } from 'lit';
import type { CallView, View } from '../../../agent/view/view.ts';
import { whileConnected } from '../../base/while-connected.ts';
import { button, notice } from '../../kit/buttons.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import { questionKey } from '../../kit/question-key.ts';
import { titleOf } from '../../kit/titles.ts';
import { waitingCallsStyles } from './waiting-calls.styles.ts';

/**
 * Draws attention to the calls that wait for the visitor: it marks their targets on the page, and announces them. It
 * also shows when calls do not wait, because the visitor has approved the run.
 */
class WaitingCalls extends ExtraElement {
  static override styles = waitingCallsStyles;
  static override properties: PropertyDeclarations = { view: {}, inView: {} };

  declare view: View;
  /** The visitor can see the conversation. */
  declare inView: boolean;

  /** For each question, what removes its mark from the page. */
  #marks = new Map<string, (() => void) | undefined>();
  #announced = '';
  #scrolledTo = '';
  /** Also called when it starts to observe. The panel may fold to a sheet after the card has come. */
  #resizes = globalThis.ResizeObserver && new ResizeObserver(() => requestAnimationFrame(() => this.#showFromTop()));

  constructor() {
    super();
    whileConnected(this, (signal) => {
      const markAfresh = (): void => {
        this.#markPage([]);
        this.requestUpdate();
      };
      this.root.addEventListener('target-found', markAfresh, { signal });
      this.requestUpdate();
      return [() => this.#markPage([]), () => this.#resizes?.disconnect()];
    });
  }

  protected override render(): unknown {
    if (!this.view.runApproved) return nothing;
    return notice(
      this.strings.runApproved,
      button(this.strings.stop, () => this.attempt(this.env.agent.stop())),
    );
  }

  protected override updated(): void {
    const { agent, strings } = this.env;
    const calls = waitingIn(this.view);
    const questions = calls.map(questionKey).join();
    this.#markPage(this.inView && this.isConnected && !this.view.elsewhere ? calls : []);
    if (questions && questions !== this.#announced) {
      const names = calls.map(({ summary, name }) => summary ?? titleOf(agent, name));
      this.fire('announce', `${strings.approvalNeeded}: ${names.join(', ')}`);
    }
    this.#announced = questions;
    if (!this.inView) return;
    if (questions !== this.#scrolledTo) {
      this.#resizes?.disconnect();
      const scroller = this.root.querySelector('[part=transcript]');
      if (questions && scroller) this.#resizes?.observe(scroller);
    }
    this.#scrolledTo = questions;
  }

  /** Following the end would show a tall card's buttons without the question that they answer. */
  #showFromTop(): void {
    const card = this.root.querySelector<HTMLElement>('[part=approval]');
    const scroller = card?.closest('[part=transcript]');
    if (!card || !scroller || card.offsetHeight <= scroller.clientHeight || card.matches(':focus-within')) return;
    this.fire('follow', false);
    scroller.scrollTop += card.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  }

  #markPage(calls: CallView[]): void {
    const wanted = new Map(calls.map((call) => [questionKey(call), call]));
    for (const [question, remove] of this.#marks) {
      if (wanted.has(question)) continue;
      this.#marks.delete(question);
      guarded(() => remove?.());
    }
    for (const [question, call] of wanted) {
      // After a page load, the tool may be registered later than its approval shows.
      const tool = this.env.agent.tool(call.name);
      if (!tool || this.#marks.has(question)) continue;
      const remove = guarded(() => tool.highlight?.(JSON.parse(call.arguments)));
      this.#marks.set(question, remove);
    }
  }
}

function waitingIn({ status, items }: View): CallView[] {
  const turn = status === 'approval' ? items.findLast((item) => item.type === 'turn') : undefined;
  return turn?.calls.filter((call) => call.status === 'approval') ?? [];
}

/** A fault in a site's highlight must not hide the question. */
function guarded<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch (error) {
    console.error(error);
  }
}

customElements.define('agent-chat-waiting-calls', WaitingCalls);
