import { css, html, nothing, type PropertyDeclarations, type PropertyValues } from 'lit';
import { parse as parsePartial } from 'partial-json';
import type { Card } from '../../../agent/tools/tool.ts';
import type { CallView } from '../../../agent/view/view.ts';
import { parseExactJson } from '../../../common/exact-json.ts';
import { whileConnected } from '../../base/while-connected.ts';
import { PanelElement } from '../../kit/panel-element.ts';

/** Arguments that are still streaming are parsed from their start each time, so only this much of them is. */
const MAX_STREAMED_LENGTH = 100_000;

let containerCount = 0;

/** The body of a card, as the site draws it. Whatever goes wrong in that stays in this element. */
class CustomCard extends PanelElement {
  static override styles = css`
    agent-chat-custom-card {
      display: contents;
    }
    [part~='call'] > agent-chat-custom-card > div {
      padding: 0 0.8em 0.7em;
      overflow-x: auto;
      /* The panel's own rule would squeeze a table's columns by breaking words. */
      overflow-wrap: break-word;
    }
  `;
  static override properties: PropertyDeclarations = { call: {}, draw: {}, progress: { state: true } };

  declare call: CallView;
  declare draw: (card: Card) => unknown;
  declare progress?: unknown;

  /** What `draw` returned. It is asked once for each state of the call, so that its DOM keeps the focus. */
  #body: unknown;
  #drawing?: AbortController;
  #container?: HTMLElement;

  constructor() {
    super();
    whileConnected(this, () => {
      this.requestUpdate();
      return [() => this.#release()];
    });
  }

  protected override shouldUpdate(changed: PropertyValues): boolean {
    return this.isConnected && (!this.#drawing || ['call', 'draw', 'progress'].some((name) => changed.has(name)));
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('draw') || (changed.get('call') ?? this.call).id !== this.call.id) this.#release();
    try {
      this.#body = this.draw.call(this.env.agent.tool(this.call.name), this.#card());
    } catch (error) {
      this.#body = undefined;
      // Arguments are incomplete while they stream, which many a tool forgets.
      if (this.call.status !== 'streaming') console.error(error);
    }
  }

  protected override render(): unknown {
    const slot = this.#container && html`<slot name=${this.#container.slot}></slot>`;
    return (this.#body ?? slot) == null ? nothing : html`<div>${this.#body}${slot}</div>`;
  }

  #card(): Card {
    const { call, env } = this;
    const container = (): HTMLElement => this.#makeContainer();
    const card = {
      ...call,
      args: argumentsOf(call),
      data: dataOf(call),
      progress: call.status === 'running' ? (this.progress ?? env.agent.view.progress?.[call.id]) : undefined,
      answer: (value: unknown) => env.agent.answer(call.id, value),
      signal: (this.#drawing ??= this.#startDrawing()).signal,
    };
    // Not enumerable, so that spreading a card into props makes none.
    return Object.defineProperty(card, 'container', { get: container }) as Card;
  }

  #startDrawing(): AbortController {
    const { agent } = this.env;
    const drawing = new AbortController();
    const unsubscribe = agent.subscribe(() => {
      if (this.call.status === 'running') this.progress = agent.view.progress?.[this.call.id];
    });
    drawing.signal.addEventListener('abort', unsubscribe);
    return drawing;
  }

  /** A child of `<agent-chat>` itself, shown here through a slot. */
  #makeContainer(): HTMLElement {
    if (!this.#container) {
      this.#container = Object.assign(document.createElement('div'), { slot: `card-${++containerCount}` });
      this.root.host.append(this.#container);
    }
    return this.#container;
  }

  #release(): void {
    this.#drawing?.abort();
    this.#container?.remove();
    this.#drawing = this.#container = this.progress = undefined;
  }
}

function argumentsOf({ arguments: json, status }: CallView): object {
  try {
    return Object(status === 'streaming' ? parsePartial(json.slice(0, MAX_STREAMED_LENGTH)) : parseExactJson(json));
  } catch {
    return {};
  }
}

/** A call that ran before its tool had a card has only what the model was told. */
function dataOf({ data, result }: CallView): unknown {
  try {
    return data !== undefined || result === undefined ? data : JSON.parse(result);
  } catch {
    return undefined;
  }
}

customElements.define('agent-chat-custom-card', CustomCard);
