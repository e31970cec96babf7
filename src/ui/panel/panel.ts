import { html, nothing, render, type CSSResult, type TemplateResult } from 'lit';
import type { Agent } from '../../agent/api.ts';
import type { CallView, View } from '../../agent/view/view.ts';
import type { AgentChat } from '../agent-chat/agent-chat.ts';
import { create, setAttributes } from '../base/create-element.ts';
import { languageOf } from '../strings/language.ts';
import type { Frame } from '../frame/frame.ts';
import { english, type PanelStrings } from '../strings/en.ts';
import { AgentLink } from './paced-view.ts';
import { Composer } from '../elements/composer/composer.ts';
import { CLOSE, humanize, iconButton, notice, SHIELD } from '../kit/buttons.ts';
import { features, OnDemand, type Feature, type FeatureLoader } from '../elements/load-extras.ts';
import { styles } from './panel.styles.ts';
import { Transcript } from '../elements/transcript/transcript.ts';
import { transcriptStyles } from '../elements/transcript/transcript.styles.ts';

const NEW = 'M12 5v14M5 12h14';
const CLOCK = 'M12 3a9 9 0 1 0 .01 0M12 7v5l3 2';

/** Takes the place of the conversation. */
export interface Screen extends Feature {
  render(): TemplateResult;
}

/** Fills the frame. It renders into the element's own shadow root, where parts and slots reach it. */
export class Panel {
  readonly host: AgentChat;
  readonly root: ShadowRoot;
  readonly frame: Frame;
  readonly link: AgentLink;
  readonly onDemand = new OnDemand(this);
  readonly transcript = new Transcript(this);
  readonly composer: Composer;
  strings: PanelStrings = english;
  language = 'en';
  screen?: FeatureLoader<Screen>;

  #status = create('div', { role: 'status', class: 'unseen' });
  /** Lit keeps one rendering for each node, and the form has the composer's. So what is above it ends here. */
  #composerStart = new Comment();
  #languageObserver = new MutationObserver(() => this.host.requestUpdate());
  #problem?: string;

  constructor(host: AgentChat, frame: Frame, loadAgent: () => Promise<Agent>) {
    this.host = host;
    this.root = host.shadowRoot!;
    this.frame = frame;
    this.link = new AgentLink(this, loadAgent);
    this.composer = new Composer(this);
    this.adopt([styles, transcriptStyles]);
    frame.form.before(this.#composerStart);
    // Outside the frame, so that it speaks while that is hidden.
    frame.element.after(this.#status);
    frame.handOver({
      submit: () => this.composer.submit(),
      escape: () => (this.screen ? this.show() : (host.open = false)),
    });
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
    return this.host.isConnected && !this.frame.element.hidden;
  }

  /** Called whenever the element has updated. */
  connect(takeFocus: boolean): void {
    if (!this.host.isConnected) return;
    this.#languageObserver.observe(document.documentElement, { attributeFilter: ['lang'] });
    this.link.connect();
    this.refresh();
    for (const text of this.frame.takeSent()) void this.composer.send(text);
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

  focus(): void {
    if (!this.screen && this.frame.focus()) return;
    this.find(this.screen ? '.screen button' : '[part=transcript]')?.focus({ preventScroll: true });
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
    this.#render();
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
    }
    this.onDemand.tell('updated');
  }

  #render(): void {
    const { frame, strings, view, screen, language, onDemand } = this;
    if (view.waitingThreads.length) onDemand.get(features.approvals);
    if (this.showing && this.#floating && navigator.maxTouchPoints) onDemand.get(features.viewport);
    frame.label(this.#heading, strings.message, strings.placeholder);
    setAttributes(frame.element, {
      lang: language,
      class: `${this.busy ? 'busy' : ''} ${screen ? 'covered' : ''}`,
      'data-status': view.status,
    });
    render(this.#aboveComposer(), frame.element, { renderBefore: this.#composerStart });
    this.composer.render();
    render([screen && this.link.agent && onDemand.get(screen)?.render(), this.#guard(0)], frame.element);
    setAttributes(this.#status, { lang: language });
    render(this.link.announcement, this.#status);
  }

  get #floating(): boolean {
    return this.host.layout !== 'inline';
  }

  get #heading(): string {
    return this.host.heading ?? this.strings.heading;
  }

  #aboveComposer(): TemplateResult {
    const { host, strings, view, onDemand } = this;
    const startThread = (): void => {
      void this.attempt(host.threads.create());
      this.show();
    };
    const dismiss = iconButton(strings.close, CLOSE, () => this.warn());
    return html`${this.#guard(-1)}
      <div part="header">
        <h2><slot name="heading">${this.#heading}</slot></h2>
        ${iconButton(strings.newThread, NEW, startThread)} ${this.#screenButton('threads', CLOCK)}
        ${this.#screenButton('permissions', SHIELD)}
        ${this.#floating ? iconButton(strings.close, CLOSE, () => (host.open = false)) : nothing}
      </div>
      <slot name="notice"></slot>
      ${view.storageProblem && onDemand.get(features.runStates)?.storageProblem(view.storageProblem)}
      <div role="alert">${this.#problem && notice(this.#problem, dismiss, 'error')}</div>
      ${this.transcript.render()}`;
  }

  #screenButton(name: 'threads' | 'permissions', path: string): TemplateResult {
    const pressed = this.screen === features[name];
    const toggle = (): void => this.show(pressed ? undefined : features[name]);
    return iconButton(this.strings[name], path, toggle, { part: `${name}-button`, pressed });
  }

  /** A full-screen panel covers the page, so Tab goes round, to the control at the other `end`. */
  #guard(end: 0 | -1): unknown {
    const wrap = (): void => {
      const controls = [...this.frame.element.querySelectorAll<HTMLElement>(':enabled')];
      controls
        .filter((control) => control.checkVisibility())
        .at(end)
        ?.focus();
    };
    return this.#floating ? html`<i class="guard" tabindex="0" @focus=${wrap}></i>` : nothing;
  }
}
