import { css, html, render, type TemplateResult } from 'lit';
import { button } from '../../kit/buttons.ts';
import type { Feature } from '../load-extras.ts';
import { formStyles, WordedFeature } from '../../kit/form.styles.ts';

/** Questions that need an answer before anything else happens. */
export default class Dialogs extends WordedFeature implements Feature {
  readonly styles = [formStyles, styles];

  reset(): void {
    this.panel.find<HTMLDialogElement>('dialog')?.close();
  }

  /** `URL` spells look-alike hosts in punycode and escapes hidden characters. */
  confirmLink(address: string): void {
    const { href } = new URL(address);
    this.#ask(
      this.strings.leaveSite,
      html`<p class="address" dir="ltr">${href}</p>`,
      (close) =>
        html`<a class="button primary" href=${href} target="_blank" rel="noopener noreferrer" @click=${close}>
          ${this.strings.openLink}
        </a>`,
    );
  }

  confirmDeletion(question: string, subject: string, onConfirm: () => unknown): void {
    this.#ask(question, html`<p><bdi>${subject}</bdi></p>`, (close) => {
      const confirm = (): void => {
        close();
        onConfirm();
      };
      return button(this.strings.delete, confirm, 'danger');
    });
  }

  #ask(question: string, body: TemplateResult, action: (close: () => void) => TemplateResult): void {
    const frame = this.panel.find('[part=panel]')!;
    const dialog = frame.appendChild(document.createElement('dialog'));
    const close = (): void => dialog.close();
    dialog.part.add('dialog');
    dialog.ariaLabel = question;
    dialog.addEventListener('close', () => dialog.remove());
    // Escape is for the dialog alone, not for the panel behind it.
    dialog.addEventListener('keydown', (event) => event.stopPropagation());
    render(
      html`<h3>${question}</h3>
        ${body}
        <div class="buttons end">${button(this.strings.cancel, close)}${action(close)}</div>`,
      dialog,
    );
    const { x, width } = frame.getBoundingClientRect();
    dialog.style.setProperty('--_centre', `${x + width / 2}px`);
    dialog.style.setProperty('--_room', `${width}px`);
    dialog.showModal();
  }
}

const styles = css`
  dialog[open] {
    display: grid;
    grid-template-columns: 100%;
    gap: 0.8em;
    inset: 0 auto 0 var(--_centre);
    width: min(24em, var(--_room) - 2em);
    margin: auto 0;
    padding: 1.2em;
    translate: -50%;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 1.3);
    color: inherit;
    background: var(--_surface);
    box-shadow: 0 12px 40px #0004;
  }
  dialog::backdrop {
    background: #0005;
  }
  dialog p:has(:empty) {
    display: none;
  }
  .address {
    padding: 0.6em 0.8em;
    border-radius: calc(var(--_radius) * 0.7);
    font: 0.87em/1.5 monospace;
    background: var(--_subtle);
  }
  a.button.primary {
    border-color: transparent;
    color: var(--_on-accent);
    background: var(--_accent);
    text-decoration: none;
  }
`;
