import { html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { View } from '../../../agent/view/view.ts';
import { isComposing } from '../../base/enter-key.ts';
import { saveFile } from '../../files/save-file.ts';
import { button, CHECK, iconButton, PENCIL } from '../../kit/buttons.ts';
import { formStyles } from '../../kit/form.styles.ts';
import { LatestResult } from '../../kit/latest-result.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import { screenStyles } from '../../kit/screen-layout.styles.ts';
import { screenLayout } from '../../kit/screen-layout.ts';
import { fillIn } from '../../strings/placeholders.ts';
import { threadListStyles } from './thread-list.styles.ts';

const PAGE = 50;
const BIN = 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13';

interface Listed {
  id: string;
  title: string;
  updatedAt: number;
  /** For a search hit: the message that matched, and its words. */
  entryId?: number;
  snippet?: string;
}

/** The visitor's threads, with search, renaming, deletion, export and import. */
class ThreadList extends ExtraElement {
  static override styles = [formStyles, screenStyles, threadListStyles];
  static override properties: PropertyDeclarations = {
    view: {},
    pages: { state: true },
    renaming: { state: true },
    importResult: { state: true },
  };

  declare view: View;
  /** How many pages of the list show. */
  declare private pages: number;
  /** The id of the thread whose title is being edited. */
  declare private renaming?: string;
  declare private importResult?: string;

  #query = '';
  #listed = new LatestResult<Listed[]>(this, async () => {
    const { threads } = this.env.agent;
    if (!this.#query) return threads.list();
    return (await threads.search(this.#query)).map((hit) => ({ ...hit, id: hit.threadId }));
  });

  constructor() {
    super();
    this.pages = 1;
    // On iOS, pressing a button does not blur the field.
    this.listen('leave-screen', () => this.#saveTitle());
  }

  protected override render(): TemplateResult {
    const { strings } = this;
    const listed = this.#listed.value;
    const shown = listed?.slice(0, this.pages * PAGE) ?? [];
    const dates = new Intl.DateTimeFormat(this.env.language, { dateStyle: 'medium', timeStyle: 'short' });
    const empty = html`<p class="empty">${this.#query ? strings.noMatches : strings.noThreads}</p>`;
    return screenLayout(
      this,
      'threads',
      html`<input
          class="field search"
          type="search"
          aria-label=${strings.search}
          placeholder=${strings.search}
          @input=${this.#search}
        />
        <div class="screen-body">
          <ul>
            ${repeat(
              shown,
              ({ id }) => id,
              (thread) => (thread.id === this.renaming ? this.#renamer(thread) : this.#thread(thread, dates)),
            )}
          </ul>
          ${listed && listed.length > shown.length ? button(strings.showMore, () => this.pages++, 'quiet') : nothing}
          <div role="status">${listed?.length === 0 ? empty : nothing}</div>
        </div>
        <div role="status">${this.importResult && html`<p class="notice">${this.importResult}</p>`}</div>
        ${this.#footer()}`,
    );
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has('view') && changed.get('view')?.historyVersion !== this.view.historyVersion) {
      void this.#listed.refresh();
    }
    if (!changed.has('renaming')) return;
    const input = this.querySelector<HTMLInputElement>('.renaming input');
    input?.select();
    (input ?? this.querySelector<HTMLElement>(`[data-thread="${CSS.escape(changed.get('renaming'))}"]`))?.focus();
  }

  #thread({ id, title, updatedAt, entryId, snippet }: Listed, dates: Intl.DateTimeFormat): TemplateResult {
    const { agent } = this.env;
    const { strings } = this;
    const { threadId, waitingThreads } = this.view;
    const caption = waitingThreads.includes(id) ? strings.waitingForYou : snippet || dates.format(updatedAt);
    const open = (): void => this.fire('open-thread', { id, entryId });
    const remove = (): void => this.#confirmDeletion(strings.confirmDelete, title, () => agent.threads.delete(id));
    return html`<li class="thread">
      <button class="open" data-thread=${id} aria-current=${id === threadId} @click=${open}>
        <span><bdi>${title || strings.untitled}</bdi></span>
        <small><bdi>${caption}</bdi></small>
      </button>
      ${iconButton(strings.rename, PENCIL, () => (this.renaming = id))} ${iconButton(strings.delete, BIN, remove)}
    </li>`;
  }

  /** The title is saved when the visitor leaves the field in any way but Escape. */
  #renamer({ title }: Listed): TemplateResult {
    const { strings } = this;
    const finish = (save: boolean): void => {
      if (save) this.#saveTitle();
      this.renaming = undefined;
    };
    const onKey = (event: KeyboardEvent): void => {
      if (isComposing(event) || (event.key !== 'Enter' && event.key !== 'Escape')) return;
      event.preventDefault();
      finish(event.key === 'Enter');
    };
    return html`<li class="thread renaming">
      <input
        class="field"
        dir="auto"
        aria-label=${strings.rename}
        value=${title}
        @keydown=${onKey}
        @blur=${this.#saveTitle}
      />
      ${iconButton(strings.save, CHECK, () => finish(true))}
    </li>`;
  }

  #saveTitle(): void {
    const input = this.querySelector<HTMLInputElement>('.renaming input');
    const title = input?.value.trim();
    if (!this.renaming || !title || title === input!.defaultValue) return;
    input!.defaultValue = title;
    void this.attempt(this.env.agent.threads.rename(this.renaming, title));
  }

  #footer(): TemplateResult {
    const { agent } = this.env;
    const { strings } = this;
    const { threads } = agent;
    const exportJson = async (): Promise<void> => saveFile('chats.json', JSON.stringify(await threads.export()));
    const exportMarkdown = async (): Promise<void> => saveFile('chats.md', await threads.exportMarkdown());
    const deleteAll = (): void => this.#confirmDeletion(strings.confirmDeleteAll, '', () => threads.clear());
    return html`<div class="buttons thread-tools">
      ${
        this.#listed.value?.length && !this.#query
          ? html`<span class="buttons" role="group" aria-label=${strings.export}>
                <small aria-hidden="true">${strings.export}</small>
                ${button(strings.exportJson, () => this.attempt(exportJson()))}
                ${button(strings.exportMarkdown, () => this.attempt(exportMarkdown()))}
              </span>
              ${iconButton(strings.deleteAll, BIN, deleteAll)}`
          : nothing
      }
      ${button(strings.import, () => this.querySelector<HTMLElement>('[type=file]')!.click())}
      <input type="file" accept=".json,application/json" hidden @change=${this.#import} />
    </div>`;
  }

  #search({ target }: Event): void {
    this.#query = (target as HTMLInputElement).value.trim();
    this.pages = 1;
    void this.#listed.refresh();
  }

  async #import({ target }: Event): Promise<void> {
    const { agent } = this.env;
    const { strings } = this;
    const picker = target as HTMLInputElement;
    const [file] = picker.files!;
    picker.value = '';
    if (!file) return;
    this.importResult = undefined;
    try {
      const { length: count } = await agent.threads.import(new Uint8Array(await file.arrayBuffer()));
      this.importResult = count ? fillIn(strings.imported, { count }) : strings.importedNone;
      this.fire('problem');
    } catch (error) {
      // The string says this part in the visitor's language.
      const cause = (error as Error).message.replace(/^Nothing was imported: (.)/, (_, first: string) =>
        first.toUpperCase(),
      );
      this.fire('problem', fillIn(strings.importFailed, { cause }));
    }
  }

  #confirmDeletion(question: string, subject: string, remove: () => Promise<void>): void {
    const onConfirm = (): unknown => this.attempt(remove());
    this.fire('confirm', { question, subject, onConfirm });
  }
}

customElements.define('agent-chat-thread-list', ThreadList);
