import { html, nothing, render, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import type { Attachment, Message } from '../../../agent/journal/entries.ts';
import { setAttributes } from '../../base/create-element.ts';
import { whileConnected } from '../../base/while-connected.ts';
import type { Frame } from '../../frame/frame.ts';
import { iconButton } from '../../kit/buttons.ts';
import { PanelElement } from '../../kit/panel-element.ts';
import type { PanelEvent } from '../../kit/panel-events.ts';
import { extra, loadExtras } from '../load-extras.ts';
import { composerStyles } from './composer.styles.ts';

const SEND = 'M12 19V5m-6 6 6-6 6 6';
const STOP = 'M7 7h10v10H7z';
const CLIP = 'M18 8v7a6 6 0 0 1-12 0V7a4 4 0 0 1 8 0v8a2 2 0 0 1-4 0V8';
const MAX_FAULTS_SHOWN = 3;

/**
 * Edits the draft, and keeps its text for the next page. The input is the frame's, and moving it would end a composition
 * and close a phone's keyboard. So this element renders into the frame's form, on either side of the input.
 */
export class Composer extends PanelElement {
  static override styles = composerStyles;
  static override properties: PropertyDeclarations = {
    frame: {},
    noteKey: {},
    user: {},
    busy: {},
    withoutAttachments: {},
  };

  declare frame: Frame;
  /** The name of the agent's note that keeps the text. */
  declare noteKey: string;
  declare user: string;
  /** A run is under way. */
  declare busy: boolean;
  declare withoutAttachments?: boolean;

  /** Files that are still being read. Nothing is sent without them. */
  #pendingReads = 0;

  constructor() {
    super();
    whileConnected(this, (signal) => {
      const { element, form, draft } = this.frame;
      form.addEventListener('submit', (event) => this.#submit(event), { signal });
      draft.input.addEventListener('input', () => this.#save(), { signal });
      draft.input.addEventListener('paste', (event) => this.#onFiles(event), { signal });
      element.addEventListener('dragover', (event) => this.#onFiles(event), { signal });
      element.addEventListener('drop', (event) => this.#onFiles(event), { signal });
      // The draft may have been dropped.
      return [this.env.agent.on('user-change', () => this.requestUpdate())];
    });
  }

  /** Puts a message that the agent refused back in front of the draft. */
  takeBack({ text, attachments = [] }: Message): void {
    const { draft } = this.frame;
    draft.attachments = [...attachments, ...draft.attachments];
    draft.text = `${text}\n${draft.text}`.trim();
    this.#save();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('user')) return;
    // What the visitor has typed on this page outranks what an earlier page saved.
    this.frame.draft.text ||= this.env.agent.note(this.noteKey) ?? '';
    this.#save();
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    const { form, draft } = this.frame;
    render(this.#beforeInput(), form, { renderBefore: draft.input });
    setAttributes(draft.input, { dir: !!draft.text && 'auto' });
    render(this.#afterInput(), form);
  }

  #beforeInput(): TemplateResult {
    const { env } = this;
    const { form, draft } = this.frame;
    const pick = (): void => {
      const picker = form.querySelector('input')!;
      picker.value = '';
      picker.click();
    };
    const files = html`<agent-chat-file-list
      removable
      .env=${env}
      .attachments=${draft.attachments}
      @remove-file=${({ detail }: PanelEvent<'remove-file'>) => this.#detach(detail)}
    ></agent-chat-file-list>`;
    return html`${draft.attachments.length ? extra(this, files) : nothing}
      ${this.withoutAttachments ? nothing : iconButton(env.strings.attach, CLIP, pick)}
      <input
        type="file"
        multiple
        hidden
        @change=${(event: Event) => this.#attach([...(event.target as HTMLInputElement).files!])}
      />`;
  }

  #afterInput(): TemplateResult {
    const { agent, strings } = this.env;
    // Stop appears where Send was, so the second click of a double click on Send must not stop the run.
    const stop = ({ detail: clicks }: MouseEvent): unknown => clicks < 2 && this.attempt(agent.stop());
    const send = iconButton(strings.send, SEND, () => this.frame.form.requestSubmit(), {
      part: 'send',
      class: 'primary',
      disabled: this.#isEmpty || this.#pendingReads > 0,
    });
    return html`${this.busy ? iconButton(strings.stop, STOP, stop, { part: 'stop' }) : nothing}
    ${this.busy && this.#isEmpty ? nothing : send}`;
  }

  get #isEmpty(): boolean {
    const { text, attachments } = this.frame.draft;
    return !text.trim() && !attachments.length;
  }

  #submit(event: Event): void {
    event.preventDefault();
    if (this.#isEmpty || this.#pendingReads) return;
    const { draft } = this.frame;
    const message = {
      text: draft.text.trim(),
      attachments: draft.attachments.length ? [...draft.attachments] : undefined,
    };
    draft.text = '';
    draft.attachments = [];
    draft.input.focus();
    this.#save();
    this.fire('send', message);
  }

  /** Handles paste, drag and drop. */
  #onFiles(event: Event & Partial<DragEvent & ClipboardEvent>): void {
    const data = event.dataTransfer ?? event.clipboardData;
    // Cells or paragraphs copied from an office program come with a picture of themselves.
    const isText = event.clipboardData?.types.includes('text/html') && data!.getData('text/plain');
    if (this.withoutAttachments || !data?.types.includes('Files') || isText) return;
    event.preventDefault();
    void this.#attach([...data.files]);
  }

  async #attach(files: File[]): Promise<void> {
    if (!files.length) return;
    const { draft } = this.frame;
    const { drops } = draft;
    this.#pendingReads++;
    this.requestUpdate();
    const { attachFiles } = await loadExtras(this);
    const faults = drops === draft.drops ? await attachFiles(draft, files, this.env) : [];
    this.fire('problem', faults.slice(0, MAX_FAULTS_SHOWN).join(' ') || undefined);
    this.#pendingReads--;
    this.#save();
  }

  #detach(attachment: Attachment): void {
    const { draft } = this.frame;
    draft.attachments = draft.attachments.filter((other) => other !== attachment);
    this.#save();
  }

  /** Called after each change to the draft. */
  #save(): void {
    this.env.agent.setNote(this.noteKey, this.frame.draft.text || undefined);
    this.requestUpdate();
  }
}

customElements.define('agent-chat-composer', Composer);
