import { html, nothing, render, type CSSResult, type TemplateResult } from 'lit';
import type { Agent } from '../../agent/api.ts';
import type { CallView, View } from '../../agent/view.ts';
import type { AgentChat } from '../agent-chat.ts';
import { languageOf } from '../language.ts';
import { english, type PanelStrings } from '../strings/en.ts';
import { AgentLink } from './agent-link.ts';
import { Composer } from './composer.ts';
import { CLOSE, humanize, iconButton, isComposing, notice, SHIELD } from './controls.ts';
import { features, OnDemand, type Feature, type FeatureLoader } from './on-demand.ts';
import { styles } from './panel.styles.ts';
import { Transcript } from './transcript.ts';
import { transcriptStyles } from './transcript.styles.ts';

const NEW = 'M12 5v14M5 12h14';
const CLOCK = 'M12 3a9 9 0 1 0 .01 0M12 7v5l3 2';

/** Takes the place of the conversation. */
export interface Screen extends Feature {
  render(): TemplateResult;
}

/** Everything but the launcher. It renders into the element's own shadow root, where parts and slots reach it. */
export class Panel {
  readonly host: AgentChat;
  readonly root: ShadowRoot;
  readonly link: AgentLink;
  readonly onDemand = new OnDemand(this);
  readonly transcript = new Transcript(this);
  readonly composer = new Composer(this);
  strings: PanelStrings = english;
  language = 'en';
  screen?: FeatureLoader<Screen>;

  #container = document.createElement('div');
  #languageObserver = new MutationObserver(() => this.host.requestUpdate());
  #problem?: string;

