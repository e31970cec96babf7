import { css, html, type TemplateResult } from 'lit';
import type { Branches, UserItem } from '../../../agent/view/view.ts';
import { isComposing, submitOnEnter } from '../../base/enter-key.ts';
import { button, iconButton } from '../../kit/buttons.ts';
import type { Feature } from '../load-extras.ts';
import type { Row } from '../row/row.ts';
import { formStyles, WordedFeature } from '../../kit/form.styles.ts';
import { PREVIOUS, screenStyles } from '../../kit/screen-layout.ts';

const NEXT = 'm9 6 6 6-6 6';

/** Editing a message, and moving between the branches that editing and regenerating leave. */
export default class Revisions extends WordedFeature implements Feature {
  readonly styles = [formStyles, screenStyles, styles];

  /** The alternative that the visitor is switching to. Its row is new, so the focus has to be carried over. */
  #switchingTo?: number;

  updated(): void {
    const control = this.panel.find(`[data-branch="${this.#switchingTo}"] button:enabled`);
    if (!control) return;
    this.#switchingTo = undefined;
    control.focus();
  }

  editor(row: Row, item: UserItem): TemplateResult {
    const { panel, strings } = this;
    if (!row.element.querySelector('.editor')) queueMicrotask(() => row.element.querySelector('textarea')?.focus());
    const close = (): void => {
      row.editing = false;
      row.render();
      panel.focus();
    };
    const submit = async (event: SubmitEvent): Promise<void> => {
      event.preventDefault();
      const text = row.element.querySelector('textarea')!.value.trim();
      if (!text && !item.attachments?.length) return;
      // The new branch replaces this row. Until it does, and if it fails, the visitor's words stay.
      panel.transcript.follow();
      await panel.attempt(panel.agent.edit(item.entryId!, text));
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape' || isComposing(event)) return submitOnEnter(event);
      event.preventDefault();
      close();
    };
    return html`<form class="editor" @submit=${submit}>
      <textarea class="field" dir="auto" aria-label=${strings.edit} .value=${item.text} @keydown=${onKey}></textarea>
      <div class="buttons end">
        ${button(strings.cancel, close)}<button class="button primary">${strings.send}</button>
      </div>
    </form>`;
  }

  branches({ ids, index }: Branches): TemplateResult {
    const { panel, strings } = this;
    const step = (label: string, path: string, id: number | undefined): TemplateResult =>
      iconButton(label, path, () => panel.attempt(panel.agent.switchBranch((this.#switchingTo = id!))), {
        class: 'mirrored',
        disabled: id === undefined,
      });
    return html`<span class="branches when-idle" data-branch=${ids[index]!}>
      ${step(strings.previousBranch, PREVIOUS, ids[index - 1])}
      <span dir="ltr">${index + 1}/${ids.length}</span>
      ${step(strings.nextBranch, NEXT, ids[index + 1])}
    </span>`;
  }
}

const styles = css`
  .editor {
    display: grid;
    gap: 0.5em;
    margin-bottom: 0.5em;
  }
  .branches {
    display: flex;
    align-items: center;
    color: var(--_muted);
    white-space: nowrap;
  }
  .user .branches {
    order: 1;
  }
`;
