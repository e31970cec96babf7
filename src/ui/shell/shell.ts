import type { Agent } from '../../agent/api.ts';
import type { AgentChat } from '../agent-chat.ts';
import { create, setAttributes } from '../dom.ts';
import { languageOf, LAUNCHER_LABELS } from '../language.ts';
import type { Panel } from '../panel/panel.ts';
import { preloadAgents } from '../session.ts';
import { shellEnglish } from '../strings/en-shell.ts';
import { Frame } from './frame.ts';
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
    this.#launcher.onpointerenter = this.#launcher.onfocus = () => this.#loadPanel();
    host.renderRoot.append(this.#root);
  }

  update(): void {
    const host = this.#host;
    const inline = host.layout === 'inline';
    const showing = inline || host.open;
    const language = languageOf(host);
    const label = host.strings?.launcher ?? LAUNCHER_LABELS[language] ?? 'Chat';
    setAttributes(this.#launcher, { 'aria-label': label, 'aria-expanded': `${!!host.open}` });
    // The top layer escapes transformed and clipping ancestors.
    setAttributes(this.#root, { class: `root ${host.layout} ${host.theme ?? ''}`, popover: !inline && 'manual' });
    if (!inline && host.isConnected) this.#root.togglePopover(true);

    const frame = showing ? this.#getFrame() : this.#frame;
    if (!frame) return;
    if (!showing && frame.element.contains(host.shadowRoot!.activeElement)) this.#launcher.focus();
    setAttributes(frame.element, { role: inline ? 'region' : 'dialog', hidden: !showing && '' });
    if (this.#panel) return;
    // The launcher's label is the one word that is at hand in every language.
    frame.label(label, label, host.strings?.placeholder ?? (language === 'en' ? shellEnglish.placeholder : label));
  }

  /** Loads the panel if need be, and brings it up to date. */
  async connect(takeFocus: boolean): Promise<void> {
    if (takeFocus && !this.#panel) {
      this.#getFrame().focus();
      // The answer to the visitor's click is painted before any more code is loaded.
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }
    if (this.#panel) return this.#panel.connect(takeFocus);
    const loading = this.#loadPanel();
    preloadAgents();
    (await loading)?.connect(takeFocus);
  }

  disconnect(): void {
    this.#panel?.disconnect();
  }

  /** Drops what was written before the panel loaded. From then on the composer sees to that. */
  forgetDraft(): void {
    if (this.#frame && !this.#panel) this.#frame.input.value = '';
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
