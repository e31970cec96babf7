import { css, html, type PropertyDeclarations, type TemplateResult } from 'lit';
import { PanelElement } from '../../kit/panel-element.ts';
import { MarkdownView, markdownStyles } from '../../markdown/index.ts';

/** The model's words. `MarkdownView` draws them, since it patches only the end of a text that grows. */
class ReplyText extends PanelElement {
  static override styles = [
    markdownStyles,
    css`
      agent-chat-reply-text {
        display: contents;
      }
    `,
  ];
  static override properties: PropertyDeclarations = { text: {}, streaming: {} };

  declare text: string;
  declare streaming: boolean;

  #markdown?: MarkdownView;

  protected override render(): TemplateResult {
    return html`<div part="message assistant-message"></div>`;
  }

  protected override updated(): void {
    this.#markdown ??= new MarkdownView(this.firstElementChild as HTMLElement, {
      imageHosts: () => this.env.imageHosts,
      labels: () => this.env.strings,
      confirmLink: (link) => this.fire('confirm', { link }),
    });
    this.#markdown.update(this.text, this.streaming);
  }
}

customElements.define('agent-chat-reply-text', ReplyText);
