import { css, html, nothing, type TemplateResult } from 'lit';
import type { Attachment } from '../../../agent/journal/entries.ts';
import { CLOSE, icon, iconButton } from '../../kit/buttons.ts';
import type { Feature } from '../load-extras.ts';
import { format } from '../../strings/en-features.ts';
import { WordedFeature } from '../../kit/form.styles.ts';
import { prepareAttachment } from '../../files/prepare-attachment.ts';

const FILE = 'M14 3H6v18h12V7zm0 0v4h4M9 13h6m-6 4h4';
const MAX_FILES = 10;
/** For one message, after images are scaled down. */
const MAX_TOTAL_BYTES = 5e6;

/** Files in the composer and in sent messages. */
export default class Attachments extends WordedFeature implements Feature {
  readonly styles = [styles];
  #thumbnails = new WeakMap<Attachment, HTMLCanvasElement>();

  /** Takes every file that it can, and says what is wrong with the rest. */
  async add(files: File[]): Promise<void> {
    const { panel, strings } = this;
    const { composer } = panel;
    const { user } = panel.host;
    const faults: string[] = [];
    for (const file of files) {
      const { name } = file;
      const tooMany = format(strings.tooManyFiles, { name, count: MAX_FILES, limit: this.#size(MAX_TOTAL_BYTES) });
      if (composer.attachments.length >= MAX_FILES) {
        faults.push(tooMany);
        break;
      }
      const prepared = await prepareAttachment(file);
      if (user !== panel.host.user) return;
      if ('fault' in prepared) {
        faults.push(
          format(strings[prepared.fault], { name, limit: 'limit' in prepared ? this.#size(prepared.limit) : '' }),
        );
      } else if (bytesOf([...composer.attachments, prepared]) > MAX_TOTAL_BYTES) faults.push(tooMany);
      else composer.attachments = [...composer.attachments, prepared];
    }
    panel.warn(faults.slice(0, 3).join(' ') || undefined);
  }

  draft(): TemplateResult {
    const { composer } = this.panel;
    return this.list(composer.attachments, (attachment) => {
      composer.attachments = composer.attachments.filter((other) => other !== attachment);
      this.panel.update();
    });
  }

  list(attachments: readonly Attachment[], remove?: (attachment: Attachment) => void): TemplateResult {
    return html`<ul class="files">
      ${attachments.map(
        (attachment) =>
          html`<li>
            ${attachment.kind === 'image' ? this.#thumbnail(attachment) : icon(FILE)}
            <bdi>${attachment.name}</bdi>
            ${
              remove
                ? iconButton(format(this.strings.remove, { name: attachment.name }), CLOSE, () => remove(attachment))
                : nothing
            }
          </li>`,
      )}
    </ul>`;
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

  #size(bytes: number): string {
    const [unit, scale] = bytes < 1e6 ? ['kilobyte', 1e3] : ['megabyte', 1e6];
    return (bytes / scale).toLocaleString(this.panel.language, { style: 'unit', unit });
  }
}

function bytesOf(attachments: Attachment[]): number {
  return attachments.reduce((sum, { kind, data }) => sum + data.length * (kind === 'text' ? 1 : 0.75), 0);
}

async function draw(dataUrl: string, canvas: HTMLCanvasElement): Promise<void> {
  const binary = atob(dataUrl.slice(dataUrl.indexOf(',') + 1));
  const image = await createImageBitmap(new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]));
  const side = Math.min(image.width, image.height);
  const [left, top] = [(image.width - side) / 2, (image.height - side) / 2];
  canvas.getContext('2d')!.drawImage(image, left, top, side, side, 0, 0, canvas.width, canvas.height);
  image.close();
}

const styles = css`
  .files {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4em;
    width: 100%;
    max-height: 11em;
    margin: 0 0 0.3em;
    padding: 0;
    overflow: auto;
    font-size: 0.85em;
  }
  .user .files {
    grid-area: 1 / 1 / 2 / 3;
    justify-content: end;
    max-height: none;
  }
  .files li {
    display: flex;
    align-items: center;
    gap: 0.4em;
    max-width: min(15em, 100%);
    height: 3em;
    padding: 0 0.4em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_subtle);
  }
  .files bdi {
    overflow: hidden;
    white-space: nowrap;
    text-overflow: ellipsis;
  }
  .files bdi:last-child {
    margin-inline-end: 0.4em;
  }
  .files li > svg {
    font-size: 1.3em;
    color: var(--_link);
  }
  .files canvas {
    flex: none;
    width: 2.2em;
    border-radius: calc(var(--_radius) * 0.6);
  }
`;
