import type { ReactiveElement } from '@lit/reactive-element';
import type { Agent } from '../../agent/api.ts';
import { languageOf } from '../../common/language.ts';
import { PAGE_ACTION_EVENT } from '../../common/page-action-event.ts';
import { create, setAttributes } from '../base/create-element.ts';
import { whileConnected } from '../base/while-connected.ts';
import type { DisplayOptions } from '../frame/display-options.ts';
import { Frame } from '../frame/frame.ts';
import type { Panel } from '../panel/panel.ts';
import { frameEnglish } from '../strings/en-frame.ts';
import { LAUNCHER_LABELS } from '../strings/language.ts';
import type { AgentController } from './agent-controller.ts';
import { createLauncher } from './launcher.ts';

type ShellHost = ReactiveElement & DisplayOptions & Pick<Agent, 'send'>;

/** What the element shows with no further download: the launcher and the frame. It loads the panel into the frame. */
export class Shell {
  #host: ShellHost;
  #agents: AgentController;
  #launcher = createLauncher();
  #root = create('div', { 'data-agent-private': '' }, this.#launcher);
  #frame?: Frame;
  #panel?: Panel;
  #PanelClass?: typeof Panel;
  #loading = false;
  #firstAgent?: Promise<Agent>;
  /** Where the focus was when the visitor opened the chat. The panel takes it only if it is still there. */
  #focusedOnOpening?: Element | null;

  constructor(host: ShellHost, agents: AgentController) {
    this.#host = host;
    this.#agents = agents;
    this.#launcher.onclick = () => (host.open = !host.open);
    this.#launcher.onpointerenter = this.#launcher.onfocus = () => this.#preload();
    host.renderRoot.append(this.#root);
    host.addEventListener('agent-user-change', ({ detail }) => detail.adopted || this.dropDraft());
    whileConnected(host, (signal) => {
      // Any update tries a failed download again.
      addEventListener('online', () => host.requestUpdate(), { signal });
      // Dialogs and menus take the focus or toggle, and so do the rings that mark the agent's targets.
      const watchPage = (cause?: Event): unknown =>
        cause?.target === host ||
        import('../beside-page/beside-page.ts').then((loaded) => loaded.liveBesidePage(host, cause), console.error);
      for (const type of ['focusin', 'toggle', PAGE_ACTION_EVENT])
        addEventListener(type, watchPage, { signal, capture: true });
      if (document.activeElement !== document.body) watchPage();
      const language = new MutationObserver(() => host.requestUpdate());
      language.observe(document.documentElement, { attributeFilter: ['lang'] });
      return [() => language.disconnect(), () => this.#sendHeld()];
    });
  }

  /** `inUse` loads the panel though it is closed, to announce replies and questions. A `hidden` element has no panel. */
  update(inUse: boolean): void {
    const host = this.#host;
    const inline = host.layout === 'inline';
    const showing = host.open || inline;
    const language = languageOf(host);
    const label = host.strings?.launcher ?? LAUNCHER_LABELS[language] ?? 'Chat';
    setAttributes(this.#launcher, { 'aria-label': label, 'aria-expanded': `${!!host.open}` });
    // The top layer escapes transformed and clipping ancestors.
    setAttributes(this.#root, {
      class: `root ${host.layout} ${host.theme ?? ''}`,
      popover: !inline && 'manual',
      dir: language === 'ar' && 'rtl',
    });
    if (!host.isConnected) return;
    // jsdom, where sites run their unit tests, has no popovers.
    if (!inline) this.#root.togglePopover?.(true);

    const { agent } = this.#agents;
    const needsPanel = !host.hidden && (showing || inUse);
    if (!needsPanel && !this.#frame) return;
    const frame = (this.#frame ??= this.#createFrame());
    if (!showing && frame.element.matches(':focus-within')) this.#launcher.focus();
    setAttributes(frame.element, {
      role: inline ? 'region' : 'dialog',
      hidden: !showing && '',
    });
    if (agent && this.#PanelClass) return this.#updatePanel(frame, agent, language);
    // The launcher's label is the one word that is at hand in every language.
    frame.label(label, label, host.strings?.placeholder ?? (language === 'en' ? frameEnglish.placeholder : label));
    if (needsPanel) void this.#load(frame);
  }

  focus(): void {
    if (this.#panel) return this.#panel.focus();
    if (!this.#frame?.focus()) this.#focusedOnOpening = this.#focused;
  }

  dropDraft(): void {
    this.#frame?.draft.drop();
  }

  get #focused(): Element | null {
    return this.#host.shadowRoot!.activeElement ?? document.activeElement;
  }

  #createFrame(): Frame {
    const close = (): unknown => (this.#host.open = false);
    const frame = new Frame(close);
    frame.element.addEventListener('close-panel', close);
    frame.element.addEventListener('attention', (event) => {
      this.#launcher.ariaDescription = (event as CustomEvent<string | null>).detail;
    });
    this.#root.append(frame.element);
    return frame;
  }

  #updatePanel(frame: Frame, agent: Agent, language: string): void {
    const options = this.#host;
    if (this.#panel?.agent === agent) return void Object.assign(this.#panel, { options, language });
    const send = options.send.bind(options);
    const panel = Object.assign(new this.#PanelClass!(), { agent, frame, send, options, language });
    this.#panel?.remove();
    this.#panel = panel;
    frame.element.prepend(panel);
    void panel.updateComplete.then(() => setTimeout(() => this.#focusedOnOpening === this.#focused && panel.focus()));
  }

  /** The panel and the agent download together, and the panel shows once both are there. */
  async #load(frame: Frame): Promise<void> {
    if (this.#loading) return;
    this.#loading = true;
    frame.showFailure();
    try {
      this.#firstAgent = this.#agents.use((agent) => agent);
      const [{ Panel }] = await Promise.all([import('../panel/panel.ts'), this.#firstAgent]);
      this.#PanelClass = Panel;
      this.#host.requestUpdate();
    } catch (error) {
      console.error(error);
      const { errorLoad, retry } = { ...frameEnglish, ...this.#host.strings };
      const button = create('button', {}, retry);
      button.onclick = () => this.#host.requestUpdate();
      // A bad option names itself, and no general advice would help with it.
      frame.showFailure(error instanceof RangeError ? error.message : errorLoad, ' ', button);
    }
    this.#loading = false;
  }

  /** A visitor who points at the launcher is likely to open it. A failure is shown only if they do. */
  #preload(): void {
    if (!this.#panel) void Promise.allSettled([import('../panel/panel.ts'), this.#agents.preload()]);
  }

  /** The element has left the page before its panel came. Its agent goes on for whichever element takes its place. */
  async #sendHeld(): Promise<void> {
    // If the user has just changed, that update drops these messages first.
    await this.#host.updateComplete.catch(() => {});
    for (const text of this.#frame?.draft.takeHeld() ?? []) {
      this.#firstAgent?.then((agent) => agent.send(text)).catch(console.error);
    }
  }
}
