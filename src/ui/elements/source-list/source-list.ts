import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { TurnItem } from '../../../agent/view/view.ts';
import { labelOf } from '../../../common/site-findings.ts';
import { ExtraElement } from '../../kit/extra-element.ts';
import { findSources, type Source } from './find-sources.ts';
import { linkTo, showPassageOnArrival, noteFollowing } from './follow-source.ts';
import { sourceListStyles } from './source-list.styles.ts';

/** The pages of the site that a reply drew on. */
class SourceList extends ExtraElement {
  static override styles = sourceListStyles;
  static override properties: PropertyDeclarations = { item: {} };

  declare item: TurnItem;

  protected override firstUpdated(): void {
    showPassageOnArrival();
    // The links in the reply's own text are followed in the same way.
    this.parentElement!.addEventListener('click', (event) => {
      const link = (event.target as Element).closest<HTMLAnchorElement>('a[href]');
      if (link && !link.target && !event.ctrlKey && !event.metaKey && !event.shiftKey) noteFollowing(link);
    });
  }

  protected override render(): unknown {
    const sources = findSources(this.item, this.env.agent.view.items);
    if (!sources.length) return nothing;
    const label = this.strings.sources;
    return html`<div part="sources" class="sources">
      <span aria-hidden="true">${label}</span>
      <ul aria-label=${label}>
        ${sources.map((source) => this.#source(source))}
      </ul>
    </div>`;
  }

  #source(source: Source): TemplateResult {
    // A conversation that is not stored would end with this page.
    const { history } = this.root.host as { history?: string };
    const target = history === 'memory' || this.env.agent.view.storageProblem ? '_blank' : nothing;
    return html`<li><a part="source" dir="auto" href=${linkTo(source)} target=${target}>${labelOf(source)}</a></li>`;
  }
}

customElements.define('agent-chat-source-list', SourceList);
