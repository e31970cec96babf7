import type { Agent } from '../../agent/api.ts';
import type { AgentChat } from './agent-chat.ts';
import { create, setAttributes } from '../base/create-element.ts';
import { languageOf, LAUNCHER_LABELS } from '../strings/language.ts';
import type { Panel } from '../panel/panel.ts';
import { preloadAgents } from './kept-agents.ts';
import { shellEnglish } from '../strings/en-frame.ts';
import { Frame } from '../frame/frame.ts';
import { createLauncher } from './launcher.ts';

/** What the element shows with no further download: the launcher and the frame. It loads the panel into the frame. */
export class Shell {
  #host: AgentChat;
  #loadAgent: () => Promise<Agent>;
  #launcher = createLauncher();
  #root = create('div', { 'data-agent-private': '' }, this.#launcher);
  #frame?: Frame;
  #panel?: Panel;

  constructor(host: AgentChat, loadAgent: () => Promise<Agent>) {
    this.#host = host;
    this.#loadAgent = loadAgent;
    this.#launcher.onclick = () => (host.open = !host.open);
    this.#launcher.onpointerenter = this.#launcher.onfocus = async () => {
      // The frame may be open, and waiting since a download failed.
      if (!this.#panel && (await this.#loadPanel())) host.requestUpdate();
    };
    host.renderRoot.append(this.#root);
  }

  get showing(): boolean {
    return this.#host.open || this.#host.layout === 'inline';
  }

  update(): void {
    const host = this.#host;
    const inline = host.layout === 'inline';
    const { showing } = this;
    const language = languageOf(host);
    const label = host.strings?.launcher ?? LAUNCHER_LABELS[language] ?? 'Chat';
    setAttributes(this.#launcher, { 'aria-label': label, 'aria-expanded': `${!!host.open}` });
    // The top layer escapes transformed and clipping ancestors.
    setAttributes(this.#root, { class: `root ${host.layout} ${host.theme ?? ''}`, popover: !inline && 'manual' });
    if (!inline && host.isConnected) this.#root.togglePopover(true);

    const frame = showing ? this.#getFrame() : this.#frame;
    if (!frame) return;
    if (!showing && frame.element.matches(':focus-within')) this.#launcher.focus();
    setAttributes(frame.element, {
      role: inline ? 'region' : 'dialog',
      dir: language === 'ar' && 'rtl',
      hidden: !showing && '',
    });
    if (this.#panel) return;
    // The launcher's label is the one word that is at hand in every language.
    frame.label(label, label, host.strings?.placeholder ?? (language === 'en' ? shellEnglish.placeholder : label));
  }

  /** Brings the panel up to date, once it has loaded. */
  async connect(takeFocus: boolean): Promise<void> {
    if (this.#panel) return this.#panel.connect(takeFocus);
    if (takeFocus) this.#getFrame().focus();
    const focused = this.#focused;
    // The answer to the visitor's click is painted before any more code is loaded.
    if (takeFocus) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const loading = this.#loadPanel();
    preloadAgents();
    (await loading)?.connect(takeFocus && this.#focused === focused);
  }

  async disconnect(): Promise<void> {
    this.#panel?.disconnect();
    // A change of user that is still due drops these messages first.
    await this.#host.updateComplete.catch(() => {});
    // The element may never return, but its agent goes on for whichever takes its place.
    for (const text of this.#frame?.takeSent() ?? []) this.#host.send(text).catch(console.error);
  }

  /** Drops what was written before the panel loaded. From then on the composer sees to that. */
  forgetDraft(): void {
    if (!this.#frame || this.#panel) return;
    this.#frame.input.value = '';
    this.#frame.takeSent();
  }

  get #focused(): Element | null {
    return this.#host.shadowRoot!.activeElement ?? document.activeElement;
  }

  #getFrame(): Frame {
    if (!this.#frame) {
      this.#frame = new Frame(() => (this.#host.open = false));
      this.#root.append(this.#frame.element);
    }
    return this.#frame;
  }

  async #loadPanel(): Promise<Panel | undefined> {
    try {
      const { Panel } = await import('../panel/panel.ts');
      return (this.#panel ??= new Panel(this.#host, this.#getFrame(), this.#loadAgent));
    } catch (error) {
      console.error(error);
      this.#getFrame().showFailure(this.#host.strings?.errorLoad ?? shellEnglish.errorLoad);
    }
  }
}
