import { css, html, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { Branches } from '../../../agent/view/view.ts';
import { iconButton, PREVIOUS } from '../../kit/buttons.ts';
import { ExtraElement } from '../../kit/extra-element.ts';

const NEXT = 'm9 6 6 6-6 6';

/** The entry of the branch that the visitor is switching to. Its picker is a new element, which then takes the focus. */
let switchingTo: number | undefined;

/** Moves between the branches that editing and regenerating leave. */
class BranchPicker extends ExtraElement {
  static override styles = css`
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
  static override properties: PropertyDeclarations = { branches: {} };

  declare branches: Branches;

  protected override render(): TemplateResult {
    const { ids, index } = this.branches;
    const { strings } = this;
    return html`${this.#step(strings.previousBranch, PREVIOUS, ids[index - 1])}
      <span dir="ltr">${index + 1}/${ids.length}</span>
      ${this.#step(strings.nextBranch, NEXT, ids[index + 1])}`;
  }

  protected override updated(): void {
    if (this.branches.ids[this.branches.index] !== switchingTo) return;
    switchingTo = undefined;
    this.querySelector<HTMLElement>(':enabled')?.focus();
  }

  #step(label: string, path: string, id: number | undefined): TemplateResult {
    const go = (): unknown => this.attempt(this.env.agent.switchBranch((switchingTo = id!)));
    return iconButton(label, path, go, { class: 'mirrored', disabled: id === undefined });
  }
}

customElements.define('agent-chat-branch-picker', BranchPicker);
