import type { ReactiveController } from 'lit';
import type { CallView } from '../../../agent/view/view.ts';
import type { PanelElement } from '../../kit/panel-element.ts';

/** A page may still be drawing itself, or draw the target again later. */
const CHECK_MS = 500;

type Card = PanelElement & { call: CallView };

/** Keeps asking a card's tool whether the thing that the call acts on is still on the page. */
export class TargetWatch implements ReactiveController {
  #card: Card;
  #found?: boolean;
  #timer?: ReturnType<typeof setInterval>;
  #checking = false;

  constructor(card: Card) {
    (this.#card = card).addController(this);
  }

  /** Undefined until the tool has answered. */
  get isThere(): boolean | undefined {
    return this.#isOnThisPage ? this.#found : true;
  }

  /** The target of another device's call is on that device's page, which checks it before acting. */
  get #isOnThisPage(): boolean {
    const { call, env } = this.#card;
    return !!call.approval!.target && !env.agent.view.elsewhere;
  }

  hostConnected(): void {
    this.#timer = setInterval(() => this.#check(), CHECK_MS);
  }

  hostUpdate(): void {
    if (this.#found === undefined) void this.#check();
  }

  hostDisconnected(): void {
    clearInterval(this.#timer);
  }

  async #check(): Promise<void> {
    if (this.#checking || !this.#isOnThisPage) return;
    this.#checking = true;
    const found = await this.#find().catch(() => false);
    this.#checking = false;
    if (found === this.#found) return;
    this.#found = found;
    this.#card.requestUpdate();
    if (found) this.#card.fire('target-found');
  }

  async #find(): Promise<boolean> {
    const { call, env } = this.#card;
    // A run that only waits has not loaded its tools on this page. Listing them does.
    if (!env.agent.tool(call.name)) await env.agent.permissions();
    return (await env.agent.tool(call.name)?.findTarget?.(call.approval!.target!)) ?? true;
  }
}
