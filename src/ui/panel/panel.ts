import { html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Agent } from '../../agent/api.ts';
import type { Message } from '../../agent/journal/entries.ts';
import type { StorageProblem } from '../../agent/store.ts';
import type { View } from '../../agent/view/view.ts';
import { setAttributes } from '../base/create-element.ts';
import { isComposing } from '../base/enter-key.ts';
import { readFlag, saveFlag } from '../base/flags.ts';
import { whileConnected } from '../base/while-connected.ts';
import '../elements/composer/composer.ts';
import type { Composer } from '../elements/composer/composer.ts';
import { extra } from '../elements/load-extras.ts';
import '../elements/transcript/transcript.ts';
import type { Found, Transcript, Welcome } from '../elements/transcript/transcript.ts';
import type { DisplayOptions } from '../frame/display-options.ts';
import type { Frame } from '../frame/frame.ts';
import { button, CLOSE, iconButton, notice, SHIELD } from '../kit/buttons.ts';
import { kitStyles } from '../kit/kit.styles.ts';
import { PanelElement } from '../kit/panel-element.ts';
import type { Confirmation } from '../kit/panel-events.ts';
import type { Screen } from '../kit/screen-layout.ts';
import { panelEnglish, type PanelStrings } from '../strings/en-panel.ts';
import type { Translation } from '../strings/en.ts';
import { Announcer } from './announcer.ts';
import { FailedDownloads } from './failed-downloads.ts';
import { keepTabInside, rescueFocus } from './focus-keeping.ts';
import { leaveRoomForKeyboard } from './keyboard-room.ts';
import { isBusy, PacedView } from './paced-view.ts';
import type { PanelHost } from './panel-host.ts';
import { panelStyles } from './panel.styles.ts';
import { Translator } from './translator.ts';

const NEW = 'M12 5v14M5 12h14';
const CLOCK = 'M12 3a9 9 0 1 0 .01 0M12 7v5l3 2';

const STORAGE_PROBLEMS: Record<StorageProblem, keyof PanelStrings> = {
  full: 'storageFull',
  unavailable: 'storageUnavailable',
  blocked: 'storageOutdated',
  newer_version: 'storageOutdated',
};

/** Fills the frame with one agent's conversation. It passes the view down to its elements, and answers their events. */
export class Panel extends PanelElement implements PanelHost {
  static override styles = [kitStyles, panelStyles];
  static override properties: PropertyDeclarations = {
    // The same object each time, which is set again whenever it has changed.
    options: { hasChanged: () => true },
    language: {},
    view: { state: true },
    screen: { state: true },
    problem: { state: true },
    confirmation: { state: true },
    sending: { state: true },
    found: { state: true },
  };

  /** Set once, before the panel is on the page. */
  declare agent: Agent;
  declare frame: Frame;
  /** Sends as the element does, which first checks its options. */
  declare send: Agent['send'];

  declare options: DisplayOptions;
  /** The language that the page asks for. */
  declare language: string;
  declare view: View;
  declare private screen?: Screen;
  declare private problem?: string;
  declare private confirmation?: Confirmation;
  declare private sending?: string;
  declare private found?: Found;

  #translator = new Translator(this);
  #translation?: Translation;
  #failedDownloads = new FailedDownloads(this);
  /** Goes up with each change of user and each sign-out. */
  #userChanges = 0;