  constructor(host: AgentChat, loadAgent: () => Promise<Agent>) {
    this.host = host;
    this.root = host.shadowRoot!;
    this.link = new AgentLink(this, loadAgent);
    this.adopt([styles, transcriptStyles]);
    this.find('.root')!.append(this.#container);
    for (const type of ['keydown', 'keyup', 'keypress', 'paste']) {
      // The page sees only the host as the target, and would take typing for its own shortcuts.
      this.#container.addEventListener(type, (event) => {
        if (this.root.contains(event.target as Node)) event.stopPropagation();
      });
    }
  }

  /** Only for what is rendered from a view, which means that the agent is there. */
  get agent(): Agent {
    return this.link.agent!;
  }

  get view(): View {
    return this.link.view;
  }

  get busy(): boolean {
    return this.view.status === 'running' || this.view.status === 'approval';
  }

  get showing(): boolean {
    return this.host.isConnected && (this.host.open || this.host.layout === 'inline');
  }

  /** Called whenever the element has updated. */
  connect(takeFocus: boolean): void {
    if (!this.host.isConnected) return;
    this.#languageObserver.observe(document.documentElement, { attributeFilter: ['lang'] });
    this.link.connect();
    this.refresh();
    if (takeFocus) this.focus();
  }

  disconnect(): void {
    this.#languageObserver.disconnect();
    this.link.disconnect();
    this.onDemand.tell('updated');
  }

  find<Found extends HTMLElement>(selector: string): Found | null {
    return this.root.querySelector<Found>(selector);
  }

  adopt(sheets: readonly CSSResult[] = []): void {
    this.root.adoptedStyleSheets = [...new Set([...this.root.adoptedStyleSheets, ...sheets.map((s) => s.styleSheet!)])];
  }

  titleOf({ name }: Pick<CallView, 'name'>): string {
    return this.agent.tool(name)?.title ?? humanize(name);
  }

  /** Shows a failure to the visitor, and resolves to undefined in its place. */
  async attempt<Value>(work: Promise<Value>, message?: string): Promise<Value | undefined> {
    try {
      return await work;
    } catch (error) {
      console.error(error);
      // A bad setting names itself, and no general advice would help with it.
      this.warn((!(error instanceof RangeError) && message) || (error as Error).message);
    }
  }

  async confirmLink(url: string): Promise<void> {
    (await this.onDemand.load(features.dialogs))?.confirmLink(url);
  }

  warn(problem?: string): void {
    this.#problem = problem;
    this.update();
  }

  show(screen?: FeatureLoader<Screen>): void {
    this.screen = screen;
    this.onDemand.tell('reset');
    this.warn();
    if (!screen) this.focus();
  }

  /** On a touch screen the input would raise the keyboard over what the visitor is reading. */
  focus(): void {
    const chat = matchMedia('(pointer: coarse)').matches ? '[part=transcript]' : '[part=input]';
    this.find(this.screen ? '.screen button' : chat)?.focus({ preventScroll: true });
  }

  /** Renders finished messages again too, for when something other than the view has changed. */
  refresh(): void {
    const language = languageOf(this.host);
    const translation = language === 'en' ? undefined : this.onDemand.get(features.languages)?.translation(language);
    this.language = translation ? language : 'en';
    this.strings = { ...english, ...translation, ...this.host.strings };
    this.transcript.invalidate();
    this.update();
  }

  update(): void {
    const focused = this.root.activeElement;
    render(this.#render(), this.#container);
    if (this.showing) {
      this.transcript.update();
      this.link.rendered();
      // A button that has done its work often goes away, and would take the focus with it.
      const active = this.root.activeElement ?? focused;
      if (
        active &&
        (!active.isConnected ||
          (active.localName === 'button' && !active.checkVisibility({ visibilityProperty: true })))
      )
        this.focus();
    } else if (this.#container.contains(focused)) this.find('[part=launcher]')!.focus();
    this.onDemand.tell('updated');
  }

  #render(): TemplateResult {
    const { host, strings, view, screen, onDemand } = this;
    const floating = host.layout !== 'inline';
    const heading = host.heading ?? strings.heading;
    const guard = (end: 0 | -1): unknown =>
      floating ? html`<i class="guard" tabindex="0" @focus=${() => this.#wrapFocus(end)}></i>` : nothing;
    if (view.waitingThreads.length) onDemand.get(features.approvals);
    if (this.showing && floating && navigator.maxTouchPoints) onDemand.get(features.viewport);
    return html`<section
        part="panel"
        role=${floating ? 'dialog' : 'region'}
        aria-label=${heading}
        lang=${this.language}
        dir=${this.language === 'ar' ? 'rtl' : nothing}
        class=${this.busy ? 'busy' : ''}
        data-status=${view.status}
        ?hidden=${!this.showing}
        @keydown=${(event: KeyboardEvent) => this.#onKey(event)}
        @dragover=${this.composer.onFiles}
        @drop=${this.composer.onFiles}
      >
        ${guard(-1)}
        <div part="header">
          <h2><slot name="heading">${heading}</slot></h2>
          ${iconButton(strings.newThread, NEW, () => {
            void this.attempt(host.threads.create());
            this.show();
          })}
          ${this.#screenButton('threads', CLOCK)} ${this.#screenButton('permissions', SHIELD)}
          ${floating ? iconButton(strings.close, CLOSE, () => (host.open = false)) : nothing}
        </div>
        <slot name="notice"></slot>
        ${view.storageProblem && onDemand.get(features.runStates)?.storageProblem(view.storageProblem)}
        <div role="alert">
          ${
            this.#problem &&
            notice(
              this.#problem,
              iconButton(strings.close, CLOSE, () => this.warn()),
              'error',
            )
          }
        </div>
        <div class="body">
          <div class="chat" ?inert=${!!screen}>
            ${this.transcript.render()} ${this.composer.render()}
            <slot name="footer"></slot>
          </div>
          ${screen && this.link.agent && onDemand.get(screen)?.render()}
        </div>
        ${guard(0)}
      </section>
      <div role="status" class="unseen" lang=${this.language}>${this.link.announcement}</div>`;
  }

  #screenButton(name: 'threads' | 'permissions', path: string): TemplateResult {
    const pressed = this.screen === features[name];
    const toggle = (): void => this.show(pressed ? undefined : features[name]);
    return iconButton(this.strings[name], path, toggle, { part: `${name}-button`, pressed });
  }

  /** A full-screen panel covers the page, so Tab goes round. */
  #wrapFocus(end: 0 | -1): void {
    const controls = this.#container.querySelectorAll<HTMLElement>(':enabled:not([hidden], [inert] *)');
    [...controls].at(end)?.focus();
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.defaultPrevented || isComposing(event)) return;
    if (this.screen) this.show();
    else this.host.open = false;
  }
}
