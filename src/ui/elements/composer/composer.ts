import { html, nothing, render } from 'lit';
import type { Attachment } from '../../../agent/journal/entries.ts';
import { setAttributes } from '../../base/create-element.ts';
import { iconButton } from '../../kit/buttons.ts';
import { features } from '../load-extras.ts';
import type { Panel } from '../../panel/panel.ts';

const SEND = 'M12 19V5m-6 6 6-6 6 6';
const STOP = 'M7 7h10v10H7z';
const CLIP = 'M18 8v7a6 6 0 0 1-12 0V7a4 4 0 0 1 8 0v8a2 2 0 0 1-4 0V8';

/** What the visitor is writing, and the buttons around the frame's input. It works before the agent has loaded. */
export class Composer {
  attachments: Attachment[] = [];
  /** Files that are still being read. Nothing is sent without them. */
  pendingFiles = 0;
  /** What was sent while the agent was still loading. */
  early?: string;

  #panel: Panel;
  #input: HTMLTextAreaElement;
  #user?: string;

  constructor(panel: Panel) {
    const { element, input } = panel.frame;
    this.#panel = panel;
    this.#input = input;
    input.oninput = () => this.#write(input.value);
    input.onpaste = element.ondragover = element.ondrop = (event: Event) => this.#onFiles(event);
  }

  /** Drops at once what the last user had written. What was written before anyone signed in stays. */
  followUser(): void {
    const { user } = this.#panel.host;
    if (this.#user && user !== this.#user) {
      [this.attachments, this.early] = [[], undefined];
      this.#show('');
    }
    this.#user = user;
  }

  /** Takes up the saved draft, unless the visitor began typing before the agent was there. */
  restore(first: boolean): void {
    const saved = this.#panel.agent.note(this.#note);
    // Only a sign-out or another user loses the note.
    if (!first && saved === undefined) this.attachments = [];
    if (!first) this.early = undefined;
    this.#write((first && this.#text) || (saved ?? ''));
  }

  async send(text: string, attachments?: Attachment[]): Promise<void> {
    const panel = this.#panel;
    panel.onDemand.get(features.markdown);
    panel.transcript.follow();
    if (panel.view.status === 'loading') this.early = text;
    panel.warn();
    const result = await panel.attempt(
      panel.host.send(text, { attachments }),
      panel.link.agent ? undefined : panel.strings.errorLoad,
    );
    this.early = undefined;
    if (result) return;
    // It was never taken, so give it back.
    this.attachments = [...(attachments ?? []), ...this.attachments];
    this.#write(`${text}\n${this.#text}`.trim());
  }

  submit(): void {
    const { attachments } = this;
    const text = this.#text.trim();
    if ((!text && !attachments.length) || this.pendingFiles) return;
    this.attachments = [];
    this.#input.focus();
    this.#write('');
    void this.send(text, attachments.length ? attachments : undefined);
  }

  render(): void {
    const panel = this.#panel;
    const { host, frame, strings, busy } = panel;
    const hasMessage = !!(this.#text.trim() || this.attachments.length);
    const pick = (): void => {
      const picker = panel.find<HTMLInputElement>('form [type=file]')!;
      picker.value = '';
      picker.click();
    };
    // Stop takes Send's place, and so the second click of a double click on it.
    const stop = ({ detail }: MouseEvent): unknown => detail < 2 && panel.attempt(host.stop());
    const before = html`${this.attachments.length ? panel.onDemand.get(features.attachments)?.draft() : nothing}
      ${host.withoutAttachments ? nothing : iconButton(strings.attach, CLIP, pick)}
      <input
        type="file"
        multiple
        hidden
        @change=${(event: Event) => this.#attach([...(event.target as HTMLInputElement).files!])}
      />`;
    const disabled = !hasMessage || this.pendingFiles > 0;
    const after = [
      busy ? iconButton(strings.stop, STOP, stop, { part: 'stop' }) : nothing,
      busy && !hasMessage
        ? nothing
        : iconButton(strings.send, SEND, () => this.submit(), { part: 'send', class: 'primary', disabled }),
    ];
    render(before, frame.form, { renderBefore: this.#input });
    setAttributes(this.#input, { dir: !!this.#text && 'auto' });
    render(after, frame.form);
  }

  get #text(): string {
    return this.#input.value;
  }

  get #note(): string {
    return `draft:${this.#panel.host.id}`;
  }

  /** Handles paste, drag and drop. */
  #onFiles(event: Partial<DragEvent & ClipboardEvent>): void {
    const data = event.dataTransfer ?? event.clipboardData;
    // Cells or paragraphs copied from an office program come with a picture of themselves.
    const isText = event.clipboardData?.types.includes('text/html') && data!.getData('text/plain');
    if (this.#panel.host.withoutAttachments || !data?.types.includes('Files') || isText) return;
    event.preventDefault!();
    void this.#attach([...data.files]);
  }

  async #attach(files: File[]): Promise<void> {
    if (!files.length) return;
    this.pendingFiles++;
    await (await this.#panel.onDemand.load(features.attachments))?.add(files);
    this.pendingFiles--;
    this.#write(this.#text);
  }

  #write(text: string): void {
    this.#panel.link.agent?.setNote(this.#note, text || (this.attachments.length ? '' : undefined));
    this.#show(text);
  }

  #show(text: string): void {
    // Setting the value would end a composition.
    if (this.#text !== text) this.#input.value = text;
    this.#panel.update();
  }
}