  constructor() {
    super();
    new PacedView(this, (view) => this.#saveFlags(view));
    new Announcer(this);
    if (globalThis.CSS?.supports?.('field-sizing', 'content') === false) {
      void import('./fallbacks.ts').then(({ addFallbacks }) => addFallbacks(this.root));
    }
    rescueFocus(this);
    keepTabInside(this);
    leaveRoomForKeyboard(this);
    whileConnected(this, () => [this.agent.on('user-change', () => this.#forgetUser())]);
    this.listen('problem', (problem) => (this.problem = problem ?? undefined));
    this.listen('confirm', (confirmation) => (this.confirmation = confirmation ?? undefined));
    this.listen('send', (message) => this.#send(message));
    this.listen('follow', (following) => this.transcript.follow(following));
    this.listen('return-focus', () => this.focus());
    this.listen('open-thread', ({ id, entryId }) => this.attempt(this.#openThread(id, entryId)));
    this.listen('leave-screen', () => this.#show(undefined));
    this.addEventListener('keydown', (event) => this.#onKey(event));
  }

  get transcript(): Transcript {
    return this.querySelector('agent-chat-transcript')!;
  }

  get showing(): boolean {
    return this.isConnected && !this.frame.element.hidden;
  }

  /** Focuses the input, or else what takes its place: a screen, or on a touch screen the transcript. */
  override focus(): void {
    if (!this.screen && this.frame.focus()) return;
    this.querySelector<HTMLElement>(this.screen ? '.screen button' : '[part=transcript]')?.focus({
      preventScroll: true,
    });
  }

  protected override willUpdate(changed: PropertyValues): void {
    const { agent, options } = this;
    const translation = this.#translator.get(this.language);
    if (changed.has('options') || translation !== this.#translation) {
      this.#translation = translation;
      this.env = {
        agent,
        strings: { ...panelEnglish, ...translation, ...options.strings },
        renderers: options.renderers,
        language: translation ? this.language : 'en',
        imageHosts: options.imageHosts?.match(/[^\s,]+/g) ?? [],
      };
    }
    if (this.view && this.view.threadId !== agent.view.threadId) this.#leaveThread();
    this.view = agent.view;
    if (this.view.items.length) this.sending = undefined;
  }

  protected override render(): TemplateResult {
    const { env, view, options } = this;
    const dismiss = iconButton(env.strings.close, CLOSE, () => (this.problem = undefined));
    const retry = button(env.strings.retry, () => this.#failedDownloads.retry());
    return html`${this.#header()}
      <slot name="notice"></slot>
      ${view.storageProblem && notice(env.strings[STORAGE_PROBLEMS[view.storageProblem]])}
      ${view.account && extra(this, html`<agent-chat-account-notice .env=${env} .account=${view.account}></agent-chat-account-notice>`)}
      <div role="alert">
        ${this.#failedDownloads.any ? notice(env.strings.errorLoad, retry, 'error') : nothing}
        ${this.problem && notice(this.problem, dismiss, 'error')}
      </div>
      <agent-chat-transcript
        .env=${env}
        .view=${view}
        .welcome=${this.#welcome}
        .sending=${this.sending}
        .found=${this.found}
      ></agent-chat-transcript>
      <agent-chat-composer
        .env=${env}
        .frame=${this.frame}
        .noteKey=${`draft:${options.id}`}
        .user=${options.user ?? ''}
        .busy=${isBusy(view)}
        .withoutAttachments=${options.withoutAttachments}
      ></agent-chat-composer>
      ${this.#waitingCalls()} ${this.#screen()} ${this.#dialog()}`;
  }

  protected override updated(): void {
    const { frame, view } = this;
    const { strings, language } = this.env;
    frame.label(this.#heading, strings.message, strings.placeholder);
    setAttributes(frame.element, {
      lang: language,
      class: `${isBusy(view) ? 'busy' : ''} ${this.screen ? 'covered' : ''}`,
      'data-status': view.status,
    });
    const last = view.items.at(-1);
    const asksApproval = last?.type === 'turn' && last.calls.some(({ approval }) => approval);
    const reason = asksApproval ? strings.approvalNeeded : strings.waitingForYou;
    this.fire('attention', view.waitingThreads.length && !this.showing ? reason : undefined);
  }

  protected override firstUpdated(): void {
    for (const text of this.frame.draft.takeHeld()) queueMicrotask(() => this.#send({ text }));
  }

  get #heading(): string {
    return this.options.heading ?? this.env.strings.heading;
  }

  /** Undefined while a thread that is known to have messages loads, so that the greeting does not flash. */
  get #welcome(): Welcome | undefined {
    const { options } = this;
    if (this.view.status === 'loading' && readFlag(options, 'messages', true)) return;
    const suggestions = options.suggestions?.map((text) => text.trim()).filter(Boolean) ?? [];
    return { greeting: options.greeting ?? this.env.strings.greeting, suggestions };
  }

  #header(): TemplateResult {
    const { strings } = this.env;
    const { threadId, waitingThreads } = this.view;
    const waitsElsewhere = waitingThreads.some((id) => id !== threadId);
    const startThread = (): void => {
      void this.attempt(this.agent.threads.create());
      this.#show(undefined);
    };
    const close = iconButton(strings.close, CLOSE, () => this.fire('close-panel'));
    return html`<div part="header">
      <h2>
        <slot name="heading"><bdi>${this.#heading}</bdi></slot>
      </h2>
      ${iconButton(strings.newThread, NEW, startThread)}
      ${this.#screenButton('threads', CLOCK, waitsElsewhere ? strings.waitingForYou : undefined)}
      ${this.#screenButton('permissions', SHIELD)} ${this.options.layout === 'inline' ? nothing : close}
    </div>`;
  }

  #screenButton(screen: Screen, path: string, description?: string): TemplateResult {
    const pressed = this.screen === screen;
    const toggle = (): unknown => this.#show(pressed ? undefined : screen);
    return iconButton(this.env.strings[screen], path, toggle, { part: `${screen}-button`, pressed, description });
  }

  #waitingCalls(): unknown {
    const { env, view } = this;
    if (!view.waitingThreads.length && !view.runApproved) return nothing;
    const inView = this.showing && !this.screen;
    return extra(
      this,
      html`<agent-chat-waiting-calls .env=${env} .view=${view} .inView=${inView}></agent-chat-waiting-calls>`,
    );
  }

  #screen(): unknown {
    const { env, view, screen } = this;
    if (!screen) return nothing;
    const element =
      screen === 'threads'
        ? html`<agent-chat-thread-list .env=${env} .view=${view}></agent-chat-thread-list>`
        : html`<agent-chat-permission-list
            .env=${env}
            .historyVersion=${view.historyVersion}
          ></agent-chat-permission-list>`;
    // A new element for each user, so that nothing that was listed or typed outlives them.
    return keyed(this.#userChanges, extra(this, element));
  }

  #dialog(): unknown {
    const { env, confirmation } = this;
    if (!confirmation) return nothing;
    const dialog = html`<agent-chat-confirm-dialog
      .env=${env}
      .confirmation=${confirmation}
    ></agent-chat-confirm-dialog>`;
    return keyed(confirmation, extra(this, dialog));
  }

  async #show(screen: Screen | undefined): Promise<void> {
    this.screen = screen;
    this.problem = undefined;
    await this.updateComplete;
    if (!screen) this.focus();
  }

  async #openThread(id: string, entryId?: number): Promise<void> {
    await this.agent.threads.open(id, entryId);
    this.found = entryId === undefined ? undefined : { entryId };
    await this.#show(undefined);
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.defaultPrevented || isComposing(event) || !this.screen) return;
    event.preventDefault();
    void this.#show(undefined);
  }

  async #send(message: Message): Promise<void> {
    const { draft } = this.frame;
    const { drops } = draft;
    this.problem = undefined;
    this.#failedDownloads.retry();
    this.transcript.follow(true);
    if (this.view.status === 'loading') this.sending = message.text;
    const result = await this.attempt(this.send(message.text, { attachments: message.attachments }));
    this.sending = undefined;
    if (!result && drops === draft.drops) this.querySelector<Composer>('agent-chat-composer')!.takeBack(message);
  }

  #leaveThread(): void {
    this.sending = undefined;
    this.fire('announce', '');
  }

  /** A banner or a question can name the last user's files and chats. */
  #forgetUser(): void {
    this.problem = this.confirmation = undefined;
    this.#userChanges++;
    this.requestUpdate();
  }

  #saveFlags(view: View): void {
    if (view.status === 'loading') return;
    saveFlag(this.options, 'run', view.hasOpenRun);
    saveFlag(this.options, 'messages', view.items.length > 0);
  }
}

customElements.define('agent-chat-panel', Panel);
