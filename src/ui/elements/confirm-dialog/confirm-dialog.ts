import { html, type PropertyDeclarations, type TemplateResult } from 'lit';
import { button } from '../../kit/buttons.ts';
import { formStyles } from '../../kit/form.styles.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import type { Confirmation } from '../../kit/panel-events.ts';
import { confirmDialogStyles } from './confirm-dialog.styles.ts';

/** A question that needs an answer before anything else happens. Fires `confirm` with nothing once it has closed. */
class ConfirmDialog extends ExtraElement {
  static override styles = [formStyles, confirmDialogStyles];
  static override properties: PropertyDeclarations = { confirmation: {} };

  declare confirmation: Confirmation;

  protected override render(): TemplateResult {
    const { confirmation, strings } = this;
    if ('link' in confirmation) {
      // `URL` spells look-alike hosts in punycode and escapes hidden characters.
      const { href } = new URL(confirmation.link);
      return this.#dialog(
        strings.leaveSite,
        html`<p class="address" dir="ltr">${href}</p>`,
        html`<a class="button primary" href=${href} target="_blank" rel="noopener noreferrer" @click=${this.#close}>
          ${strings.openLink}
        </a>`,
      );
    }
    const { question, subject, onConfirm } = confirmation;
    const confirm = (): void => {
      this.#close();
      onConfirm();
    };
    return this.#dialog(question, html`<p><bdi>${subject}</bdi></p>`, button(strings.delete, confirm, 'danger'));
  }

  /** A modal dialog is placed in the window, so it is told where the panel is. */
  protected override updated(): void {
    const dialog = this.querySelector('dialog')!;
    const { x, width } = this.closest('[part=panel]')!.getBoundingClientRect();
    dialog.style.setProperty('--_centre', `${x + width / 2}px`);
    dialog.style.setProperty('--_room', `${width}px`);
  }

  protected override firstUpdated(): void {
    this.querySelector('dialog')!.showModal();
  }

  #dialog(question: string, body: TemplateResult, action: TemplateResult): TemplateResult {
    // Escape is for the dialog alone, not for the panel behind it.
    return html`<dialog
      part="dialog"
      aria-label=${question}
      @keydown=${(event: Event) => event.stopPropagation()}
      @close=${() => this.fire('confirm')}
    >
      <h3>${question}</h3>
      ${body}
      <div class="buttons end">${button(this.strings.cancel, () => this.#close())}${action}</div>
    </dialog>`;
  }

  #close(): void {
    this.querySelector('dialog')!.close();
  }
}

customElements.define('agent-chat-confirm-dialog', ConfirmDialog);
