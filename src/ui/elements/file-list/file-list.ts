import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { Attachment } from '../../../agent/journal/entries.ts';
import { CLOSE, icon, iconButton } from '../../kit/buttons.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import { fillIn } from '../../strings/placeholders.ts';
import { fileListStyles } from './file-list.styles.ts';

const FILE = 'M14 3H6v18h12V7zm0 0v4h4M9 13h6m-6 4h4';

/** The files of the draft, or of a message that was sent. */
class FileList extends ExtraElement {
  static override styles = fileListStyles;
  static override properties: PropertyDeclarations = { attachments: {}, removable: { type: Boolean } };

  declare attachments: readonly Attachment[];
  /** Each file gets a button that fires `remove-file`. */
  declare removable?: boolean;

  #thumbnails = new WeakMap<Attachment, HTMLCanvasElement>();

  protected override render(): TemplateResult {
    return html`<ul class="files">
      ${this.attachments.map((attachment) => this.#file(attachment))}
    </ul>`;
  }

  #file(attachment: Attachment): TemplateResult {
    const { kind, name } = attachment;
    const remove = (): void => this.fire('remove-file', attachment);
    return html`<li>
      ${kind === 'image' ? this.#thumbnail(attachment) : icon(FILE)}
      <bdi>${name}</bdi>
      ${this.removable ? iconButton(fillIn(this.strings.remove, { name }), CLOSE, remove) : nothing}
    </li>`;
  }

  /** Drawn rather than loaded, so it needs nothing from the page's CSP and an imported address is never fetched. */
  #thumbnail(attachment: Attachment): HTMLCanvasElement {
    let canvas = this.#thumbnails.get(attachment);
    if (!canvas) {
      canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 64, ariaHidden: 'true' });
      this.#thumbnails.set(attachment, canvas);
      draw(attachment.data, canvas).catch(console.error);
    }
    return canvas;
  }
}

async function draw(dataUrl: string, canvas: HTMLCanvasElement): Promise<void> {
  const binary = atob(dataUrl.slice(dataUrl.indexOf(',') + 1));
  const image = await createImageBitmap(new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]));
  const side = Math.min(image.width, image.height);
  const [left, top] = [(image.width - side) / 2, (image.height - side) / 2];
  canvas.getContext('2d')!.drawImage(image, left, top, side, side, 0, 0, canvas.width, canvas.height);
  image.close();
}

customElements.define('agent-chat-file-list', FileList);
