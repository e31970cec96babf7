import { css, html, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { UserItem } from '../../../agent/view/view.ts';
import { isComposing, submitOnEnter } from '../../base/enter-key.ts';
import { button } from '../../kit/buttons.ts';
import { formStyles } from '../../kit/form.styles.ts';
import { ExtraElement } from '../../kit/extra-element.ts';

/** Rewrites one of the visitor's messages, which starts a branch. */
class MessageEditor extends ExtraElement {
  static override styles = [
    formStyles,
    css`
      .editor {
        display: grid;
        gap: 0.5em;
        margin-bottom: 0.5em;
      }
    `,
  ];
  static override properties: PropertyDeclarations = { item: {} };

  declare item: UserItem;

  protected override render(): TemplateResult {
    const { strings } = this;
    return html`<form class="editor" @submit=${this.#submit}>
      <textarea
        class="field"
        dir="auto"
        aria-label=${strings.edit}
        .value=${this.item.text}
        @keydown=${this.#onKey}
      ></textarea>
      <div class="buttons end">
        ${button(strings.cancel, () => this.#close())}<button class="button primary">${strings.send}</button>
      </div>
    </form>`;
  }

  protected override firstUpdated(): void {
    this.querySelector('textarea')!.focus();
  }

  #submit(event: SubmitEvent): void {
    event.preventDefault();
    const text = this.querySelector('textarea')!.value.trim();
    if (!text && !this.item.attachments?.length) return;
    // The editor stays open until the new branch replaces its row, so that a failure loses no words.
    this.fire('follow', true);
    void this.attempt(this.env.agent.edit(this.item.entryId!, text));
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || isComposing(event)) return submitOnEnter(event);
    event.preventDefault();
    this.#close();
  }

  #close(): void {
    this.fire('editing', false);
    this.fire('return-focus');
  }
}

customElements.define('agent-chat-message-editor', MessageEditor);
