import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { isComposing } from '../../base/enter-key.ts';
import { button, CHECK, iconButton, PENCIL } from '../../kit/buttons.ts';
import { features } from '../load-extras.ts';
import type { Screen } from '../../panel/panel.ts';
import { format } from '../../strings/en-features.ts';
import { formStyles, WordedFeature } from '../../kit/form.styles.ts';
import { readText } from '../../files/read-file.ts';
import { screen, screenStyles } from '../../kit/screen-layout.ts';
import { threadStyles } from './thread-list.styles.ts';

const PAGE = 50;
const BIN = 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13';

interface Listed {
  id: string;
  title: string;
  updatedAt: number;
  snippet?: string;
}

/** The thread list, with search, renaming, deletion, export and import. */
export default class Threads extends WordedFeature implements Screen {
  readonly styles = [formStyles, screenStyles, threadStyles];
  #listed?: Listed[];
  #request?: Promise<unknown>;
  #query = '';
  #limit = PAGE;
  #renaming?: string;

  reset(): void {
    this.#listed = this.#request = this.#renaming = undefined;
    this.#query = '';
    this.#limit = PAGE;
  }

  render(): TemplateResult {
    const { panel, strings } = this;
    if (!this.#request) void this.#load();
    const listed = this.#listed ?? [];
    const dates = new Intl.DateTimeFormat(panel.language, { dateStyle: 'medium', timeStyle: 'short' });
    const search = (event: Event): void => {
      this.#query = (event.target as HTMLInputElement).value;
      this.#limit = PAGE;
      void this.#load();
    };
    const showMore = (): void => {
      this.#limit += PAGE;
      panel.update();
    };
    return screen(
      panel,
      'threads',
      html`<input
          class="field search"
          type="search"
          aria-label=${strings.search}
          placeholder=${strings.search}
          .value=${this.#query}
          @input=${search}
        />
        <div class="screen-body">
          <ul>
            ${repeat(
              listed.slice(0, this.#limit),
              ({ id }) => id,
              (thread) => (thread.id === this.#renaming ? this.#renamer(thread) : this.#thread(thread, dates)),
            )}
          </ul>
          ${listed.length > this.#limit ? button(strings.showMore, showMore, 'quiet') : nothing}
          <div role="status">
            ${
              this.#listed?.length === 0
                ? html`<p class="empty">${this.#query.trim() ? strings.noMatches : strings.noThreads}</p>`
                : nothing
            }
          </div>
        </div>
        ${this.#footer()}`,
    );
  }

  #thread({ id, title, updatedAt, snippet }: Listed, dates: Intl.DateTimeFormat): TemplateResult {
    const { panel, strings } = this;
    const { threads } = panel.agent;
    const open = async (): Promise<void> => {
      if (await panel.attempt(threads.open(id).then(() => true))) panel.show();
    };
    const rename = (): void => {
      this.#renaming = id;
      panel.update();
      panel.find<HTMLInputElement>('.thread input')!.select();
      panel.find('.thread input')!.focus();
    };
    const remove = (): unknown => this.#delete(strings.confirmDelete, title, () => threads.delete(id));
    return html`<li class="thread">
      <button class="open" data-thread=${id} aria-current=${id === panel.view.threadId} @click=${open}>
        <span><bdi>${title || strings.untitled}</bdi></span>
        <small
          ><bdi
            >${panel.view.waitingThreads.includes(id) ? strings.approvalNeeded : snippet || dates.format(updatedAt)}</bdi
          ></small
        >
      </button>
      ${iconButton(strings.rename, PENCIL, rename)} ${iconButton(strings.delete, BIN, remove)}
    </li>`;
  }

  #renamer({ id, title }: Listed): TemplateResult {
    const { panel, strings } = this;
    const finish = async (save: boolean): Promise<void> => {
      const entered = panel.find<HTMLInputElement>('.thread input')!.value.trim();
      if (save && entered) await panel.attempt(panel.agent.threads.rename(id, entered));
      this.#renaming = undefined;
      await this.#load();
      panel.find(`[data-thread="${CSS.escape(id)}"]`)?.focus();
    };
    const onKey = (event: KeyboardEvent): void => {
      if (isComposing(event) || (event.key !== 'Enter' && event.key !== 'Escape')) return;
      event.preventDefault();
      void finish(event.key === 'Enter');
    };
    return html`<li class="thread renaming">
      <input class="field" dir="auto" aria-label=${strings.rename} value=${title} @keydown=${onKey} />
      ${iconButton(strings.save, CHECK, () => finish(true))}
    </li>`;
  }

  #footer(): TemplateResult {
    const { panel, strings } = this;
    const { threads } = panel.agent;
    const exportJson = async (): Promise<void> => download('chats.json', JSON.stringify(await threads.export()));
    const exportMarkdown = async (): Promise<void> => download('chats.md', await threads.exportMarkdown());
    return html`<div class="buttons thread-tools">
      ${
        this.#listed?.length && !this.#query
          ? html`<span class="buttons" role="group" aria-label=${strings.export}>
                <small aria-hidden="true">${strings.export}</small>
                ${button(strings.exportJson, () => panel.attempt(exportJson()))}
                ${button(strings.exportMarkdown, () => panel.attempt(exportMarkdown()))}
              </span>
              ${iconButton(strings.deleteAll, BIN, () => this.#delete(strings.confirmDeleteAll, '', () => threads.clear()))}`
          : nothing
      }
      ${button(strings.import, () => panel.find('.thread-tools input')!.click())}
      <input type="file" accept=".json,application/json" hidden @change=${(event: Event) => this.#import(event)} />
    </div>`;
  }

  async #import(event: Event): Promise<void> {
    const { panel } = this;
    const picker = event.target as HTMLInputElement;
    const [file] = picker.files!;
    picker.value = '';
    if (!file) return;
    try {
      await panel.agent.threads.import(await readText(file));
      panel.warn();
    } catch (error) {
      panel.warn(format(this.strings.importFailed, { cause: (error as Error).message }));
    }
    await this.#load();
  }

  async #delete(question: string, subject: string, remove: () => Promise<void>): Promise<void> {
    (await this.panel.onDemand.load(features.dialogs))?.confirmDeletion(question, subject, async () => {
      await this.panel.attempt(remove());
      await this.#load();
    });
  }

  async #load(): Promise<void> {
    const { panel } = this;
    const { threads } = panel.agent;
    const query = this.#query.trim();
    const request = (this.#request = panel.attempt<Listed[]>(
      query ? threads.search(query).then((hits) => hits.map((hit) => ({ ...hit, id: hit.threadId }))) : threads.list(),
    ));
    const listed = await request;
    if (request !== this.#request) return;
    this.#listed = listed;
    panel.update();
  }
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
